package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/**
 * Judges a requirement on a trace, in time linear in the trace.
 *
 * <p>The verdict follows the Boolean meaning, and is never a false pass: a NaN or an infinite signal fails. An
 * answer that depends on rows after the end, or that lacks a {@link Precondition}, is untested; but see {@link EndOfRunRule}.
 * The robustness is that of the rows there are.
 */
public final class Monitor {
    private Monitor() {}

    public static ExpectationResult judge(Requirement requirement, Trace trace) {
        return judge(requirement, trace, Evaluator.over(trace), null);
    }

    /**
     * With a {@code gap}, a NaN is no fault but a value that a log lacks. What depends on one is untested, with this text.
     */
    static ExpectationResult judge(Requirement requirement, Trace trace, Evaluator evaluator, @Nullable String gap) {
        Grid grid = trace.grid();
        Expr formula = requirement.formula();
        var validity = new VerdictValidityCheck(evaluator, formula);
        OptionalInt undefined = validity.firstUndefinedRow();
        if (undefined.isPresent() && gap == null) {
            int row = undefined.getAsInt();
            boolean infinite = formula.parts(Expr.Signal.class).stream()
                    .anyMatch(signal -> Double.isInfinite(trace.column(signal.name())[row]));
            // The state of a sequence's wait says which wait it is. The first that is NaN is nested deepest.
            String place = formula.parts(Expr.Signal.class).reversed().stream()
                    .filter(signal -> Double.isNaN(trace.column(signal.name())[row]))
                    .flatMap(signal -> requirement.source().whyNever(signal).stream())
                    .findFirst()
                    .map(why -> why.replaceFirst(";.*", "") + ": ")
                    .orElse("");
            return failed(
                    requirement,
                    Double.NEGATIVE_INFINITY,
                    grid,
                    new RowRange(row, row),
                    place + (infinite ? "a signal is infinite at " : "a value is NaN at "));
        }
        double robustness = StlEvaluator.robustness(evaluator).values(formula)[0] + 0.0;
        StlEvaluator truth = StlEvaluator.truth(evaluator);
        double holds = truth.values(formula)[0];
        if (holds < 0) {
            return new ViolationLocator(evaluator)
                    .firstViolation(formula, 0)
                    .map(rows -> failed(requirement, robustness, grid, rows, "violated at "))
                    .orElseGet(
                            () -> requirement.judged(Verdict.FAILED, robustness, "not met at any time of its window"));
        }
        boolean cutOff = holds == 0
                && EndOfRunRule.alternative(formula)
                        .filter(relaxed -> truth.values(relaxed)[0] > 0)
                        .isPresent();
        if (gap != null && holds == 0 && !cutOff) {
            return requirement.unjudged(Verdict.UNTESTED, gap);
        }
        String doubt = validity.vacuity()
                .or(() -> Precondition.of(formula, grid).stream()
                        .filter(precondition -> !precondition.isMet(trace))
                        .findFirst()
                        .map(unmet -> explain(unmet, requirement, truth)))
                .orElse(holds > 0 || cutOff ? null : validity.uncertainty());
        return doubt != null
                ? requirement.judged(Verdict.UNTESTED, robustness, doubt)
                : requirement.judged(Verdict.PASSED, robustness, cutOff ? EndOfRunRule.note(formula, evaluator) : null);
    }

    private static String explain(Precondition unmet, Requirement requirement, StlEvaluator truth) {
        return switch (unmet) {
            case Precondition.Trigger trigger
            when requirement.source().whyNever(trigger.condition()).isPresent() ->
                requirement.source().whyNever(trigger.condition()).orElseThrow();
            case Precondition.Trigger(var _, var condition, boolean withConclusion) -> {
                boolean heldElsewhere = Arrays.stream(truth.values(condition)).anyMatch(holds -> holds > 0);
                String subject = quoted(condition, requirement).orElse("the condition of an implication");
                if (heldElsewhere && withConclusion) {
                    yield subject + " never held together with its conclusion at a sample at which it counts,"
                            + " so the implication is met only where its condition is false";
                }
                yield subject + " never held"
                        + (heldElsewhere ? " at a sample at which it counts" : "")
                        + "; drive the system so that it does";
            }
            case Precondition.Persistence(var _, var condition, long fromNanos) ->
                quoted(condition, requirement).orElse("the condition of 'always'")
                        + " holds at the end of the run, but too briefly to show that it stays: it must hold from "
                        + Times.format(fromNanos) + " on; lengthen the run if the system is still settling";
        };
    }

    private static Optional<String> quoted(Expr condition, Requirement requirement) {
        return requirement
                .source()
                .spelling(condition)
                .or(() -> condition instanceof Expr.Not(var operand)
                        ? requirement.source().spelling(operand).map(text -> "not (" + text + ")")
                        : Optional.empty())
                .map(text -> "the condition '" + text + "'");
    }

    private static ExpectationResult failed(
            Requirement requirement, double robustness, Grid grid, RowRange rows, String cause) {
        return new ExpectationResult(
                requirement.name(),
                requirement.text(),
                Verdict.FAILED,
                robustness,
                grid.secondsAt(rows.first()),
                grid.secondsAt(rows.last()),
                cause + Times.format(grid.nanosAt(rows.first())),
                requirement.line());
    }
}
