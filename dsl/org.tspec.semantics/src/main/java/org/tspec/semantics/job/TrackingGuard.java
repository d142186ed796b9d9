package org.tspec.semantics.job;

import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.SampleMath;
import org.tspec.io.table.Table;

/**
 * The expectation that a mutant's output still follows its reference. A loop that ignores its reference overshoots nothing
 * and keeps every relation, so without this it would pass the test of a finding.
 */
public record TrackingGuard(String output, String reference) {
    /** By what factor a mutant may track worse than the original. */
    private static final double SLACK = 1.25;

    /** The RMS error that a mutant may have, from that of the original in the rows from {@code from} up to {@code to}. */
    public double allowedError(Table original, int from, int to) throws InputException {
        double[] errors = SampleMath.minus(
                original.numbers(original.column(output).orElseThrow()),
                original.numbers(original.column(reference).orElseThrow()));
        return SLACK * SampleMath.rms(errors, from, to);
    }

    /** The statement. Its times and its limit are given as a spec states them. */
    public String expectation(String start, String end, String limit) {
        return SpecPrinter.expect(
                output + " still tracks",
                "rms(" + SpecPrinter.name(output) + " - " + SpecPrinter.name(reference) + ", " + start + ", " + end
                        + ") <= " + limit);
    }
}
