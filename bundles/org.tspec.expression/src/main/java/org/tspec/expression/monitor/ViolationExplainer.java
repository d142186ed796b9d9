package org.tspec.expression.monitor;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;
import org.tspec.expression.monitor.StlEvaluator.Rows;

/** Follows a formula that is false at time 0 down to the smallest part, and the first rows, that make it so. */
public final class ViolationExplainer {
    private final Requirement requirement;
    private final Trace trace;
    private final Evaluator evaluator;
    private final StlEvaluator truth;
    private final StlEvaluator robustness;

    /**
     * A part that has the wrong truth value in each of some rows.
     *
     * @param text its spelling, or else that of the nearest part around it
     * @param wanted the truth value that it should have had
     * @param once whether the right value in one of the rows would have been enough
     */
    private record Suspect(Expr part, String text, boolean wanted, Rows rows, boolean once) {}

    public ViolationExplainer(Requirement requirement, Trace trace) {
        this.requirement = requirement;
        this.trace = trace;
        evaluator = Evaluator.over(trace);
        truth = new StlEvaluator(trace, StlEvaluator.Reading.TRUTH);
        robustness = new StlEvaluator(trace, StlEvaluator.Reading.ROBUSTNESS);
    }

    public ExpectationResult.Cause cause() {
        var culprit = new Suspect(requirement.formula(), requirement.text(), true, new Rows(0, 0), false);
        for (Optional<Suspect> next = narrow(culprit); next.isPresent(); next = narrow(culprit)) {
            culprit = next.get();
        }
        List<Expr.Measure> measures = VerdictValidityCheck.parts(culprit.part(), Expr.Measure.class);
        String state = "is " + !culprit.wanted();
        Rows rows = culprit.rows();
        if (rows.last() == 0 && !measures.isEmpty()) {
            Measurement measured = evaluator.measure(measures.getFirst());
            rows = new Rows(measured.firstRow(), measured.lastRow());
            state += values(culprit.part(), 0).map(values -> ": " + values).orElse("") + ", measured " + when(rows)
                    + (measured.doubt() == null ? "" : "; " + measured.doubt());
        } else {
            int row = tellingRow(culprit);
            String moment = rows.first() == rows.last() ? ": " : "; at " + time(row) + ", ";
            state += " " + when(rows)
                    + values(culprit.part(), row).map(values -> moment + values).orElse("");
        }
        Grid grid = trace.grid();
        return new ExpectationResult.Cause(
                culprit.text(), grid.secondsAt(rows.first()), grid.secondsAt(rows.last()), state);
    }

    private Optional<Suspect> narrow(Suspect suspect) {
        boolean wanted = suspect.wanted();
        return switch (suspect.part()) {
            // The text of a negation cannot stand for its operand, which has the opposite value.
            case Expr.Not(var operand)
            when requirement.spelling().apply(operand).isEmpty()
                    && requirement.spelling().apply(suspect.part()).isPresent() -> Optional.empty();
            case Expr.Not(var operand) -> Optional.of(part(suspect, operand, !wanted, suspect.rows(), suspect.once()));
            case Expr.And _ -> wanted ? oneOf(suspect) : allOf(suspect);
            case Expr.Or _ -> wanted ? allOf(suspect) : oneOf(suspect);
            case Expr.Always(var window, var operand) -> within(suspect, window, operand, !wanted);
            case Expr.Eventually(var window, var operand) -> within(suspect, window, operand, wanted);
            case Expr.Whenever whenever ->
                Optional.of(part(suspect, StlEvaluator.asAlways(whenever), wanted, suspect.rows(), suspect.once()));
            case Expr.Until until when wanted -> until(suspect, until);
            default -> Optional.empty();
        };
    }

    /** One wrong operand was enough. If a single right row would have done, it must be wrong in all. */
    private Optional<Suspect> oneOf(Suspect suspect) {
        return suspect.part().operands().stream()
                .flatMap(operand -> suspect
                        .rows()
                        .firstStretch(wrong(operand, suspect.wanted()))
                        .filter(rows -> suspect.once()
                                ? rows.equals(suspect.rows())
                                : rows.first() == suspect.rows().first())
                        .map(rows -> part(suspect, operand, suspect.wanted(), rows, suspect.once()))
                        .stream())
                .min(Comparator.comparingInt(this::firstViolation));
    }

