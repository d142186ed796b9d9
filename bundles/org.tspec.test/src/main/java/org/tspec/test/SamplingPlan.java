package org.tspec.test;

import java.util.OptionalDouble;
import java.util.SequencedMap;
import org.tspec.core.option.OptionDefinition;

/**
 * What a Monte Carlo test draws. Its cases are the samples in their order.
 *
 * @param values for each parameter in order, its value in each sample
 * @param passRate the least rate at which the test passes; empty if every sample must
 */
public record SamplingPlan(SequencedMap<String, double[]> values, OptionalDouble passRate) {
    public static final OptionDefinition SAMPLES = OptionDefinition.number(
            "samples", OptionDefinition.Kind.whole(1, 100_000), 100, "How many cases a test with 'sample' draws.");
    public static final OptionDefinition PASS_RATE = new OptionDefinition(
            "passRate",
            OptionDefinition.Kind.of(
                    OptionDefinition.Form.NUMBER,
                    "a share above 0 and below 1, such as 0.95",
                    Double.MIN_NORMAL,
                    Math.nextDown(1.0)),
            OptionDefinition.Default.of("every sample must pass"),
            "The share of the samples that must pass, with 95 % confidence.");
}
