package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.trace.SampleMath;

/** A kind of failure: the output that departs the most from what is expected, and how. */
record FailureKind(String output, int channel, Mode mode) {
    /** So many swings from one side to the other, in close succession, are an oscillation. */
    private static final int LEAST_SWINGS = 5;

    /** The share of the peak that a swing must reach. */
    private static final double SWING = 0.3;

    /** How much longer than the shortest of them one swing may take. */
    private static final int UNEVENNESS = 2;

    enum Mode {
        ABOVE,
        BELOW,
        OSCILLATING,
        /** This and the next are above the error threshold, as {@link Tracking} has them. */
        LOST,
        RUNAWAY
    }

    /** Empty for a trivial failure, and for a test that departs by no more than rounding. */
    static Optional<FailureKind> of(Candidate.Measured test, OperatingPointSimulator simulator) {
        TestTraces traces = test.traces().orElse(null);
        if (traces == null || test.tracking() == Tracking.TRIVIAL) {
            return Optional.empty();
        }
        if (test.tracking() == Tracking.RUNAWAY) {
            return Optional.of(TestMeasures.runaway(traces, simulator.references(traces.input()), simulator))
                    .filter(index -> index >= 0)
                    .map(index -> new FailureKind(simulator.tracked().get(index).name(), index, Mode.RUNAWAY));
        }
        int channel = IntStream.range(0, traces.actual().length)
                .boxed()
                .max(Comparator.comparingDouble(index -> Distance.size(new double[][] {traces.deviation(index)})))
                .orElseThrow();
        double[] deviation = traces.deviation(channel);
        double peak = peak(deviation);
        Mode side = SampleMath.highest(1, deviation) == peak ? Mode.ABOVE : Mode.BELOW;
        Mode kept = oscillates(deviation) ? Mode.OSCILLATING : side;
        Mode mode = test.tracking() == Tracking.LOST ? Mode.LOST : kept;
        return peak <= simulator.negligible()
                ? Optional.empty()
                : Optional.of(new FailureKind(simulator.tracked().get(channel).name(), channel, mode));
    }

    private static boolean oscillates(double[] deviation) {
        double level = SWING * peak(deviation);
        var gaps = new ArrayList<Integer>();
        double side = 0;
        int last = 0;
        for (int row = 0; row < deviation.length; row++) {
            if (Math.abs(deviation[row]) > level && Math.signum(deviation[row]) != side) {
                if (side != 0) {
                    gaps.add(row - last);
                }
                side = Math.signum(deviation[row]);
                last = row;
            }
        }
        return IntStream.rangeClosed(LEAST_SWINGS, gaps.size())
                .mapToObj(end -> gaps.subList(end - LEAST_SWINGS, end))
                .anyMatch(run -> Collections.max(run) <= UNEVENNESS * Collections.min(run));
    }

    String name() {
        return output
                + switch (mode) {
                    case ABOVE -> " is too high";
                    case BELOW -> " is too low";
                    case OSCILLATING -> " oscillates";
                    case LOST -> " loses its reference";
                    case RUNAWAY -> " runs away";
                };
    }

    /** Whether a test tracks as those of this kind do. */
    boolean admits(Candidate.Measured test) {
        return switch (mode) {
            case ABOVE, BELOW, OSCILLATING -> test.tracking().follows();
            case LOST -> test.tracking().isLoss();
            case RUNAWAY -> test.tracking() == Tracking.RUNAWAY;
        };
    }

    /** At each sample, how far the output departs in this manner. */
    double[] departure(TestTraces traces) {
        double[] departure = traces.deviation(channel);
        for (int row = 0; row < departure.length; row++) {
            boolean otherSide = departure[row] < 0 ? mode == Mode.ABOVE : mode == Mode.BELOW;
            departure[row] = otherSide ? 0 : Math.abs(departure[row]);
        }
        return departure;
    }

    /** The most that a candidate departs in this manner; 0 if it does not. */
    double extent(Candidate.Measured test) {
        return test.traces()
                .filter(traces -> mode != Mode.OSCILLATING || oscillates(traces.deviation(channel)))
                .map(traces -> peak(departure(traces)))
                .orElse(0.0);
    }
}
