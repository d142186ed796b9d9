package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;
import static org.tspec.search.SearchOptions.SNAPSHOTS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Experiment;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchConfiguration;

/**
 * A system seen from its operating point, the middle of each input's range. The inputs that have a range are its
 * channels. Those that an output tracks come first, so that input and output deviations are indexed alike.
 */
final class OperatingPointSimulator {
    /** How far rounding may take an input past its range, as a share of the range, before it counts as outside. */
    private static final double RANGE_TOLERANCE = 1e-12;

    /** The share of an amplitude that rounding alone may cause. */
    static final double ROUNDING = 1e-6;

    private static final String NOT_FINITE = "the output .* is (NaN|-?Infinity) at .*";

    /**
     * One varied input.
     *
     * @param name that of the output that tracks it, or else its own
     */
    record Channel(String name, String input, Interval range, double amplitude) {}

    private final Simulator system;
    private final List<Channel> channels = new ArrayList<>();
    private final List<Channel> tracked;
    private final Map<String, Integer> indices = new HashMap<>();
    private final double amplitude;
    private final double headroomCap;
    private final Grid grid;
    private final int warmupRows;
    private final SimulationBudget budget;
    private final boolean snapshots;
    private final ColumnPool pool;

    /** Each input at the operating point, for the warm-up and a test. The stimuli that do not move it share the array. */
    private final Map<String, double[]> resting = new LinkedHashMap<>();

    /** A channel that {@code amplitudes} leaves out gets a tenth of its range. */
    OperatingPointSimulator(
            Simulator system,
            SearchConfiguration config,
            SimulationBudget budget,
            long warmupNanos,
            Map<String, Double> amplitudes) {
        this.system = system;
        this.budget = budget;
        snapshots = config.isOn(SNAPSHOTS);
        Ports ports = system.ports();
        var untracked = new ArrayList<Channel>();
        for (Ports.In input : ports.inputs()) {
            if (input.range() != null) {
                Optional<String> tracker = ports.outputs().stream()
                        .filter(output -> input.name().equals(output.tracks()))
                        .map(Ports.Out::name)
                        .findFirst();
                String name = tracker.orElse(input.name());
                double height = amplitudes.getOrDefault(
                        name, Numbers.rounded(input.range().halfWidth() / 5, 2));
                (tracker.isPresent() ? channels : untracked)
                        .add(new Channel(name, input.name(), input.range(), height));
            }
        }
        tracked = List.copyOf(channels);
        channels.addAll(untracked);
        channels.forEach(channel -> indices.putIfAbsent(channel.name(), channels.indexOf(channel)));
        amplitude = tracked.stream().mapToDouble(Channel::amplitude).average().orElseThrow();
        headroomCap = channels.stream()
                .mapToDouble(channel -> channel.range().halfWidth() / channel.amplitude())
                .max()
                .orElseThrow();
        grid = Grid.covering(config.durationNanos(), ports.step());
        warmupRows = Math.toIntExact(ports.step().firstRow(warmupNanos));
        pool = new ColumnPool(grid.rows());
        for (Ports.In input : ports.inputs()) {
            double[] values = new double[warmupRows + grid.rows()];
            Arrays.fill(
                    values,
                    input.range() == null ? input.restValue() : input.range().middle());
            resting.put(input.name(), values);
        }
    }

    List<Channel> channels() {
        return channels;
    }

    List<Channel> tracked() {
        return tracked;
    }

    /** The samples of a test, from the end of the warm-up. */
    Grid grid() {
        return grid;
    }

    Simulator system() {
        return system;
    }

    SimulationBudget budget() {
        return budget;
    }

    /** For arrays with the samples of a test. */
    ColumnPool pool() {
        return pool;
    }

    int warmupRows() {
        return warmupRows;
    }

    int indexOf(String channel) {
        return Objects.requireNonNull(indices.get(channel));
    }

    /** The mean amplitude of the tracked channels, as distances are over those. */
    double amplitude() {
        return amplitude;
    }

    /** A distance that rounding alone may cause. */
    double negligible() {
        return ROUNDING * amplitude();
    }

    /** About how many bytes the traces of one simulation take. */
    long bytesPerSimulation() {
        int columns = system.ports().inputs().size() + system.ports().outputs().size();
        return (long) Double.BYTES * columns * (warmupRows + grid.rows());
    }

    /** How many bytes an input and its expected output take. */
    long bytesPerFollowUp() {
        return (long) Double.BYTES * (channels.size() + tracked.size()) * grid.rows();
    }

    double[][] noDeviation() {
        return Collections.nCopies(channels.size(), pool.zeros()).toArray(double[][]::new);
    }

    /** The deviation of an initial test. */
    double[][] sample(Program.Initial test) {
        return test.patterns().values().stream()
                .map(pattern -> pattern.equals(InputPattern.ZERO) ? pool.zeros() : pattern.sample(grid))
                .toArray(double[][]::new);
    }

    /** Whether a deviation keeps every input in its range. One that is not a number does not. */
    boolean isInRange(double[][] deviation) {
        return IntStream.range(0, channels.size())
                .allMatch(index ->
                        peak(deviation[index]) <= channels.get(index).range().halfWidth() * (1 + RANGE_TOLERANCE));
    }

