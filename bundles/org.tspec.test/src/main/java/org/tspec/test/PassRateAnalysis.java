package org.tspec.test;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.PassRate;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;

/** The statistics of a Monte Carlo test. */
final class PassRateAnalysis {
    /** Outside the interval, on each side. */
    private static final double TAIL = 0.025;

    /** How often chance alone may name some parameter of a test as a cause. */
    private static final double FALSE_ALARMS = 0.01;

    private static final int BINS = 20;

    private final SamplingPlan plan;
    private final List<CaseResult> samples;
    private final int passed;

    /** {@code samples} are in the order of the plan. */
    PassRateAnalysis(SamplingPlan plan, List<CaseResult> samples) {
        this.plan = plan;
        this.samples = List.copyOf(samples);
        passed = with(Verdict.PASSED).length;
    }

    private int[] with(Verdict... verdicts) {
        return IntStream.range(0, samples.size())
                .filter(index -> List.of(verdicts).contains(samples.get(index).verdict()))
                .toArray();
    }

    /** The lower bound of Clopper and Pearson. */
    static double lower(int successes, int trials) {
        return successes == 0
                ? 0
                : new BetaDistribution(null, successes, trials - successes + 1.0, 1e-13)
                        .inverseCumulativeProbability(TAIL);
    }

    static double upper(int successes, int trials) {
        return 1 - lower(trials - successes, trials);
    }

    PassRate passRate() {
        int count = samples.size();
        return new PassRate(
                (double) passed / count,
                lower(passed, count),
                upper(passed, count),
                count,
                passed,
                plan.passRate().isPresent() ? Double.valueOf(plan.passRate().getAsDouble()) : null,
                plan.values().entrySet().stream()
                        .map(parameter -> influence(parameter.getKey(), parameter.getValue()))
                        .sorted(Comparator.comparingDouble(PassRate.SampledParameter::separation)
                                .reversed())
                        .toList(),
                histograms());
    }

    /** By the required rate. A sample that was untested does not count against the model. */
    Verdict verdict(double required) {
        int count = samples.size();
        return lower(passed, count) >= required
                ? Verdict.PASSED
                : upper(count - with(Verdict.FAILED).length, count) < required ? Verdict.FAILED : Verdict.UNTESTED;
    }

    /** Why it has that verdict. */
    String reason(double required) {
        String rate = passed + " of " + samples.size() + " samples passed, ";
        String wanted = " the required " + PassRate.percent(required);
        int untested = with(Verdict.UNTESTED).length;
        long least = (long) Math.ceil(Math.log(TAIL) / Math.log(required));
        return switch (verdict(required)) {
            case PASSED, COMPLETED, ERROR -> rate + "so the pass rate reaches" + wanted;
            case FAILED -> rate + "so the pass rate is below" + wanted;
            case UNTESTED ->
                rate + "which does not show whether the pass rate reaches" + wanted + "; "
                        + (untested > 0
                                ? untested + " were untested"
                                : "draw more samples" + (least > samples.size() ? ", at least " + least : ""));
        };
    }

    /** Regional sensitivity analysis, after Hornberger and Spear. It also sees failures at both ends of a range. */
    private PassRate.SampledParameter influence(String name, double[] values) {
        double[] bad = IntStream.of(with(Verdict.FAILED, Verdict.ERROR))
                .mapToDouble(index -> values[index])
                .sorted()
                .toArray();
        double[] good = IntStream.of(with(Verdict.PASSED))
                .mapToDouble(index -> values[index])
                .sorted()
                .toArray();
        double distance = 0;
        for (int inBad = 0, inGood = 0; inBad < bad.length && inGood < good.length; ) {
            double next = Math.min(bad[inBad], good[inGood]);
            while (inBad < bad.length && bad[inBad] == next) {
                inBad++;
            }
            while (inGood < good.length && good[inGood] == next) {
                inGood++;
            }
            distance = Math.max(distance, Math.abs((double) inBad / bad.length - (double) inGood / good.length));
        }
        double size = (double) bad.length * good.length / Math.max(1, bad.length + good.length);
        double chance = 2 * Math.exp(-2 * size * distance * distance);
        return new PassRate.SampledParameter(
                name,
                distance,
                chance * plan.values().size() < FALSE_ALARMS,
                spread(values),
                bad.length == 0 ? null : spread(bad));
    }

    private static PassRate.ValueSpread spread(double[] values) {
        return new PassRate.ValueSpread(StatUtils.min(values), StatUtils.percentile(values, 50), StatUtils.max(values));
    }

    private List<PassRate.MarginHistogram> histograms() {
        return samples.stream()
                .flatMap(sample -> sample.expectations().stream())
                .filter(result -> result.robustness() != null && Double.isFinite(result.robustness()))
                .collect(Collectors.groupingBy(ExpectationResult::name, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(PassRateAnalysis::histogram)
                .toList();
    }

    private static PassRate.MarginHistogram histogram(List<ExpectationResult> results) {
        double[] margins = results.stream()
                .mapToDouble(result -> Objects.requireNonNull(result.robustness()))
                .toArray();
        double low = StatUtils.min(margins);
        double high = StatUtils.max(margins);
        double least = Math.max(high / BINS - low / BINS, 1e-9 * Math.max(1e-100, Math.max(-low, high)));
        double decade = Math.pow(10, Math.floor(Math.log10(least)));
        double width = Numbers.rounded(
                decade
                        * DoubleStream.of(1, 2, 5)
                                .filter(step -> step * decade >= least)
                                .findFirst()
                                .orElse(10),
                1);
        double first = Math.floor(low / width);
        int[] counts = new int[(int) (Math.floor(high / width) - first) + 1];
        for (double margin : margins) {
            counts[(int) (Math.floor(margin / width) - first)]++;
        }
        return new PassRate.MarginHistogram(
                results.getFirst().name(),
                results.getFirst().unit(),
                Numbers.rounded(first * width, 12) + 0.0,
                width,
                IntStream.of(counts).boxed().toList());
    }
}
