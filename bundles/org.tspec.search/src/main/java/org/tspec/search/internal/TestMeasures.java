package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.tspec.core.trace.SampleMath;

/** How far a test is from what its relations expect and from its references: equations 1 and 3 of the paper. */
record TestMeasures(double falsification, double controlError, Tracking tracking) {
    /** Outputs lag if this share of their deviation comes while they near their references. */
    private static final double NEARING = 0.75;

    static TestMeasures of(TestTraces traces, OperatingPointSimulator simulator, DoublePredicate exceedsThreshold) {
        double[][] references = simulator.references(traces.input());
        double falsification = Distance.between(traces.actual(), traces.expected());
        double controlError = Distance.between(traces.actual(), references);
        Tracking tracking;
        if (!exceedsThreshold.test(controlError)) {
            tracking = Tracking.KEPT;
        } else if (!isDisturbed(traces) && runaway(traces, references, simulator) >= 0) {
            tracking = Tracking.RUNAWAY;
        } else if (exceedsThreshold.test(Distance.between(traces.expected(), references))) {
            tracking = Tracking.TRIVIAL;
        } else {
            tracking = exceedsThreshold.test(falsification) && !lags(traces, references)
                    ? Tracking.LOST
                    : Tracking.LAGGING;
        }
        simulator.pool().release(references);
        return new TestMeasures(falsification, controlError, tracking);
    }

    /** A disturbance that is stronger than the actuator can push the output of a sound loop anywhere. */
    private static boolean isDisturbed(TestTraces traces) {
        return peak(Arrays.copyOfRange(traces.input(), traces.actual().length, traces.input().length)) > 0;
    }

    /** An output nears its reference if it moves at a rate that would close the gap within the duration of a test. */
    private static boolean lags(TestTraces traces, double[][] references) {
        double whole = 0;
        double nearing = 0;
        for (int channel = 0; channel < references.length; channel++) {
            double[] output = traces.actual()[channel];
            for (int row = 0; row + 1 < output.length; row++) {
                double gap = references[channel][row] - output[row];
                double deviation = Math.abs(output[row] - traces.expected()[channel][row]);
                double approach = Math.signum(gap) * (output[row + 1] - output[row]);
                whole += deviation;
                nearing += approach * output.length >= Math.abs(gap) ? deviation : 0;
            }
        }
        return nearing >= NEARING * whole;
    }

    /**
     * The first channel whose output is more than half of its range beyond all that its reference and its expected
     * output reach in this test, or else -1. A saturated actuator keeps an output short of those, and the expected
     * output has the overshoot.
     */
    static int runaway(TestTraces traces, double[][] references, OperatingPointSimulator simulator) {
        for (int channel = 0; channel < references.length; channel++) {
            double margin = simulator.channels().get(channel).range().halfWidth();
            for (int sign = -1; sign <= 1; sign += 2) {
                double explained = Math.max(
                        SampleMath.highest(sign, references[channel]),
                        SampleMath.highest(sign, traces.expected()[channel]));
                if (SampleMath.highest(sign, traces.actual()[channel]) > explained + margin) {
                    return channel;
                }
            }
        }
        return -1;
    }
}
