model FurnaceWall "A wall in 200 layers with a steel skin, which a thermostat's burner heats by radiation"
  constant Integer n = 200;
  parameter Real capacity[n] = {if i <= 10 then 400 else 2000 for i in 1:n} "J/K";
  parameter Real conductance[n - 1] = {if i < 10 then 5e5 else 1500 for i in 1:n - 1} "W/K";
  Real T[n](each start = 293, each fixed = true, each nominal = 300) "K";
  Real flow_[n + 1] "W";
  Boolean burns(start = true, fixed = true);
  output Real inside = T[1];
  output Real outside = T[n];
equation
  when {T[20] > 800, T[20] < 750} then
    burns = T[20] < 775;
  end when;
  flow_[1] = 4e-8 * ((if burns then 1200 else 500) ^ 4 - T[1] ^ 4);
  for i in 2:n loop
    flow_[i] = conductance[i - 1] * (T[i - 1] - T[i]);
  end for;
  flow_[n + 1] = 10 * (T[n] - 293);
  for i in 1:n loop
    capacity[i] * der(T[i]) = flow_[i] - flow_[i + 1];
  end for;
  annotation(experiment(StopTime = 36000, Interval = 36, Tolerance = 1e-6));
end FurnaceWall;
