model Oregonator "Field and Noyes's oscillating reaction"
  Real x(start = 1, fixed = true);
  output Real y(start = 2, fixed = true);
  output Real z(start = 3, fixed = true);
equation
  der(x) = 77.27 * (y + x * (1 - 8.375e-6 * x - y));
  der(y) = (z - (1 + x) * y) / 77.27;
  der(z) = 0.161 * (x - z);
  annotation(experiment(StopTime = 1000, Interval = 1, Tolerance = 1e-6));
end Oregonator;
