package org.tspec.search.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchSettings;

/** What the probe runs have shown: the settings, the operating point, and how far the initial tests can be trusted. */
public final class ProbedSettings {
    /** By how many units in the last place the outputs of a linear system may be off. */
    private static final int ROUNDING_ULPS = 64;

    private final OperatingPointSimulator bench;
    private final SearchSettings settings;

    /**
     * The response to the operating point alone. It is a trace, not a constant: a system that has not settled when its
     * warm-up ends would otherwise have its transient scaled and shifted into a false finding.
     */
    private final double[][] rest;

    private final double rounding;
    private final List<String> derived;
    private final ProbeRuns probes;

    /** {@code derived} has each option that was not given, as {@code name = value}. */
    ProbedSettings(
            OperatingPointSimulator bench,
            SearchSettings settings,
            double[][] rest,
            List<String> derived,
            ProbeRuns probes) {
        this.bench = bench;
        this.settings = settings;
        this.rest = rest;
        this.derived = derived;
        this.probes = probes;
        double reach = bench.channels().stream()
                .mapToDouble(channel -> channel.range().halfWidth())
                .max()
                .orElseThrow();
        rounding = ROUNDING_ULPS * Math.ulp(OperatingPointSimulator.peak(rest) + reach);
    }

    OperatingPointSimulator bench() {
        return bench;
    }

    SearchSettings settings() {
        return settings;
    }

    ProbeRuns probes() {
        return probes;
    }

    /** A statement that gives the same search. */
    Optional<String> pins() {
        return derived.isEmpty() ? Optional.empty() : Optional.of("with " + String.join(", ", derived));
    }

    /** The tracking outputs as deviations from the operating point. */
    double[][] deviation(Trace outputs) {
        return ChannelArithmetic.plus(bench.tracking(outputs), -1, rest);
    }

    /** The reverse of {@link #deviation}. */
    Trace outputs(double[][] deviation) {
        double[][] values = ChannelArithmetic.plus(deviation, 1, rest);
        var columns = new LinkedHashMap<String, double[]>();
        for (int channel = 0; channel < values.length; channel++) {
            columns.put(bench.tracked().get(channel).name(), values[channel]);
        }
        return new Trace(bench.grid(), columns);
    }

    /** Whether a gain makes so much of the rounding errors in the initial tests that a linear system would fail. */
    boolean blowsUpRounding(double gain) {
        return bench.isPastCap(gain) && gain * rounding > bench.negligible();
    }

    boolean exceedsThreshold(double controlError) {
        return !(controlError <= settings.errorThreshold());
    }

    /** A test's inputs, outputs and expected outputs, as they are saved. */
    Trace trace(Candidate.Measured test, Candidate.Evidence evidence) {
        var expected = new LinkedHashMap<String, double[]>();
        evidence.expected()
                .names()
                .forEach(name ->
                        expected.put(name + ".expected", evidence.expected().column(name)));
        return bench.inputs(test.input().columns(), 0).with(evidence.outputs()).with(new Trace(bench.grid(), expected));
    }
}
