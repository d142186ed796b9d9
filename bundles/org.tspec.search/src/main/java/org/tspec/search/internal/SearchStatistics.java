package org.tspec.search.internal;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.tspec.search.SearchBaseline;
import org.tspec.search.SearchDetails;

/** The statistics of the paper's evaluation. */
final class SearchStatistics {
    private SearchStatistics() {}

    static SearchDetails.Evaluated measures(int generation, Candidate.Measured test) {
        return new SearchDetails.Evaluated(generation, test.fitness(), test.falsification(), test.controlError());
    }

    /** 0 if there is no item. */
    static <T> double mean(List<T> items, ToDoubleFunction<T> measure) {
        return items.stream().mapToDouble(measure).average().orElse(0);
    }

    /** The Mann-Whitney test. Neither list may be empty. */
    static <T> SearchBaseline.Comparison compare(List<T> search, List<T> random, ToDoubleFunction<T> measure) {
        // For each value, how often it occurs in either list.
        var counts = new TreeMap<Double, long[]>();
        search.forEach(item -> counts.computeIfAbsent(measure.applyAsDouble(item), _ -> new long[2])[0]++);
        random.forEach(item -> counts.computeIfAbsent(measure.applyAsDouble(item), _ -> new long[2])[1]++);
        double u = 0;
        double below = 0;
        double ties = 0;
        for (long[] count : counts.values()) {
            u += (double) count[0] * (below + (double) count[1] / 2);
            below += (double) count[1];
            double tied = (double) (count[0] + count[1]);
            ties += tied * tied * tied - tied;
        }
        double pairs = (double) search.size() * random.size();
        double all = (double) search.size() + random.size();
        double variance = pairs / 12 * (all + 1 - ties / (all * (all - 1)));
        double excess = Math.abs(u - pairs / 2) - 0.5;
        double p = excess <= 0 ? 1 : erfc(excess / Math.sqrt(2 * variance));
        return new SearchBaseline.Comparison(mean(search, measure), mean(random, measure), u, p, u / pairs);
    }

    /** The complementary error function from 0 on: by its series near 0, and its continued fraction in the tail. */
    private static double erfc(double x) {
        double density = StrictMath.exp(-x * x) / Math.sqrt(Math.PI);
        double result = 0;
        for (int term = 80; term > 0; term--) {
            result = x < 2 ? (1 + result) * 2 * x * x / (2 * term + 1) : term / 2.0 / (x + result);
        }
        return x < 2 ? 1 - 2 * density * x * (1 + result) : density / (x + result);
    }

    /** Of falsification on control error; empty if there are fewer than three tests, or a measure does not vary. */
    static Optional<Double> rSquared(List<SearchDetails.Evaluated> tests) {
        double meanX = mean(tests, SearchDetails.Evaluated::controlError);
        double meanY = mean(tests, SearchDetails.Evaluated::falsification);
        double xy = mean(tests, test -> (test.controlError() - meanX) * (test.falsification() - meanY));
        double xx = mean(tests, test -> (test.controlError() - meanX) * (test.controlError() - meanX));
        double yy = mean(tests, test -> (test.falsification() - meanY) * (test.falsification() - meanY));
        return Optional.of(xy * xy / (xx * yy)).filter(value -> tests.size() > 2 && Double.isFinite(value));
    }
}
