package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.trace.SampleMath;

/**
 * The steps on which a loop is linear: below its actuator's limits, and above its resolution and noise.
 *
 * @param largest the largest such step, or the most nearly linear one
 * @param floor by how much noise, resolution and the moments of sampling let two responses differ
 */
record SmallSignalRange(double largest, double floor, double span) {
    /** The steps that are tried, as shares of the range. */
    private static final double[] SIZES = {0.1, 0.05, 0.025, 0.0125, 0.006, 0.003};

    /** The share of a step by which its shape may differ from that of the next smaller one. */
    private static final double LINEAR = 0.04;

    /** Two shapes are alike if they differ by less than this share of the step, beyond the floor. */
    private static final double ALIKE = 0.08;

    static SmallSignalRange at(AuditContext context, double level) {
        double span = context.span();
        List<List<StepResponse>> ladders = Stream.of(1, -1)
                .map(sign -> StepResponse.of(
                        context,
                        DoubleStream.of(SIZES)
                                .mapToObj(size -> StepResponse.probe(context, level, sign * size * span))
                                .toList()))
                .toList();
        double[] changes = SampleMath.of(SIZES.length - 1, index -> distance(ladders, index, index + 1));
        double least = Arrays.stream(changes).filter(Double::isFinite).min().orElse(0);
        int linear =
                Math.min(SampleMath.firstRow(changes, change -> change <= Math.max(LINEAR, least)), SIZES.length - 2);
        double floor = IntStream.range(Math.max(linear + 1, SIZES.length - 3), SIZES.length)
                .mapToDouble(index -> distance(ladders, linear + 1, index) * SIZES[index] * span)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        double resolution =
                ResolutionEstimator.estimate(ladders.getFirst().getFirst().run().output(context.output()));
        return new SmallSignalRange(SIZES[linear] * span, Math.max(floor, resolution), span);
    }

    private static double distance(List<List<StepResponse>> ladders, int first, int second) {
        return ladders.stream()
                .mapToDouble(ladder -> ladder.get(first).distance(ladder.get(second)))
                .max()
                .orElseThrow();
    }

    /** The smallest step that stands well clear of the floor, and so is the most linear. */
    double smallest() {
        return Math.min(largest, Math.max(40 * floor, SIZES[SIZES.length - 1] * span));
    }

    /** The same, unless its shape is then lost in the floor; a larger one that saturates a little shows more. */
    double clear() {
        return Math.clamp(12 * floor, smallest(), SIZES[0] * span);
    }

    /** The share of a step up to which two shapes count as alike. */
    double tolerance(double size) {
        return ALIKE + 2 * floor / Math.abs(size);
    }

    /**
     * Enlarges a pair of steps whose shapes differ by a share, until they differ by enough of the range to be a symptom.
     *
     * @param pair simulates the two steps of a size; it gives none if they do not fit
     * @return the smallest such pair; empty if the difference fades first, as one of fixed size does
     */
    Optional<List<StepResponse>> enlarged(double size, double share, DoubleFunction<List<StepResponse>> pair) {
        for (double step = size; step < 0.45 * span; step = Math.max(2 * step, Thresholds.DIFFERENCE * span / share)) {
            List<StepResponse> steps = pair.apply(step);
            double distance = steps.isEmpty() ? 0 : steps.getFirst().distance(steps.getLast());
            if (!(distance >= share / 3)) {
                break;
            }
            if (distance * step >= Thresholds.DIFFERENCE * span) {
                return Optional.of(steps);
            }
        }
        return Optional.empty();
    }
}
