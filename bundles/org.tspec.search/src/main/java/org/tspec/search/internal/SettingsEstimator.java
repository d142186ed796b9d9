package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;
import static org.tspec.search.SearchOptions.ERROR_THRESHOLD;
import static org.tspec.search.SearchOptions.PAPER;
import static org.tspec.search.SearchOptions.PENALTY_BASE;
import static org.tspec.search.SearchOptions.PENALTY_RATE;
import static org.tspec.search.SearchOptions.SIMILARITY;
import static org.tspec.search.SearchOptions.WARMUP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchPlan;

/**
 * Derives the settings that a plan does not give from a few probe runs. Each is rounded to two digits, so that it can
 * be pinned as it is printed.
 */
final class SettingsEstimator {
    /** The warm-up is over once an output stays this near to its last value, as a share of its way there. */
    private static final double SETTLED = 0.05;

    /** A smaller move than this share of half the range needs no warm-up. */
    private static final double SLIGHT = 0.02;

    /** The share of its response by which an amplitude may miss twice the response to half of it. */
    private static final double LINEAR_ENOUGH = 0.05;

    private static final int HALVINGS = 3;

    private final Simulator system;
    private final SearchConfiguration config;
    private final SimulationBudget budget;
    private final SearchLog log;
    private final Map<String, Double> options;
    private final List<String> derived = new ArrayList<>();

    /** The simulation at the operating point failed. */
    static final class OperatingPointException extends Exception {
        private static final long serialVersionUID = 1L;

        OperatingPointException(String message) {
            super(message);
        }
    }

    SettingsEstimator(Simulator system, SearchConfiguration config, SimulationBudget budget, SearchLog log) {
        this.system = system;
        this.config = config;
        this.budget = budget;
        this.log = log;
        options = new HashMap<>(config.options());
    }

    SearchContext estimate(SearchPlan plan) throws OperatingPointException {
        long warmup = config.isGiven(WARMUP) ? Times.nanos(config.number(WARMUP)) : warmup();
        options.put(WARMUP.key(), Times.seconds(warmup));
        var rough = new OperatingPointSimulator(system, config, budget, warmup, config.amplitudes());
        double[][] rest = rest(rough);
        Map<String, Double> amplitudes = amplitudes(rough, rest);
        var simulator = new OperatingPointSimulator(system, config, budget, warmup, amplitudes);
        var probes = new ProbeRuns(simulator, rest, config.patterns(), log);
        double threshold =
                givenOrDerived(ERROR_THRESHOLD, () -> Math.max(2 * probes.linearError(), 0.01 * simulator.amplitude()));
        givenOrDerived(SIMILARITY, () -> Math.min(0.6 * simulator.amplitude(), 5 * threshold));
        givenOrDerived(PENALTY_RATE, () -> steepness(probes) / threshold);
        if (!config.isOn(PAPER) || !log.judgements().trackers().isEmpty()) {
            probes.examine(threshold);
        }
        return new SearchContext(
                new SearchConfiguration(config.durationNanos(), options, amplitudes, config.patterns()),
                plan.relations(),
                plan.deviationFilter(),
                simulator,
                log,
                probes,
                rest,
                derived.isEmpty() ? null : "with " + String.join(", ", derived));
    }

    private double givenOrDerived(OptionDefinition option, DoubleSupplier estimate) {
        return options.computeIfAbsent(option.key(), key -> {
            double rounded = Numbers.rounded(estimate.getAsDouble(), 2);
            derived.add(key + " = " + Numbers.exact(rounded));
            return rounded;
        });
    }

    private double[][] rest(OperatingPointSimulator simulator) throws OperatingPointException {
        return switch (simulator
                .simulate(List.<double[][]>of(simulator.noDeviation()))
                .getFirst()) {
            case Outcome.Completed(Trace outputs) -> simulator.tracking(outputs);
            case Outcome.Aborted aborted -> {
                String message = "the simulation at the operating point failed: " + aborted.message();
                log.recordCrash("the operating point", message, simulator, simulator::noDeviation);
                throw new OperatingPointException(message);
            }
        };
    }

    /** Until every output has settled at the operating point, but at most half the duration. */
    private long warmup() throws OperatingPointException {
        var simulator = new OperatingPointSimulator(system, config, budget, 0, Map.of());
        double[][] outputs = rest(simulator);
        int rows = 0;
        for (int channel = 0; channel < outputs.length; channel++) {
            double last = outputs[channel][outputs[channel].length - 1];
            double[] gaps = Arrays.stream(outputs[channel])
                    .map(value -> Math.abs(value - last))
                    .toArray();
            double band = Math.max(
                    SETTLED * peak(gaps),
                    SLIGHT * simulator.tracked().get(channel).range().halfWidth());
            for (int row = rows; row < gaps.length; row++) {
                rows = gaps[row] > band ? row + 1 : rows;
            }
        }
        long nanos = Times.nanos(Numbers.rounded(
                simulator.grid().secondsAt(Math.min(rows, simulator.grid().rows() / 2)), 2));
        derived.add("warmup = " + Times.format(nanos));
        return nanos;
    }

    private Map<String, Double> amplitudes(OperatingPointSimulator simulator, double[][] rest) {
        var amplitudes = new LinkedHashMap<String, Double>();
        for (OperatingPointSimulator.Channel channel : simulator.channels()) {
            boolean given = config.amplitudes().containsKey(channel.name());
            amplitudes.put(channel.name(), given ? channel.amplitude() : amplitude(simulator, channel, rest));
        }
        if (!config.amplitudes().keySet().containsAll(amplitudes.keySet())) {
            var record = new StringJoiner(", ", "{", "}");
            amplitudes.forEach((name, value) -> record.add(SpecPrinter.name(name) + ": " + Numbers.exact(value)));
            derived.add("amplitude = "
                    + (amplitudes.size() == 1
                            ? Numbers.exact(amplitudes.firstEntry().getValue())
                            : record));
        }
        return amplitudes;
    }

    /** From a tenth of the range down by halves: the first at which a step is linear enough, or else the most linear. */
    private double amplitude(
            OperatingPointSimulator simulator, OperatingPointSimulator.Channel channel, double[][] rest) {
        List<Double> heights = Stream.iterate(channel.amplitude(), height -> height / 2)
                .limit(HALVINGS + 1)
                .toList();
        List<Outcome> responses = log.probe(
                simulator,
                heights.stream()
                        .map(height -> simulator.sample(InitialTestPool.oneChannel(
                                simulator, channel, ProbeRuns.pattern(simulator, height, List.of(0.2)))))
                        .toList());
        int best = HALVINGS;
        double least = Double.POSITIVE_INFINITY;
        for (int index = 0; index < HALVINGS && least > LINEAR_ENOUGH; index++) {
            if (responses.get(index) instanceof Outcome.Completed(Trace whole)
                    && responses.get(index + 1) instanceof Outcome.Completed(Trace half)) {
                double[][] response = ChannelArithmetic.plus(simulator.tracking(whole), -1, rest);
                double nonlinearity = Distance.between(
                                response,
                                ChannelArithmetic.times(2, ChannelArithmetic.plus(simulator.tracking(half), -1, rest)))
                        / (Distance.size(response) + simulator.negligible());
                if (nonlinearity < least) {
                    least = nonlinearity;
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
        double growth = config.isGiven(PENALTY_BASE) ? 1 : probes.growth();
        return Double.isNaN(growth) ? 1 : Math.clamp(growth, 1, 2);
    }
}
