package org.tspec.core.result;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;

/**
 * What the samples of a Monte Carlo test show.
 *
 * @param estimate the share of the samples that passed
 * @param lower with {@code upper}, the interval of Clopper and Pearson at 95 %
 * @param required the least rate at which the test passes; null if every sample must
 * @param parameters those that were sampled, the one that tells the failures apart best first
 * @param margins one for each expectation that has finite margins
 */
public record PassRate(
        double estimate,
        double lower,
        double upper,
        int samples,
        int passed,
        @Nullable Double required,
        List<SampledParameter> parameters,
        List<MarginHistogram> margins) {

    /**
     * How the values of a parameter differ between the samples that failed and those that passed.
     *
     * @param separation the distance of Kolmogorov and Smirnov between the two, from 0 to 1; 0 if either has none
     * @param drivesFailures whether chance hardly explains that distance
     * @param failed the values in the samples that failed; null if none did
     */
    public record SampledParameter(
            String name,
            double separation,
            boolean drivesFailures,
            ValueSpread all,
            @Nullable ValueSpread failed) {}

    /** Of some values. */
    public record ValueSpread(double least, double median, double most) {}

    /** Bin k counts the margins from {@code start + k * width} on. No bin has margins of both signs. */
    public record MarginHistogram(
            String expectation, @Nullable String unit, double start, double width, List<Integer> counts) {}

    public static String percent(double share) {
        // A rate just below 1 must not read as 100 %.
        return Numbers.exact(Numbers.rounded(100 * share, share > 0.999 ? 6 : 4)) + " %";
    }

    /** For the terminal. */
    List<String> summary() {
        var lines = new ArrayList<String>();
        lines.add("pass rate " + percent(estimate) + ", and from " + percent(lower) + " to " + percent(upper)
                + " with 95 % confidence" + (required == null ? "" : "; required: " + percent(required)));
        for (SampledParameter parameter : parameters) {
            ValueSpread failed = parameter.failed();
            if (parameter.drivesFailures() && failed != null) {
                lines.add(parameter.name() + " drives the failures: in them it is from " + Numbers.brief(failed.least())
                        + " to "
                        + Numbers.brief(failed.most()) + "; its median is " + Numbers.brief(failed.median())
                        + " in them, and " + Numbers.brief(parameter.all().median()) + " in all samples");
            }
        }
        return lines;
    }
}
