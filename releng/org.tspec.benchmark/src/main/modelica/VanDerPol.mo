model VanDerPol "Van der Pol's oscillator, with a damping of 1000"
  output Real x(start = 2, fixed = true);
  Real v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = 1000 * (1 - x ^ 2) * v - x;
  annotation(experiment(StopTime = 5000, Interval = 5, Tolerance = 1e-6));
end VanDerPol;
