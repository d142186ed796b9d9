model Robertson "Robertson's three reactions"
  output Real a(start = 1, fixed = true);
  Real b(start = 0, fixed = true);
  output Real c(start = 0, fixed = true);
equation
  der(a) = -0.04 * a + 1e4 * b * c;
  der(b) = 0.04 * a - 1e4 * b * c - 3e7 * b ^ 2;
  der(c) = 3e7 * b ^ 2;
  annotation(experiment(StopTime = 40000, Interval = 40, Tolerance = 1e-6));
end Robertson;
