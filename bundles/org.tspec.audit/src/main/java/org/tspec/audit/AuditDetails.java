package org.tspec.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.Numbers;

/**
 * What an audit found.
 *
 * @param cases one case, with the audit's expectations
 * @param symptoms the defects, the likeliest cause first; then those that are accepted; then the notes
 * @param margins for each connection that an expectation names
 * @param bandwidth in Hz, the least of the {@code responses}
 * @param remarks what was not judged or was guessed, and why
 * @param passing experiments that showed nothing, for a localization to compare with
 */
public record AuditDetails(
        List<CaseResult> cases,
        List<Finding> symptoms,
        List<Margins> margins,
        @Nullable Double bandwidth,
        List<ReferenceResponse> responses,
        List<String> remarks,
        List<Replay> passing)
        implements JobDetails {
    /**
     * One symptom of one output.
     *
     * @param size the largest that was seen, in the output's unit; 0 for a crash
     * @param reason why it is no defect, or why it is one in spite of an {@code accept}
     * @param effects the sentences of the symptoms that it explains
     * @param start in seconds; from then to {@code end}, the trace has what was expected in {@code OUTPUT.expected}
     * @param replay null for a note
     */
    public record Finding(
            String symptom,
            SymptomSeverity severity,
            String output,
            double size,
            String unit,
            String message,
            String usualCause,
            @Nullable String reason,
            List<String> effects,
            String trace,
            double start,
            double end,
            @Nullable Replay replay)
            implements ResultItem {
        @Override
        public String name() {
            return symptom + " of " + output;
        }

        @Override
        public String measure() {
            return severity + (size == 0 ? "" : (", " + Numbers.brief(size) + " " + unit).stripTrailing());
        }

        @Override
        public Optional<Violation> violation() {
            return Optional.of(new Violation(start, end));
        }
    }

    /**
     * An experiment as a plain test, which expects {@code measure <= tolerance}.
     *
     * @param duration as a spec states it
     * @param inputs the table of the test's own inputs
     * @param measure in the language of specs
     * @param measured its value in the audit
     * @param tables those that {@code measure} names
     */
    public record Replay(
            String duration, String inputs, String measure, double measured, double tolerance, List<String> tables) {}

    /**
     * The worst margins over the operating points. Each is null if it could not be measured.
     *
     * @param phaseMargin in degrees; infinite if the loop gain stays below 1
     * @param gainMargin in dB, up or down; infinite if the phase never reaches -180 degrees
     * @param crossover in Hz, where the phase margin is the least
     */
    public record Margins(
            String at,
            @Nullable Double phaseMargin,
            @Nullable Double gainMargin,
            @Nullable Double crossover,
            List<BodeCurve> curves) {}

    /**
     * How an output follows small changes of its reference.
     *
     * @param bandwidth in Hz, the least over the operating points; null if it could not be measured
     */
    public record ReferenceResponse(
            String output, @Nullable Double bandwidth, List<BodeCurve> curves, List<StepCurve> steps) {}

    /** At one operating point: frequencies in Hz, gains in dB and phases in degrees. */
    public record BodeCurve(String label, List<Double> frequency, List<Double> gain, List<Double> phase) {}

    /** The response to a small step, divided by the step, with {@code interval} seconds between its values. */
    public record StepCurve(String label, double interval, List<Double> values) {}

    @Override
    public List<CaseResult> asCases() {
        return cases;
    }

    /** Saturation is always last, so the numbers of the others are their places in {@code symptoms}. */
    @Override
    public List<Finding> findings() {
        return symptoms.stream().filter(found -> !isSaturation(found)).toList();
    }

    @Override
    public List<Group> groups() {
        return List.of(new Group(
                "notes", symptoms.stream().filter(AuditDetails::isSaturation).toList()));
    }

    private static boolean isSaturation(Finding finding) {
        return finding.symptom().equals(Symptom.SATURATION.label());
    }

    /** The sentences of the defects are in the job's message. */
    @Override
    public List<String> summary() {
        var lines = new ArrayList<String>();
        symptoms.stream()
                .filter(found -> found.severity() != SymptomSeverity.DEFECT)
                .forEach(found -> lines.add(found.severity() + ", " + found.message()
                        + (found.reason() == null ? "" : " (" + found.reason() + ")")));
        for (Margins loop : margins) {
            lines.add("at " + loop.at() + ": phase margin " + figure(loop.phaseMargin(), "degrees")
                    + (loop.crossover() == null ? "" : " at " + figure(loop.crossover(), "Hz")) + ", gain margin "
                    + figure(loop.gainMargin(), "dB"));
        }
        responses.forEach(
                response -> lines.add("bandwidth of " + response.output() + ": " + figure(response.bandwidth(), "Hz")));
        lines.addAll(remarks);
        return lines;
    }

    private static String figure(@Nullable Double value, String unit) {
        if (value == null) {
            return "not measured";
        }
        return value.isInfinite() ? "unlimited" : Numbers.exact(Numbers.rounded(value, 3)) + " " + unit;
    }
}
