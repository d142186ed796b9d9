package org.tspec.benchmark;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;
import org.tspec.model.SystemJob;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.system.SystemTranslator;

/**
 * A system with inputs to simulate it on.
 *
 * @param fmus in the order in which they step; variables of equal names are connected
 * @param stimuli simulations take them in turn
 */
record BenchmarkSystem(String name, SystemModel system, List<Path> fmus, List<Stimulus> stimuli) {
    /** As many as a generation of the paper's search has offspring. */
    private static final int BATCH_SIZE = 80;

    private static final int STIMULI_PER_EXAMPLE = 8;

    static BenchmarkSystem lag(BenchmarkContext setup, int steps) {
        SystemModel system = systemOf(setup.module("lag.tspec"));
        double[] sawtooth = IntStream.rangeClosed(0, steps)
                .mapToDouble(row -> row % 1000 / 500.0)
                .toArray();
        var inputs = new Trace(new Grid(system.ports().step(), steps + 1), Map.of("u", sawtooth));
        return new BenchmarkSystem("lag", system, List.of(setup.fmu("Lag")), List.of(new Stimulus(inputs, Map.of())));
    }

    static BenchmarkSystem engine(BenchmarkContext setup) {
        return example(setup, "engine", Duration.ofMillis(51_500), 500, "Engine");
    }

    /** With the lengths, warm-up included, and the amplitudes of their searches. */
    static List<BenchmarkSystem> examples(BenchmarkContext setup) {
        return List.of(
                engine(setup),
                example(setup, "aircraft", Duration.ofSeconds(121), 50, "Aircraft"),
                example(setup, "drone", Duration.ofSeconds(13), 0.2, "Autopilot", "Airframe"));
    }

    private static BenchmarkSystem example(
            BenchmarkContext setup, String name, Duration length, double amplitude, String... fmus) {
        SystemModel system =
                systemOf(setup.root().resolve("examples").resolve(name).resolve(name + ".tspec"));
        Grid grid = Grid.covering(length.toNanos(), system.ports().step());
        var random = new SplittableRandom(1);
        List<Stimulus> stimuli = Stream.generate(() -> ramps(system.ports(), grid, amplitude, random))
                .limit(STIMULI_PER_EXAMPLE)
                .toList();
        return new BenchmarkSystem(name, system, Stream.of(fmus).map(setup::fmu).toList(), stimuli);
    }

    /** Each input leaves the middle of its range at a random time, for a quarter of the run. */
    private static Stimulus ramps(Ports ports, Grid grid, double amplitude, RandomGenerator random) {
        var columns = new LinkedHashMap<String, double[]>();
        for (Ports.In input : ports.inputs()) {
            double middle = Objects.requireNonNull(input.range()).middle();
            double height = random.nextBoolean() ? amplitude : -amplitude;
            double start = random.nextDouble(0.25, 0.75);
            columns.put(
                    input.name(),
                    IntStream.range(0, grid.rows())
                            .mapToDouble(row ->
                                    middle + height * Math.clamp(4 * ((double) row / grid.rows() - start), 0, 1))
                            .toArray());
        }
        return new Stimulus(new Trace(grid, columns), Map.of());
    }

    private static SystemModel systemOf(Path spec) {
        SpecLoader.Loaded loaded = SpecLoader.load(List.of(spec), Map.of(), List.of());
        if (loaded.hasErrors()) {
            throw new IllegalStateException(spec + " is wrong: " + loaded.diagnostics());
        }
        return SystemTranslator.of(
                EcoreUtil2.getAllContentsOfType(loaded.specs().getFirst(), SystemJob.class)
                        .getFirst(),
                1);
    }

    Grid grid() {
        return stimuli.getFirst().inputs().grid();
    }

    /** Times simulations as a job sees them: from handing in the inputs to holding every output. */
    Timing simulate(Simulator simulator, int simulations) {
        double checksum = 0;
        long began = System.nanoTime();
        for (int first = 0; first < simulations; first += BATCH_SIZE) {
            List<Stimulus> batch = IntStream.range(first, Math.min(first + BATCH_SIZE, simulations))
                    .mapToObj(index -> stimuli.get(index % stimuli.size()))
                    .toList();
            checksum += simulator.simulate(batch).stream()
                    .mapToDouble(BenchmarkSystem::sumOfLastRow)
                    .sum();
        }
        return new Timing((System.nanoTime() - began) / 1e9, checksum);
    }

    private static double sumOfLastRow(Outcome outcome) {
        if (!(outcome instanceof Outcome.Completed(Trace outputs))) {
            throw new IllegalStateException("a simulation did not complete: " + outcome);
        }
        return outputs.names().stream()
                .mapToDouble(name -> outputs.column(name)[outputs.grid().rows() - 1])
                .sum();
    }
}