    private int firstViolation(Suspect suspect) {
        Expr broken = suspect.wanted() ? suspect.part() : new Expr.Not(suspect.part());
        return truth.firstViolation(broken, suspect.rows().first())
                .map(Rows::first)
                .orElse(Integer.MAX_VALUE);
    }

    /** Both operands are wrong. Of an implication the conclusion is to blame, and otherwise neither alone. */
    private Optional<Suspect> allOf(Suspect suspect) {
        return suspect.part() instanceof Expr.Or(Expr.Not premise, var conclusion)
                        && requirement.spelling().apply(premise).isEmpty()
                ? Optional.of(part(suspect, conclusion, true, suspect.rows(), suspect.once()))
                : Optional.empty();
    }

    /** With {@code once}, the operand is wrong in the whole window; without, somewhere in it. */
    private Optional<Suspect> within(Suspect suspect, TimeWindow window, Expr operand, boolean once) {
        if (suspect.once() && !once) {
            return Optional.empty(); // As in "eventually always": no single stretch is to blame.
        }
        return truth.within(window, suspect.rows().first())
                .firstStretch(wrong(operand, suspect.wanted()))
                .map(rows -> part(suspect, operand, suspect.wanted(), rows, once));
    }

    /** Either the left side gave way while there was still time, or the right side never came. */
    private Optional<Suspect> until(Suspect suspect, Expr.Until until) {
        if (suspect.once()) {
            return Optional.empty();
        }
        return truth.givesWay(until, suspect.rows().first())
                .map(rows -> part(suspect, until.left(), true, rows, false))
                .or(() -> within(suspect, until.window(), until.right(), true));
    }

    private IntPredicate wrong(Expr part, boolean wanted) {
        double[] holds = truth.values(part);
        return row -> wanted ? holds[row] < 0 : holds[row] > 0;
    }

    private Suspect part(Suspect around, Expr part, boolean wanted, Rows rows, boolean once) {
        return new Suspect(part, requirement.spelling().apply(part).orElse(around.text()), wanted, rows, once);
    }

    /** Where it came closest if once would have been enough, and otherwise where it was worst. */
    private int tellingRow(Suspect suspect) {
        double[] margins = robustness.values(suspect.part());
        double sign = suspect.wanted() == suspect.once() ? 1 : -1;
        int best = suspect.rows().first();
        for (int row = best; row <= suspect.rows().last(); row++) {
            best = sign * margins[row] > sign * margins[best] ? row : best;
        }
        return best;
    }

    private Optional<String> values(Expr part, int row) {
        if (part instanceof Expr.Matches matches) {
            var band = new ToleranceBand(matches, trace, 0);
            double lower = band.lower()[row];
            double upper = band.upper()[row];
            return Optional.of(matches.name() + " is " + spell(evaluator.values(matches.actual())[row])
                    + (lower == upper
                            ? " and the baseline " + spell(lower)
                            : " and the band [" + spell(lower) + ", " + spell(upper) + "]"));
        }
        return Optional.of(part).filter(Expr.Comparison.class::isInstance).stream()
                .flatMap(comparison -> comparison.operands().stream())
                .filter(side -> !(side instanceof Expr.Literal))
                .flatMap(side -> requirement
                        .spelling()
                        .apply(side)
                        .map(text -> text + " is " + spell(evaluator.values(side)[row]) + unit(side))
                        .stream())
                .reduce((left, right) -> left + " and " + right);
    }

    private static String unit(Expr side) {
        if (!(side instanceof Expr.Measure measure)) {
            return "";
        }
        return switch (measure.metric()) {
            case OVERSHOOT -> " %";
            case SETTLING_TIME, RISE_TIME -> " s";
            case STEADY_STATE_ERROR, RMS -> "";
        };
    }

    private static String spell(double value) {
        return Numbers.exact(Numbers.rounded(value, 7));
    }

    private String when(Rows rows) {
        return rows.first() == rows.last()
                ? "at " + time(rows.first())
                : "from " + time(rows.first()) + " to " + time(rows.last());
    }

    private String time(int row) {
        return Times.format(trace.grid().nanosAt(row));
    }
}
