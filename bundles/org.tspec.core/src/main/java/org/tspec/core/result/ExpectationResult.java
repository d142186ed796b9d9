package org.tspec.core.result;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;

/**
 * The judgement on one requirement.
 *
 * @param formula the requirement as the spec spells it
 * @param robustness the margin, in the unit of what was compared; null if nothing was judged
 * @param unit that of the robustness; null if it is unknown, or the robustness infinite
 * @param violationTime the first moment, in seconds, to which a failure can be pinned
 * @param violationEnd the last moment of the unbroken stretch of failure that starts then
 * @param message why it did not pass; or, if it did, what the end of the run left open
 * @param line where the file of its job states it, from 1
 * @param cause the part of the formula that made it fail
 * @param trace a CSV of its margin over time and of the bands of its baselines, relative to the output folder
 * @param figures what its formula measures; null if it measures nothing
 */
public record ExpectationResult(
        String name,
        String formula,
        Verdict verdict,
        @Nullable Double robustness,
        @Nullable String unit,
        @Nullable Double violationTime,
        @Nullable Double violationEnd,
        @Nullable String message,
        @Nullable Integer line,
        @Nullable Cause cause,
        @Nullable String trace,
        @Nullable List<Figure> figures)
        implements ResultItem {
    /**
     * The smallest part of a formula that causes its failure.
     *
     * @param formula that part, as the spec spells it
     * @param start the first moment, in seconds, of the stretch in which it causes the failure
     * @param message what that part does there, and the values behind it
     */
    public record Cause(String formula, double start, double end, String message) {}

    /**
     * A figure of the whole run, such as a settling time.
     *
     * @param name as the spec spells it
     * @param doubt why the run does not determine it, so that it may be larger; null if it does
     */
    public record Figure(
            String name,
            double value,
            @Nullable String unit,
            @Nullable String doubt) {}

    /** A judgement without an explanation. */
    public ExpectationResult(
            String name,
            String formula,
            Verdict verdict,
            @Nullable Double robustness,
            @Nullable Double violationTime,
            @Nullable Double violationEnd,
            @Nullable String message,
            @Nullable Integer line) {
        this(name, formula, verdict, robustness, null, violationTime, violationEnd, message, line, null, null, null);
    }

    public ExpectationResult withUnitAndFigures(@Nullable String ofMargin, List<Figure> measured) {
        return new ExpectationResult(
                name,
                formula,
                verdict,
                robustness,
                ofMargin,
                violationTime,
                violationEnd,
                message,
                line,
                cause,
                trace,
                measured.isEmpty() ? null : measured);
    }

    /** The robustness with its unit. Empty if there is none, or an infinite one of what was not tested. */
    public Optional<String> marginText() {
        return Optional.ofNullable(robustness)
                .filter(margin -> verdict != Verdict.UNTESTED || Double.isFinite(margin))
                .map(margin -> Numbers.brief(margin) + (unit == null ? "" : " " + unit));
    }

    @Override
    public String measure() {
        return marginText().map(margin -> "robustness " + margin).orElse("");
    }

    @Override
    public Optional<Violation> violation() {
        return Optional.ofNullable(violationTime)
                .map(start -> new Violation(start, Objects.requireNonNullElse(violationEnd, start)));
    }

    /** The name, the verdict, the robustness and the message, then a line with the cause; for the terminal and CI. */
    public String sentence() {
        return '"' + name + "\" " + verdict.label()
                + (measure().isEmpty() ? "" : " (" + measure() + ")")
                + (message == null ? "" : ": " + message)
                + (cause == null ? "" : "\n" + subject(cause) + " " + cause.message());
    }

    private String subject(Cause part) {
        return part.formula().equals(formula) ? "it" : "'" + part.formula() + "'";
    }
}
