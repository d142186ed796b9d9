package org.tspec.assess;

import java.util.OptionalInt;
import org.tspec.assess.internal.Scrutiny;
import org.tspec.assess.internal.Semantics;
import org.tspec.assess.internal.Semantics.Rows;
import org.tspec.core.expression.Expr;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;

/**
 * Judges a requirement on a trace, in time linear in the trace.
 *
 * <p>The verdict follows the Boolean meaning, and is never a false pass: a NaN fails, and an answer that depends on
 * rows after the end, or on a trigger that never fired, is untested. The robustness is that of the rows there are.
 */
public final class Monitor {
    private Monitor() {}

    public static ExpectationResult judge(Requirement requirement, Trace trace) {
        Grid grid = trace.grid();
        Expr formula = requirement.formula();
        var scrutiny = new Scrutiny(trace, formula);
        OptionalInt undefined = scrutiny.firstUndefinedRow();
        if (undefined.isPresent()) {
            return failed(
                    requirement,
                    Double.NEGATIVE_INFINITY,
                    grid,
                    new Rows(undefined.getAsInt(), undefined.getAsInt()),
                    "a value is NaN at ");
        }
        double robustness = new Semantics(trace, Semantics.Reading.ROBUSTNESS).values(formula)[0] + 0.0;
        var truth = new Semantics(trace, Semantics.Reading.TRUTH);
        double holds = truth.values(formula)[0];
        if (holds < 0) {
            return truth.firstViolation(formula, 0)
                    .map(rows -> failed(requirement, robustness, grid, rows, "violated at "))
                    .orElseGet(
                            () -> requirement.judged(Verdict.FAILED, robustness, "not met at any time of its window"));
        }
        String doubt = scrutiny.vacuity().orElse(holds > 0 ? null : scrutiny.uncertainty());
        return requirement.judged(doubt == null ? Verdict.PASSED : Verdict.UNTESTED, robustness, doubt);
    }

    private static ExpectationResult failed(
            Requirement requirement, double robustness, Grid grid, Rows rows, String cause) {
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