    /**
     * The largest factor that keeps a deviation in range. It is capped at the factor that takes an initial test to the
     * edge of the widest channel, or a small operand's noise would be blown up into a false finding.
     */
    double headroom(double[][] deviation) {
        double factor = headroomCap;
        for (int index = 0; index < channels.size(); index++) {
            factor = Math.min(factor, channels.get(index).range().halfWidth() / peak(deviation[index]));
        }
        return factor;
    }

    /** Whether a program multiplies its initial tests by more than one scaling may. */
    boolean isPastCap(double gain) {
        return gain > headroomCap * (1 + 1e-9);
    }

    /** The system's inputs: the warm-up at the operating point, then the deviation. */
    Trace inputs(double[][] deviation) {
        var columns = new LinkedHashMap<>(resting);
        for (int index = 0; index < channels.size(); index++) {
            if (!pool.isZeros(deviation[index])) {
                columns.put(
                        channels.get(index).input(),
                        input(index, deviation[index], new double[warmupRows + grid.rows()]));
            }
        }
        return new Trace(new Grid(grid.step(), warmupRows + grid.rows()), columns);
    }

    /** Fills an array with one channel's input: the operating point, and at the end a deviation from it. */
    private double[] input(int channel, double[] offsets, double[] values) {
        Interval range = channels.get(channel).range();
        double middle = range.middle();
        double low = range.low();
        double high = range.high();
        int leadingRows = values.length - offsets.length;
        Arrays.fill(values, 0, leadingRows, middle);
        for (int row = 0; row < offsets.length; row++) {
            double value = middle + offsets[row];
            values[leadingRows + row] = value < low ? low : value > high ? high : value;
        }
        return values;
    }

    /** Simulates, and charges the budget. */
    List<Outcome> simulate(List<double[][]> deviations) {
        budget.charge(deviations.size());
        return run(deviations, deviation -> deviation, (_, outcome) -> outcome);
    }

    /** Simulates what has been charged for, or will be. Both functions run as those of an {@link Experiment} do. */
    <T, R> List<R> run(List<T> tests, Function<T, double[][]> deviation, BiFunction<T, Outcome, R> measurement) {
        if (tests.isEmpty()) {
            return List.of();
        }
        var experiments = new ArrayList<Experiment<R>>();
        for (T test : tests) {
            experiments.add(new Experiment<>(
                    () -> new Stimulus(inputs(deviation.apply(test)), Map.of()),
                    (_, outcome) -> measurement.apply(test, checked(outcome))));
        }
        boolean trusted = system.usesSnapshots();
        List<R> results = system.run(experiments, snapshots ? warmupRows : 0);
        // A simulator gives up snapshots only when it has seen one to be wrong.
        if (trusted && !system.usesSnapshots()) {
            budget.noteWrongSnapshot();
        }
        return results;
    }

    /** An outcome with an output that is not finite counts as aborted. */
    private static Outcome checked(Outcome outcome) {
        if (outcome instanceof Outcome.Completed(Trace outputs)) {
            for (String name : outputs.names()) {
                double[] values = outputs.column(name);
                if (!Double.isFinite(peak(values))) {
                    int row = (int)
                            Arrays.stream(values).takeWhile(Double::isFinite).count();
                    String time = Times.format(outputs.grid().nanosAt(row));
                    return new Outcome.Aborted(
                            "the output " + name + " is " + values[row] + " at " + time, Outcome.Cause.FAILED);
                }
            }
        }
        return outcome;
    }

    /** Whether the message of an aborted simulation, which is all that a journal keeps, tells of NaN or infinity. */
    static boolean isNotFinite(String message) {
        return message.matches(NOT_FINITE);
    }

    /** A value of an input or output for people to read, with its unit. */
    String quantity(String signal, double value) {
        var units = new HashMap<String, String>();
        system.ports().inputs().forEach(input -> units.put(input.name(), input.unit()));
        system.ports().outputs().forEach(output -> units.put(output.name(), output.unit()));
        return (Numbers.brief(value) + " " + units.get(signal)).strip();
    }

    /** A distance over the tracking outputs for people to read, with their unit if they share one. */
    String distance(double value) {
        return Distance.format(value, Distance.unit(system.ports()));
    }

    /** The tracking outputs of a simulation, by channel, from the end of the warm-up. */
    double[][] tracking(Trace outputs) {
        return tracked.stream()
                .map(channel -> Arrays.copyOfRange(
                        outputs.column(channel.name()),
                        warmupRows,
                        outputs.grid().rows()))
                .toArray(double[][]::new);
    }

    /** Completes a test with the outputs of its simulation, which it copies into arrays of the pool. */
    TestTraces traces(double[][] input, double[][] expected, Trace outputs) {
        var columns = new LinkedHashMap<String, double[]>();
        outputs.names().forEach(name -> columns.put(name, pool.copy(outputs.column(name), warmupRows)));
        double[][] actual = new double[tracked.size()][];
        Arrays.setAll(actual, index -> columns.get(tracked.get(index).name()));
        return new TestTraces(input, expected, actual, columns);
    }

    /** What the tracking outputs should follow under a deviation, in arrays of the pool. */
    double[][] references(double[][] deviation) {
        double[][] references = new double[tracked.size()][];
        Arrays.setAll(references, index -> input(index, deviation[index], pool.take()));
        return references;
    }
}
