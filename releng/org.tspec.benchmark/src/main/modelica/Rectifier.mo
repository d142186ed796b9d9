model Rectifier "A three-phase bridge of switching diodes, with snubbers and an LC filter"
  parameter Real on = 1e2 "S";
  parameter Real off = 1e-5 "S";
  Real phase[3](each start = 0, each fixed = true) "A";
  Real node[3](each start = 0, each fixed = true, each nominal = 100) "V";
  Real link(start = 0, fixed = true, nominal = 100) "V";
  Real upper[3] "A";
  Real lower[3] "A";
  output Real current(start = 0, fixed = true) "A";
  output Real voltage(start = 0, fixed = true, nominal = 100) "V";
equation
  for k in 1:3 loop
    1e-3 * der(phase[k]) = 325 * sin(314.159265 * time + 2.0943951 * k) - 2 * phase[k] - node[k];
    upper[k] = (if node[k] > link / 2 then on else off) * (node[k] - link / 2);
    lower[k] = (if node[k] < -link / 2 then on else off) * (node[k] + link / 2);
    1e-8 * der(node[k]) = phase[k] - upper[k] - lower[k] - node[k] / 150;
  end for;
  1e-5 * der(link) = (sum(upper) - sum(lower)) / 2 - current;
  1e-2 * der(current) = link - voltage;
  1e-3 * der(voltage) = current - voltage / 50;
  annotation(experiment(StopTime = 0.2, Interval = 2e-4, Tolerance = 1e-6));
end Rectifier;
