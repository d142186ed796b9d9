package org.tspec.search.internal;

import static org.tspec.search.internal.ChannelArithmetic.peak;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How the outputs of a test followed their references, from best to worst. Journals hold these names. */
enum Tracking {
    /** The control error is within the threshold. */
    KEPT,
    /** It is above the threshold, and so is that of the expected output: the input asks too much of the design. */
    TRIVIAL,
    /**
     * It is above the threshold, although that of the expected output is not. But the outputs are on their way to their
     * references, as when an actuator saturates, or miss what is expected by no more than the threshold.
     */
    LAGGING,
    /** The same without either of those explanations. */
    LOST,
    /** It is above the threshold, and an output is further out than a lag, a limit or an overshoot can take it. */
    RUNAWAY;

    /** Outputs lag if this share of their deviation comes while they near their references. */
    private static final double NEARING = 0.75;

    static Tracking of(
            double[][] input,
            TestTraces traces,
            double controlError,
            OperatingPointSimulator simulator,
            DoublePredicate exceedsThreshold) {
        if (!exceedsThreshold.test(controlError)) {
            return KEPT;
        }

        // A disturbance that is stronger than the actuator can push the output of a sound loop anywhere.
        boolean disturbed =
                IntStream.range(simulator.tracked().size(), input.length).anyMatch(channel -> peak(input[channel]) > 0);
        if (!disturbed && runaway(input, traces, simulator).isPresent()) {
            return RUNAWAY;
        }
        double[][] actual = simulator.tracking(traces.outputs());
        double[][] expected = simulator.tracking(traces.expected());
        double[][] references = simulator.references(input);
        if (exceedsThreshold.test(Distance.between(expected, references))) {
            return TRIVIAL;
        }
        return exceedsThreshold.test(Distance.between(actual, expected)) && !lags(actual, expected, references)
                ? LOST
                : LAGGING;
    }

    /** An output nears its reference if it moves at a rate that would close the gap within the duration of a test. */
    private static boolean lags(double[][] actual, double[][] expected, double[][] references) {
        double whole = 0;
        double nearing = 0;
        for (int channel = 0; channel < actual.length; channel++) {
            double[] output = actual[channel];
            for (int row = 0; row + 1 < output.length; row++) {
                double gap = references[channel][row] - output[row];
                double deviation = Math.abs(output[row] - expected[channel][row]);
                double approach = Math.signum(gap) * (output[row + 1] - output[row]);
                whole += deviation;
                nearing += approach * output.length >= Math.abs(gap) ? deviation : 0;
            }
        }
        return nearing >= NEARING * whole;
    }

    /**
     * The first output that is more than half of its range beyond all that its reference and its expected output reach
     * in this test. A saturated actuator keeps an output short of those, and the expected output has the overshoot.
     */
    static Optional<String> runaway(double[][] input, TestTraces traces, OperatingPointSimulator simulator) {
        double[][] references = simulator.references(input);
        return simulator.tracked().stream()
                .filter(channel -> {
                    DoubleSummaryStatistics actual = Arrays.stream(
                                    traces.outputs().column(channel.name()))
                            .summaryStatistics();
                    DoubleSummaryStatistics explained = DoubleStream.concat(
                                    Arrays.stream(references[simulator.indexOf(channel.name())]),
                                    Arrays.stream(traces.expected().column(channel.name())))
                            .summaryStatistics();
                    double margin = channel.range().halfWidth();
                    return actual.getMax() > explained.getMax() + margin
                            || actual.getMin() < explained.getMin() - margin;
                })
                .map(OperatingPointSimulator.Channel::name)
                .findFirst();
    }

    /** Whether the outputs follow their references, if late. */
    boolean follows() {
        return this == KEPT || this == LAGGING;
    }

    /** Whether the reference was lost in a way that the input does not explain. */
    boolean isLoss() {
        return this == LOST || this == RUNAWAY;
    }
}
