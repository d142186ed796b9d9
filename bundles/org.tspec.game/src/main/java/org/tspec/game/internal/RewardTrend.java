package org.tspec.game.internal;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.tspec.core.trace.Numbers;

/**
 * How a reward depends on the turn. That is told from samples: 2,048 turns in a row, and then turns that double up to
 * about 10<sup>12</sup>.
 */
final class RewardTrend {
    private static final int DENSE = 2048;
    private static final int LONGEST_PERIOD = DENSE / 4;
    private static final long FAR = 1L << 40;
    private static final double ROUNDING = 1e-9;

    /** From the turn {@code start} on, the reward repeats itself. */
    record Cycle(int start, int period) {}

    private final Reward reward;
    private final int[] finals;

    RewardTrend(Reward reward, int[] finals) {
        this.reward = reward;
        this.finals = finals;
    }

    private static LongStream samples(int from) {
        return LongStream.concat(
                LongStream.range(from, from + DENSE),
                LongStream.iterate(from + DENSE, turn -> turn < FAR, turn -> 2 * turn + 1));
    }

    /** What each turn adds, if that is the same at all turns and final positions; otherwise NaN. */
    double slope() {
        double slope = Numbers.rounded((reward.orNaN(finals[0], FAR) - reward.orNaN(finals[0], 0)) / FAR, 12);
        boolean straight = Arrays.stream(finals).allMatch(position -> {
            double start = reward.orNaN(position, 0);
            return samples(0)
                    .allMatch(turn -> Math.abs(reward.orNaN(position, turn) - start - slope * turn)
                            <= ROUNDING * (Math.abs(start) + Math.abs(slope * turn)));
        });
        return straight ? slope : Double.NaN;
    }

    /** Whether the reward goes to that infinity at every final position. */
    boolean tendsTo(double infinity) {
        return Arrays.stream(finals).allMatch(position -> limit(position) == infinity);
    }

    /** A reward that moves on and on far out, and no slower than before, has no bound. */
    private double limit(int position) {
        double near = reward.orNaN(position, FAR >> 20);
        double middle = reward.orNaN(position, FAR >> 10);
        double far = reward.orNaN(position, FAR);
        if (Math.abs(far - middle) >= Math.abs(middle - near) && middle != near) {
            return Math.copySign(Double.POSITIVE_INFINITY, far - middle);
        }
        return far == middle || Double.isInfinite(far) ? far : Math.rint(far / ROUNDING) * ROUNDING;
    }

    /** The least and the most that a final position gives from a turn on. */
    DoubleSummaryStatistics from(int position, int turn) {
        return DoubleStream.concat(
                        samples(turn).mapToDouble(later -> reward.orNaN(position, later)),
                        DoubleStream.of(limit(position)))
                .filter(value -> !Double.isNaN(value))
                .summaryStatistics();
    }

    Optional<Cycle> cycle() {
        return IntStream.rangeClosed(1, LONGEST_PERIOD)
                .filter(period -> Arrays.stream(finals)
                        .allMatch(position -> samples(DENSE / 2)
                                .allMatch(turn -> isSame(position, turn, DENSE / 2 + (turn - DENSE / 2) % period))))
                .mapToObj(period -> new Cycle(start(period), period))
                .findFirst();
    }

    private int start(int period) {
        return IntStream.iterate(DENSE / 2, turn -> turn > 0, turn -> turn - 1)
                .filter(turn ->
                        !Arrays.stream(finals).allMatch(position -> isSame(position, turn - 1, turn - 1 + period)))
                .findFirst()
                .orElse(0);
    }

    private boolean isSame(int position, long turn, long other) {
        return reward.orNaN(position, turn) == reward.orNaN(position, other);
    }
}
