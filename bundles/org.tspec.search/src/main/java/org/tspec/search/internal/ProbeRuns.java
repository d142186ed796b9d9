package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchConfiguration;

/** A few fixed initial tests, simulated at several heights. They depend on no seed. */
final class ProbeRuns {
    /** The corners of a step, a ramp, a triangle and a trapezoid, as shares of the duration. */
    private static final List<List<Double>> CORNERS =
            List.of(List.of(0.2), List.of(0.2, 0.5), List.of(0.1, 0.3, 0.6), List.of(0.1, 0.2, 0.6, 0.7));

    /** The share of a response by which it may miss twice the response to half the input, within the design scope. */
    private static final double TOLERATED_NONLINEARITY = 0.1;

    /** So near to 1 that only noise tells the two tests apart. */
    private static final double BARELY_LESS = 1 - 1e-7;

    /** What is no more than so many times the noise may be noise. */
    private static final double NOISE_MARGIN = 2;

    /** One simulation of a probe that ran through. */
    private record ProbeResult(FollowUp test, double controlError) {}

    private final OperatingPointSimulator simulator;
    private final SearchLog log;
    private final double[][] rest;
    private final List<double[][]> inputs = new ArrayList<>();
    private final Map<Double, Map<Integer, ProbeResult>> byFactor = new HashMap<>();
    private final List<String> doubts = new ArrayList<>();

    /** The difference between two runs on almost the same input. */
    private double[][] noise;

    private boolean aboveThreshold;

    ProbeRuns(
            OperatingPointSimulator simulator, double[][] rest, List<SearchConfiguration.Shape> shapes, SearchLog log) {
        this.simulator = simulator;
        this.log = log;
        this.rest = rest;
        noise = ChannelArithmetic.times(0, rest);
        for (int index = 0; index < (shapes.isEmpty() ? CORNERS.size() : shapes.size()); index++) {
            int probe = index;
            int sign = index % 2 == 0 ? 1 : -1;
            inputs.add(simulator.sample(InitialTestPool.initial(
                    simulator,
                    channel -> shapes.isEmpty()
                            ? pattern(
                                    simulator,
                                    sign * channel.amplitude(),
                                    CORNERS.get((probe + simulator.indexOf(channel.name())) % CORNERS.size()))
                            : InitialTestPool.userDefined(shapes.get(probe), channel, sign))));
        }
    }

    static InputPattern pattern(OperatingPointSimulator simulator, double height, List<Double> shares) {
        double duration = (double) simulator.grid().nanosAt(simulator.grid().rows() - 1);
        return InputPattern.Corners.at(
                height, simulator.grid(), shares.stream().mapToDouble(share -> share * duration));
    }

    /** Each probe times a factor, as far as its range allows. Those that ran through, by their number. */
    private Map<Integer, ProbeResult> at(double factor) {
        return byFactor.computeIfAbsent(factor, _ -> {
            List<double[][]> scaled = inputs.stream()
                    .map(input -> ChannelArithmetic.times(Math.min(factor, simulator.headroom(input)), input))
                    .toList();
            List<Outcome> responses = log.probe(simulator, scaled);
            var results = new TreeMap<Integer, ProbeResult>();
            for (int index = 0; index < scaled.size(); index++) {
                if (responses.get(index) instanceof Outcome.Completed(Trace outputs)) {
                    double[][] actual = simulator.tracking(outputs);
                    FollowUp test = FollowUp.given(scaled.get(index), ChannelArithmetic.plus(actual, -1, rest));
                    results.put(
                            index, new ProbeResult(test, Distance.between(actual, simulator.references(test.input()))));
                }
            }
            return results;
        });
    }

    private DoubleStream misses(double factor, double other) {
        return residuals(factor, other).mapToDouble(Distance::size);
    }

