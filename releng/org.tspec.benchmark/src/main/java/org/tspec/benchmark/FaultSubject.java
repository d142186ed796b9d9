package org.tspec.benchmark;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An example as a system to seed faults in, with the runs that test it.
 *
 * @param body the statements of its system
 * @param step the size of a typical step of its references, by which tolerances are scaled
 * @param tracking each output with its reference
 * @param elements how many parameters and connections it has
 * @param faults the most faults that are seeded in it
 * @param connections each by the input that it feeds, with a typical size of its signal
 */
record FaultSubject(
        String name,
        Map<String, String> fmus,
        String body,
        double step,
        Map<String, String> tracking,
        List<Drive> runs,
        int elements,
        int faults,
        Map<String, Double> connections) {
    /** A run whose references move at {@code start} seconds, and should be reached by {@code settled}. */
    record Drive(String drives, int start, int settled, int end) {}

    static final List<FaultSubject> ALL = List.of(
            new FaultSubject(
                    "engine",
                    Map.of("engine", "Engine"),
                    "timestep 10 ms  input demand = engine.demand  output speed = engine.speed",
                    500,
                    Map.of("speed", "demand"),
                    List.of(
                            new Drive("drive demand = 2000 + 500 * step(3 s)", 3, 7, 10),
                            new Drive("drive demand = 2000 + 2500 * step(3 s)", 3, 7, 10),
                            new Drive("drive demand = 2000 - 600 * ramp(3 s, 4 s)", 3, 7, 10)),
                    8,
                    8,
                    Map.of()),
            new FaultSubject(
                    "aircraft",
                    Map.of("aircraft", "Aircraft"),
                    "timestep 50 ms  input demand = aircraft.demand  output altitude = aircraft.altitude",
                    20,
                    Map.of("altitude", "demand"),
                    List.of(
                            new Drive("drive demand = 2000 + 50 * ramp(5 s, 25 s)", 5, 45, 60),
                            new Drive("drive demand = 2000 - 50 * ramp(5 s, 15 s)", 5, 45, 60),
                            new Drive("drive demand = 2000 + 5 * step(5 s)", 5, 25, 40)),
                    9,
                    8,
                    Map.of()),
            new FaultSubject(
                    "drone",
                    Map.of("autopilot", "Autopilot", "body", "Airframe"),
                    """
                    connect autopilot.* -> body.*  connect body.* -> autopilot.*  timestep 1 ms
                    input xRef = autopilot.xRef  input yRef = autopilot.yRef  input zRef = autopilot.zRef
                    output x = body.x  output y = body.y  output z = body.z""",
                    0.2,
                    Map.of("x", "xRef", "y", "yRef", "z", "zRef"),
                    List.of(
                            new Drive("drive xRef = 0.2 * step(3 s)  drive zRef = 0.85 + 0.2 * step(3 s)", 3, 6, 7),
                            new Drive("drive yRef = -0.5 * ramp(3 s, 4 s)  drive zRef = 0.85", 3, 6, 7)),
                    48,
                    16,
                    Map.ofEntries(
                            Map.entry("body.pwm1", 40_000.0),
                            Map.entry("body.pwm3", 40_000.0),
                            Map.entry("autopilot.gyroX", 1.0),
                            Map.entry("autopilot.gyroY", 1.0),
                            Map.entry("autopilot.gyroZ", 1.0),
                            Map.entry("autopilot.accX", 1.0),
                            Map.entry("autopilot.accY", 1.0),
                            Map.entry("autopilot.accZ", 10.0),
                            Map.entry("autopilot.range", 1.0),
                            Map.entry("autopilot.flowX", 1.0),
                            Map.entry("autopilot.flowY", 1.0))));

    String system(BenchmarkContext setup, String fault) {
        return "system Faulty {\n"
                + new TreeMap<>(fmus)
                        .entrySet().stream()
                                .map(fmu -> "fmu " + fmu.getKey() + " = \""
                                        + setup.fmu(fmu.getValue()).toAbsolutePath() + "\"\n")
                                .collect(Collectors.joining())
                + body + "\n" + fault + "\n}\n";
    }

    /** What is measured in a run, each as a formula that ends in {@code <} and lacks its limit. */
    List<String> measures(Drive run) {
        String during = "[" + run.start() + " s, " + run.end() + " s] ";
        return new TreeMap<>(tracking)
                .entrySet().stream()
                        .flatMap(pair -> {
                            String error = pair.getKey() + " - " + pair.getValue();
                            return Stream.of(
                                    "always" + during + error + " <",
                                    "always" + during + "-(" + error + ") <",
                                    "rms(" + error + ", " + run.start() + " s, " + run.settled() + " s) <",
                                    "always[" + run.settled() + " s, " + run.end() + " s] abs(" + error + ") <");
                        })
                        .toList();
    }

    /** A test for each run, named T0, T1 and so on. */
    String tests(IntFunction<Stream<String>> expectations) {
        return IntStream.range(0, runs.size())
                .mapToObj(index -> "test T" + index + " on Faulty {\nduration "
                        + runs.get(index).end() + " s\n"
                        + runs.get(index).drives() + "\n"
                        + expectations
                                .apply(index)
                                .map(formula -> "expect " + formula + "\n")
                                .collect(Collectors.joining())
                        + "}\n")
                .collect(Collectors.joining());
    }
}
