package org.tspec.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.search.internal.Distance;

/**
 * A search's measures for each of several seeds.
 *
 * @param meanFitness over a seed's evaluated programs
 * @param falsification the mean over a seed's archive, as is {@code controlError}
 * @param largestFalsification among a seed's tests within the error threshold
 */
public record SearchRepeats(
        List<Long> seeds, Spread meanFitness, Spread falsification, Spread controlError, Spread largestFalsification) {

    /** Values, with their mean and their sample standard deviation. */
    public record Spread(double mean, double deviation, List<Double> values) {
        /** The deviation of fewer than two values is 0. */
        public static Spread of(List<Double> values) {
            double mean = values.stream().mapToDouble(value -> value).average().orElse(0);
            double squares = values.stream()
                    .mapToDouble(value -> (value - mean) * (value - mean))
                    .sum();
            return new Spread(mean, Math.sqrt(squares / Math.max(1, values.size() - 1)), List.copyOf(values));
        }

        private String brief(@Nullable String unit) {
            return Numbers.brief(mean) + " ± " + Distance.format(Numbers.rounded(deviation, 2), unit);
        }
    }

    String sentence(@Nullable String unit) {
        return "over " + seeds.size() + " seeds: mean fitness " + meanFitness.brief(null)
                + "; the archive's falsification " + falsification.brief(unit) + " at a control error of "
                + controlError.brief(unit);
    }
}
