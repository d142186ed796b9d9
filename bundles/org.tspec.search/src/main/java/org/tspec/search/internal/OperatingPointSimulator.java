package org.tspec.search.internal;

import static org.tspec.search.SearchOptions.SNAPSHOTS;
import static org.tspec.search.internal.ChannelArithmetic.peak;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
    private final int trackedCount;
    private final Grid grid;
    private final int warmupRows;
    private final SimulationBudget budget;
    private final boolean snapshots;
    private final HeapLimiter heapLimiter = new HeapLimiter();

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
                double amplitude = amplitudes.getOrDefault(
                        name, Numbers.rounded(input.range().halfWidth() / 5, 2));
                (tracker.isPresent() ? channels : untracked)
                        .add(new Channel(name, input.name(), input.range(), amplitude));
            }
        }
        trackedCount = channels.size();
        channels.addAll(untracked);
        grid = Grid.covering(config.durationNanos(), ports.step());
        warmupRows = Math.toIntExact(ports.step().firstRow(warmupNanos));
    }

    List<Channel> channels() {
        return channels;
    }

    List<Channel> tracked() {
        return channels.subList(0, trackedCount);
    }

    /** The samples of a test, from the end of the warm-up. */
    Grid grid() {
        return grid;
    }

    Optional<String> caveat() {
        return system.caveat();
    }

    boolean usesSnapshots() {
        return system.usesSnapshots();
    }

    SimulationBudget budget() {
        return budget;
    }

    int warmupRows() {
        return warmupRows;
    }

    int indexOf(String channel) {
        return channels.stream().map(Channel::name).toList().indexOf(channel);
    }

    /** The mean amplitude of the tracked channels, as distances are over those. */
    double amplitude() {
        return tracked().stream().mapToDouble(Channel::amplitude).average().orElseThrow();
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

    double[][] noDeviation() {
        return new double[channels.size()][grid.rows()];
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
        double factor = headroomCap();
        for (int index = 0; index < channels.size(); index++) {
            factor = Math.min(factor, channels.get(index).range().halfWidth() / peak(deviation[index]));
        }
        return factor;
    }

    /** Whether a program multiplies its initial tests by more than one scaling may. */
    boolean isPastCap(double gain) {
        return gain > headroomCap() * (1 + 1e-9);
    }

    private double headroomCap() {
        return channels.stream()
                .mapToDouble(channel -> channel.range().halfWidth() / channel.amplitude())
                .max()
                .orElseThrow();
    }

    /** The warm-up at the operating point, then the deviation. */
    Stimulus stimulus(double[][] deviation) {
        return new Stimulus(inputs(deviation, warmupRows), Map.of());
    }

    /** The system's inputs under a deviation, after so many time steps at the operating point. */
    Trace inputs(double[][] deviation, int leadingRows) {
        int rows = leadingRows + grid.rows();
        var columns = new LinkedHashMap<String, double[]>();
        for (Ports.In input : system.ports().inputs()) {
            double[] values = new double[rows];
            Interval range = input.range();
            Arrays.fill(values, range == null ? input.restValue() : range.middle());
            if (range != null) {
                double[] offsets =
                        deviation[channels.stream().map(Channel::input).toList().indexOf(input.name())];
                double middle = range.middle();
                double low = range.low();
                double high = range.high();
                for (int row = 0; row < offsets.length; row++) {
                    double value = middle + offsets[row];
                    values[leadingRows + row] = value < low ? low : value > high ? high : value;
                }
            }
            columns.put(input.name(), values);
        }
        return new Trace(new Grid(grid.step(), rows), columns);
    }

    /** Simulates, and charges the budget. */
    List<Response> simulate(List<double[][]> deviations) {
        budget.charge(deviations.size());
        return run(deviations);
    }

    /** Simulates what has been charged for, or will be. */
    List<Response> run(List<double[][]> deviations) {
        if (deviations.isEmpty()) {
            return List.of();
        }
        heapLimiter.collectIfNeeded();
        List<Stimulus> batch = deviations.stream().map(this::stimulus).toList();
        boolean trusted = system.usesSnapshots();
        List<Outcome> outcomes = system.simulate(batch, snapshots ? warmupRows : 0);
        // A simulator gives up snapshots only when it has seen one to be wrong.
        if (trusted && !system.usesSnapshots()) {
            budget.noteWrongSnapshot();
        }
        return outcomes.stream().map(this::response).toList();
    }

    private Response response(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Aborted aborted -> new Response.Unusable(aborted.message());
            case Outcome.Completed(Trace outputs) ->
                firstNotFinite(outputs)
                        .<Response>map(Response.Unusable::new)
                        .orElseGet(() -> new Response.Usable(
                                outputs.slice(warmupRows, outputs.grid().rows())));
        };
    }

    private static Optional<String> firstNotFinite(Trace outputs) {
        for (String name : outputs.names()) {
            double[] values = outputs.column(name);
            for (int row = 0; row < values.length; row++) {
                if (!Double.isFinite(values[row])) {
                    return Optional.of("the output " + name + " is " + values[row] + " at "
                            + Times.format(outputs.grid().nanosAt(row)));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether the message of an unusable response, which is all that a journal keeps, tells of NaN or infinity. */
    static boolean isNotFinite(String message) {
        return message.matches(NOT_FINITE);
    }

    /** A value of an input or output for people to read, with its unit. */
    String quantity(String signal, double value) {
        Ports ports = system.ports();
        String unit = Stream.concat(
                        ports.outputs().stream()
                                .filter(output -> output.name().equals(signal))
                                .map(Ports.Out::unit),
                        ports.inputs().stream()
                                .filter(input -> input.name().equals(signal))
                                .map(Ports.In::unit))
                .findFirst()
                .orElseThrow();
        return (Numbers.brief(value) + " " + unit).strip();
    }

    @Nullable
    String distanceUnit() {
        return Distance.unit(system.ports());
    }

    /** A distance over the tracking outputs for people to read, with their unit if they share one. */
    String distance(double value) {
        return Distance.format(value, distanceUnit());
    }

    /** The tracking outputs among a system's outputs, by channel. */
    double[][] tracking(Trace outputs) {
        return tracked().stream().map(channel -> outputs.column(channel.name())).toArray(double[][]::new);
    }

    /** What the tracking outputs should follow under a deviation. */
    double[][] references(double[][] deviation) {
        Trace inputs = inputs(deviation, 0);
        return tracked().stream().map(channel -> inputs.column(channel.input())).toArray(double[][]::new);
    }
}
