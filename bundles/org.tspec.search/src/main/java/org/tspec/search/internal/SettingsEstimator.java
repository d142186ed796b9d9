package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchSettings;

/**
 * Derives the settings that a plan does not give from a few probe runs. Each is rounded to two digits, so that it can
 * be pinned as it is printed.
 */
public final class SettingsEstimator {
    /** The warm-up is over once an output stays this near to its last value, as a share of its way there. */
    private static final double SETTLED = 0.05;

    /** A smaller move than this share of half the range needs no warm-up. */
    private static final double SLIGHT = 0.02;

    /** The share of its response by which an amplitude may miss twice the response to half of it. */
    private static final double LINEAR_ENOUGH = 0.05;

    private static final int HALVINGS = 3;

    private final Simulator simulator;
    private final SearchConfiguration plan;
    private final SimulationBudget meter;
    private final SearchLog logbook;
    private final List<String> derived = new ArrayList<>();

    /** The simulation at the operating point failed. */
    public static final class NoStart extends Exception {
        private static final long serialVersionUID = 1L;
        private final transient Trace inputs;

        NoStart(String cause, Trace inputs) {
            super("the simulation at the operating point failed: " + cause);
            this.inputs = inputs;
        }

        public String message() {
            return String.valueOf(getMessage());
        }

        public Trace inputs() {
            return inputs;
        }
    }

    public SettingsEstimator(Simulator simulator, SearchConfiguration plan, SimulationBudget meter, SearchLog logbook) {
        this.logbook = logbook;
        this.simulator = simulator;
        this.plan = plan;
        this.meter = meter;
    }

    public ProbedSettings tune() throws NoStart {
        SearchConfiguration.Given given = plan.given();
        long warmup = given.warmupNanos().isPresent() ? given.warmupNanos().getAsLong() : warmup();
        var rough = new OperatingPointSimulator(simulator, plan, meter, warmup, given.amplitudes());
        double[][] rest = rest(rough);
        Map<String, Double> amplitudes = amplitudes(rough, rest);
        var bench = new OperatingPointSimulator(simulator, plan, meter, warmup, amplitudes);
        var probes = new ProbeRuns(bench, rest, plan.patterns(), logbook);
        double threshold = given.errorThreshold()
                .orElseGet(() -> pin("errorThreshold", Math.max(2 * probes.linearError(), 0.01 * bench.amplitude())));
        double similarity =
                given.similarity().orElseGet(() -> pin("similarity", Math.min(0.6 * bench.amplitude(), 5 * threshold)));
        double rate = given.penaltyRate().orElseGet(() -> pin("penaltyRate", steepness(probes) / threshold));
        if (!plan.method().paper() || !logbook.watches().isEmpty()) {
            probes.examine(threshold);
        }
        var settings = new SearchSettings(
                plan.durationNanos(),
                warmup,
                amplitudes,
                threshold,
                similarity,
                given.penaltyBase().orElse(Math.E),
                rate,
                plan.evolution());
        return new ProbedSettings(bench, settings, rest, derived, probes);
    }

    private double pin(String option, double value) {
        double rounded = Numbers.rounded(value, 2);
        derived.add(option + " = " + Numbers.exact(rounded));
        return rounded;
    }

    private static double[][] rest(OperatingPointSimulator bench) throws NoStart {
        return switch (bench.simulate(List.<double[][]>of(bench.noDeviation())).getFirst()) {
            case Response.Usable(Trace outputs) -> bench.tracking(outputs);
            case Response.Unusable(String message) ->
                throw new NoStart(message, bench.stimulus(bench.noDeviation()).inputs());
        };
    }

    /** Until every output has settled at the operating point, but at most half the duration. */
    private long warmup() throws NoStart {
        var bench = new OperatingPointSimulator(simulator, plan, meter, 0, Map.of());
        double[][] outputs = rest(bench);
        int rows = 0;
        for (int channel = 0; channel < outputs.length; channel++) {
            double last = outputs[channel][outputs[channel].length - 1];
            double[] gaps = Arrays.stream(outputs[channel])
                    .map(value -> Math.abs(value - last))
                    .toArray();
            double band = Math.max(
                    SETTLED * OperatingPointSimulator.peak(gaps),
                    SLIGHT * bench.tracked().get(channel).range().halfWidth());
            rows = Math.max(
                    rows,
                    1
                            + IntStream.range(0, gaps.length)
                                    .filter(row -> gaps[row] > band)
                                    .max()
                                    .orElse(-1));
        }
        long nanos = Times.nanos(Numbers.rounded(
                bench.grid().secondsAt(Math.min(rows, bench.grid().rows() / 2)), 2));
        derived.add("warmup = " + Times.format(nanos));
        return nanos;
    }

    private Map<String, Double> amplitudes(OperatingPointSimulator bench, double[][] rest) {
        var amplitudes = new LinkedHashMap<String, Double>();
        for (OperatingPointSimulator.Channel channel : bench.channels()) {
            boolean given = plan.given().amplitudes().containsKey(channel.name());
            amplitudes.put(channel.name(), given ? channel.amplitude() : amplitude(bench, channel, rest));
        }
        if (!plan.given().amplitudes().keySet().containsAll(amplitudes.keySet())) {
            derived.add("amplitude = "
                    + (amplitudes.size() == 1
                            ? Numbers.exact(amplitudes.values().iterator().next())
                            : amplitudes.entrySet().stream()
                                    .map(entry ->
                                            SpecPrinter.name(entry.getKey()) + ": " + Numbers.exact(entry.getValue()))
                                    .collect(Collectors.joining(", ", "{", "}"))));
        }
        return amplitudes;
    }

    /** From a tenth of the range down by halves: the first at which a step is linear enough, or else the most linear. */
    private double amplitude(OperatingPointSimulator bench, OperatingPointSimulator.Channel channel, double[][] rest) {
        List<Double> heights = Stream.iterate(channel.amplitude(), height -> height / 2)
                .limit(HALVINGS + 1)
                .toList();
        List<Response> responses = logbook.probe(
                bench,
                heights.stream()
                        .map(height -> FollowUp.inputOf(
                                InitialTestPool.initial(
                                        bench,
                                        other -> other.equals(channel)
                                                ? ProbeRuns.pattern(bench, height, List.of(0.2))
                                                : InputPattern.STILL),
                                bench))
                        .toList());
        int best = HALVINGS;
        double least = Double.POSITIVE_INFINITY;
        for (int index = 0; index < HALVINGS && least > LINEAR_ENOUGH; index++) {
            if (responses.get(index) instanceof Response.Usable(Trace whole)
                    && responses.get(index + 1) instanceof Response.Usable(Trace half)) {
                double[][] response = ChannelArithmetic.plus(bench.tracking(whole), -1, rest);
                double bend = Distance.between(
                                response,
                                ChannelArithmetic.times(2, ChannelArithmetic.plus(bench.tracking(half), -1, rest)))
                        / (Distance.size(response) + bench.negligible());
                if (bend < least) {
                    least = bend;
                    best = index;
                }
            }
        }
        return Numbers.rounded(heights.get(best), 2);
    }

    /**
     * The penalty's rate times the threshold. If falsification grows as the p-th power of the control error, then with
     * p here and the base e, fitness peaks at the threshold. With a base of the user's it is 1.
     */
    private double steepness(ProbeRuns probes) {
        double growth = plan.given().penaltyBase().isPresent() ? 1 : probes.growth();
        return Double.isNaN(growth) ? 1 : Math.clamp(growth, 1, 2);
    }
}
