model Multiplier "A voltage multiplier of ten stages, whose diodes follow Shockley's law without events"
  constant Integer n = 20;
  Real capacitor[n](each start = 0, each fixed = true) "V";
  Real node[n + 2] "V";
  Real diode[n] "A";
  Real source(start = 0, fixed = true) "V";
  output Real voltage = node[n + 2];
equation
  node[1] = source;
  node[2] = 0;
  1e-8 * der(source) = (10 * sin(6283.185307 * time) - source) / 10 + sum((-1) ^ (k + 1) * diode[k] for k in 1:n);
  for k in 1:n loop
    node[k + 2] = node[k] + capacitor[k];
    diode[k] = 1e-9 * (exp(min(40, (node[k + 1] - node[k + 2]) / 0.04)) - 1);
    1e-6 * der(capacitor[k]) = sum((-1) ^ (j - k) * diode[j] for j in k:n) - (if mod(k, 2) == 0 then voltage / 1e6 else 0);
  end for;
  annotation(experiment(StopTime = 0.05, Interval = 5e-5, Tolerance = 1e-6));
end Multiplier;