    /** For each probe that ran through both times, its response less the scaled one at another factor. */
    private Stream<double[][]> residuals(double factor, double other) {
        Map<Integer, ProbeResult> tests = at(factor);
        Map<Integer, ProbeResult> sources = at(other);
        return tests.keySet().stream().filter(sources::containsKey).map(index -> {
            FollowUp test = Objects.requireNonNull(tests.get(index)).test();
            FollowUp source = Objects.requireNonNull(sources.get(index)).test();
            double ratio = peak(test.input()) / peak(source.input());
            return ChannelArithmetic.plus(test.expected(), -ratio, source.expected());
        });
    }

    private double mean(double factor, ToDoubleFunction<ProbeResult> measure) {
        return SearchStatistics.mean(at(factor).values(), measure);
    }

    /** The mean control error that a linear loop would have, were the probes stretched to the edge of the range. */
    double linearError() {
        return mean(1, result -> {
            double factor = simulator.headroom(result.test().input());
            return Distance.between(
                    ChannelArithmetic.plus(rest, factor, result.test().expected()),
                    simulator.references(
                            ChannelArithmetic.times(factor, result.test().input())));
        });
    }

    /** The power of the control error with which falsification grows as the probes do; NaN if they do not show it. */
    double growth() {
        // The factor that takes the first probe to the edge of the range.
        double far = simulator.headroom(inputs.getFirst());
        double near = Math.sqrt(far);
        double nearMiss = misses(near, 1).average().orElse(0);
        return nearMiss <= simulator.negligible()
                ? Double.NaN
                : StrictMath.log(misses(far, 1).average().orElse(0) / nearMiss)
                        / StrictMath.log(mean(far, ProbeResult::controlError) / mean(near, ProbeResult::controlError));
    }

    /** Measures the noise, and whether the initial tests are within the design scope. */
    void examine(double errorThreshold) {
        noise = residuals(BARELY_LESS, 1)
                .max(Comparator.comparingDouble(Distance::size))
                .orElse(noise);
        double size = mean(1, result -> Distance.size(result.test().expected()));
        double miss = misses(1, 0.5).average().orElse(0);
        double error = mean(1, ProbeResult::controlError);
        if (at(1).size() < inputs.size()) {
            doubts.add("some of them fail");
        }
        if (miss > TOLERATED_NONLINEARITY * size + NOISE_MARGIN * Distance.size(noise) + simulator.negligible()) {
            doubts.add("their responses differ from twice those to half the input by " + simulator.distance(miss)
                    + ", at a mean response of " + simulator.distance(size));
        }
        aboveThreshold = error > errorThreshold;
        if (aboveThreshold) {
            doubts.add("their mean control error of " + simulator.distance(error) + " is above errorThreshold");
        }
    }

    /** Whether their mean control error was seen to be above the error threshold. */
    boolean exceedThreshold() {
        return aboveThreshold;
    }

    /** Reasons to doubt a search, given its test with the largest falsification within the error threshold. */
    List<String> warnings(Optional<Candidate.Measured> largest) {
        var warnings = new ArrayList<String>();
        if (!doubts.isEmpty()) {
            warnings.add("the initial tests are themselves outside the design scope: " + String.join("; ", doubts)
                    + ". What the relations expect may be wrong; lower amplitude, or give gentler patterns");
        }
        largest.filter(_ -> Distance.size(noise) > simulator.negligible()).ifPresent(test -> {
            double amplified = amplifiedNoise(test.program());
            if (test.falsification() <= NOISE_MARGIN * amplified) {
                warnings.add(
                        "the system's noise is as large as what was found: two runs on almost the same input differ by "
                                + simulator.distance(Distance.size(noise)) + ", which the relations make "
                                + simulator.distance(amplified)
                                + " in the test with the largest falsification, of "
                                + simulator.distance(test.falsification())
                                + "; turn the noise off, or raise amplitude");
            }
        });
        return warnings;
    }

    /** A test's own noise, and that of its initial tests as its relations scale it. */
    private double amplifiedNoise(Program program) {
        Function<double[][], double[][]> expected =
                response -> new ProgramDeriver(simulator, leaf -> FollowUp.given(simulator.sample(leaf), response))
                        .derive(program)
                        .expected();
        return Distance.size(noise)
                + Distance.between(expected.apply(noise), expected.apply(ChannelArithmetic.times(0, noise)));
    }
}
