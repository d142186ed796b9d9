package org.tspec.search.internal;

import static org.tspec.search.internal.ChannelArithmetic.peak;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** A kind of failure: the output that departs the most from what is expected, and how. */
record FailureKind(String output, Mode mode) {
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
        return test.traces().filter(_ -> test.tracking() != Tracking.TRIVIAL).flatMap(traces -> {
            String output = traces.expected().names().stream()
                    .max(Comparator.comparingDouble(name -> Distance.size(new double[][] {traces.deviation(name)})))
                    .orElseThrow();
            if (test.tracking() == Tracking.RUNAWAY) {
                return Tracking.runaway(test.input().columns(), traces, simulator)
                        .map(name -> new FailureKind(name, Mode.RUNAWAY));
            }
            double[] deviation = traces.deviation(output);
            double peak = peak(deviation);
            Mode side = Arrays.stream(deviation).max().orElseThrow() == peak ? Mode.ABOVE : Mode.BELOW;
            Mode kept = oscillates(deviation) ? Mode.OSCILLATING : side;
            return peak <= simulator.negligible()
                    ? Optional.empty()
                    : Optional.of(new FailureKind(output, test.tracking() == Tracking.LOST ? Mode.LOST : kept));
        });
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

    boolean isLoss() {
        return mode == Mode.LOST || mode == Mode.RUNAWAY;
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
        return Arrays.stream(traces.deviation(output))
                .map(value -> switch (mode) {
                    case ABOVE -> Math.max(0, value);
                    case BELOW -> Math.max(0, -value);
                    case OSCILLATING, LOST, RUNAWAY -> Math.abs(value);
                })
                .toArray();
    }

    /** The most that a candidate departs in this manner; 0 if it does not. */
    double extent(Candidate.Measured test) {
        return test.traces()
                .filter(traces -> mode != Mode.OSCILLATING || oscillates(traces.deviation(output)))
                .map(traces -> peak(departure(traces)))
                .orElse(0.0);
    }
}
