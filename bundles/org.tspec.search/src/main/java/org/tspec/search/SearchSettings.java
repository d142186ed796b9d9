package org.tspec.search;

import java.util.Map;

/**
 * The parameters of a search. Distances are in the unit of the channels.
 *
 * @param durationNanos the length of a test, without the warm-up
 * @param warmupNanos how long the inputs stay at the operating point before it; rounded up to whole steps
 * @param amplitudes of the initial patterns, by channel
 * @param errorThreshold the control error above which a failure is trivial
 * @param similarity the distance below which two inputs count as the same
 * @param penaltyBase b in the fitness, falsification / b^(c × (control error − threshold))
 * @param penaltyRate c in the fitness
 */
public record SearchSettings(
        long durationNanos,
        long warmupNanos,
        Map<String, Double> amplitudes,
        double errorThreshold,
        double similarity,
        double penaltyBase,
        double penaltyRate,
        Evolution evolution) {
    /**
     * The (μ, λ) scheme.
     *
     * @param population μ, which is also the size of the archive
     * @param offspring λ
     * @param crossover the share of the offspring made by crossover
     * @param mutation the share made by mutation; the rest are copies
     */
    public record Evolution(int population, int offspring, int generations, double crossover, double mutation) {}

    /** Rewards falsification, less and less as the control error grows. It stays finite. */
    public double fitness(double falsification, double controlError) {
        double penalty = StrictMath.pow(penaltyBase, penaltyRate * (controlError - errorThreshold));
        return falsification == 0 ? 0 : Math.min(falsification / penalty, 1e300);
    }
}
