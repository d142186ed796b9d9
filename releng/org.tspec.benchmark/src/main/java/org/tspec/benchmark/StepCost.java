package org.tspec.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Simulator;
import org.tspec.cosim.WorkerPool;

/** What an importer adds to one step (set, step, get) of an FMU that does next to nothing. */
final class StepCost {
    /** TSpec and the loop in C are too quick to time on one run. */
    private static final int RUNS_PER_ROUND = 20;

    /** Rounds that a JVM gets to compile its code before the measured ones. */
    private static final int WARM_UP_ROUNDS = 5;

    private StepCost() {}

    static String measure(BenchmarkContext setup) throws IOException, InputException, InterruptedException {
        int steps = setup.effort().stepsOfTrivialRun;
        int rounds = setup.effort().rounds;
        BenchmarkSystem lag = BenchmarkSystem.lag(setup, steps);
        var bare = new BareLoop(setup, lag);
        var inC = new ArrayList<Timing>();
        var inTSpec = new ArrayList<Timing>();
        try (WorkerPool pool = setup.pool(1)) {
            Simulator simulator = pool.simulator(lag.system());
            lag.simulate(simulator, WARM_UP_ROUNDS * RUNS_PER_ROUND);
            for (int round = 0; round < rounds; round++) {
                inC.add(bare.simulate(RUNS_PER_ROUND, 1));
                inTSpec.add(lag.simulate(simulator, RUNS_PER_ROUND));
            }
        }
        double checksum = inC.getFirst().checksum();
        double tspec = Timing.median("TSpec", inTSpec, checksum) / RUNS_PER_ROUND;
        var seconds = new LinkedHashMap<String, Double>();
        seconds.put("Bare C loop", Timing.median("C", inC, checksum) / RUNS_PER_ROUND);
        seconds.put("TSpec, through a worker", tspec);
        for (Peer peer : peers(setup)) {
            var command = new ArrayList<>(peer.command());
            command.addAll(
                    List.of(setup.fmu("Lag"), bare.inputFile(), lag.grid().nanosAt(1), peer.warmUpRounds() + rounds));
            List<Timing> all = Timing.printedBy(Timing.start(setup.scratch(), command.toArray()));
            seconds.put(
                    peer.name(),
                    Timing.median(
                            peer.name(), all.subList(peer.warmUpRounds(), all.size()), checksum / RUNS_PER_ROUND));
        }

        var table = new StringBuilder("| Importer | ns per step | Against TSpec |\n|---|--:|--:|\n");
        seconds.forEach((name, time) -> table.append(
                String.format(Locale.ROOT, "| %s | %,.0f | %.2f |\n", name, time * 1e9 / steps, time / tspec)));
        return table.toString();
    }

    /** Another importer, and the start of the command that measures it. */
    private record Peer(String name, int warmUpRounds, List<Object> command) {}

    private static List<Peer> peers(BenchmarkContext setup) throws IOException {
        Path script = setup.module("src/main/python/importers.py");
        return List.of(
                new Peer("FMI4j", WARM_UP_ROUNDS, javaCommand(setup, "fmi4j")),
                new Peer("javafmi", WARM_UP_ROUNDS, javaCommand(setup, "javafmi")),
                new Peer("PyFMI", 0, List.of(setup.python("pyfmi"), script, "pyfmi")),
                new Peer("FMPy, `simulate_fmu`", 0, List.of(setup.python("fmpy"), script, "fmpy")));
    }

    private static List<Object> javaCommand(BenchmarkContext setup, String importer) throws IOException {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.prefs/java.util.prefs=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + setup.scratch(),
                // javafmi writes to the user's preferences.
                "-Djava.util.prefs.userRoot=" + setup.scratch(),
                "-cp",
                setup.module("target/classes")
                        + File.pathSeparator
                        + Files.readString(setup.module("target/peers.classpath")),
                JavaImporters.class.getName(),
                importer);
    }
}
