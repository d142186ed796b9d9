package org.tspec.expression.monitor;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;
import org.tspec.expression.SignedWindow;

/** Follows a formula that is false at time 0 down to the smallest part, and the first rows, that make it so. */
final class ViolationExplainer {
    private static final int MOST_VALUES = 3;

    private final Requirement requirement;
    private final Grid grid;
    private final Evaluator evaluator;
    private final ViolationLocator locator;

    /**
     * A part that has the wrong truth value in each of some rows.
     *
     * @param text its spelling, or else that of the nearest part around it
     * @param wanted the truth value that it should have had
     * @param once whether the right value in one of the rows would have been enough
     * @param remark what the message ends with; empty if nothing
     */
    private record WrongPart(Expr part, String text, boolean wanted, RowRange rows, boolean once, String remark) {
        WrongPart with(String other) {
            return new WrongPart(part, text, wanted, rows, once, other);
        }
    }

    ViolationExplainer(Requirement requirement, Evaluator evaluator) {
        this.requirement = requirement;
        this.evaluator = evaluator;
        grid = evaluator.grid();
        locator = new ViolationLocator(evaluator);
    }

    ExpectationResult.Cause cause() {
        var cause = new WrongPart(requirement.formula(), requirement.text(), true, new RowRange(0, 0), false, "");
        for (Optional<WrongPart> next = narrow(cause); next.isPresent(); next = narrow(cause)) {
            cause = next.get();
        }
        List<Expr.Measure> measures = cause.part().parts(Expr.Measure.class);
        String state = "is " + !cause.wanted();
        RowRange rows = cause.rows();
        if (rows.last() == 0 && !measures.isEmpty()) {
            Measurement measured = evaluator.measure(measures.getFirst());
            rows = new RowRange(measured.firstRow(), measured.lastRow());
            state += values(cause.part(), 0).map(values -> ": " + values).orElse("") + ", measured " + when(rows)
                    + (measured.doubt() == null ? "" : "; " + measured.doubt());
        } else {
            int row = decisiveRow(cause);
            String moment = rows.first() == rows.last() ? ": " : "; at " + time(row) + ", ";
            state += " " + when(rows)
                    + values(cause.part(), row).map(values -> moment + values).orElse("");
        }

        return new ExpectationResult.Cause(
                cause.text(), grid.secondsAt(rows.first()), grid.secondsAt(rows.last()), state + cause.remark());
    }

    private Optional<WrongPart> narrow(WrongPart whole) {
        boolean wanted = whole.wanted();
        return switch (whole.part()) {
            // The text of a negation cannot stand for its operand, which has the opposite value.
            case Expr.Not(var operand)
            when requirement.source().spelling(operand).isEmpty()
                    && requirement.source().spelling(whole.part()).isPresent() -> Optional.empty();
            case Expr.Not(var operand) -> Optional.of(part(whole, operand, !wanted, whole.rows(), whole.once()));
            case Expr.And _ -> wanted ? oneOf(whole) : allOf(whole);
            case Expr.Or _ -> wanted ? allOf(whole) : oneOf(whole);
            case Expr.Within(var quantifier, var window, var operand) ->
                within(whole, window, operand, wanted == (quantifier == Expr.Quantifier.SOME));
            case Expr.Reach reach -> wanted ? reach(whole, reach, false) : Optional.empty();
            case Expr.Unless unless when wanted -> reach(whole, unless.release(), true);
            case Expr.Guard guard -> Optional.of(restated(whole, guard.asDisjunction()));
            case Expr.Shorthand shorthand -> Optional.of(restated(whole, shorthand.definition()));
            case Expr.Choice choice -> branch(whole, choice);
            case Expr.Atom _, Expr.Matches _ -> Optional.empty();
        };
    }

    /** The branch that is taken in all the rows, if it says more than true or false. */
    private Optional<WrongPart> branch(WrongPart whole, Expr.Choice choice) {
        double[] condition = evaluator.values(choice.condition());
        double taken = condition[whole.rows().first()];
        return Optional.of(taken != 0 ? choice.whenTrue() : choice.whenFalse())
                .filter(branch -> !(branch instanceof Expr.Literal))
                .filter(_ ->
                        whole.rows().firstWhere(row -> condition[row] != taken).isEmpty())
                .map(branch -> part(whole, branch, whole.wanted(), whole.rows(), whole.once()));
    }

    /** One wrong operand was enough. If a single right row would have done, it must be wrong in all. */
    private Optional<WrongPart> oneOf(WrongPart whole) {
        return whole.part().operands().stream()
                .flatMap(operand -> whole
                        .rows()
                        .firstStretch(locator.rowsWhere(operand, !whole.wanted()))
                        .filter(rows -> whole.once()
                                ? rows.equals(whole.rows())
                                : rows.first() == whole.rows().first())
                        .map(rows -> part(whole, operand, whole.wanted(), rows, whole.once()))
                        .stream())
                .min(Comparator.comparingInt(this::firstViolation));
    }

    private int firstViolation(WrongPart whole) {
        Expr broken = whole.wanted() ? whole.part() : new Expr.Not(whole.part());
        return locator.firstViolation(broken, whole.rows().first())
                .map(RowRange::first)
                .orElse(Integer.MAX_VALUE);
    }

    /** Both operands are wrong. Of an implication the conclusion is the cause, and otherwise neither alone. */
    private Optional<WrongPart> allOf(WrongPart whole) {
        return whole.part() instanceof Expr.Or(Expr.Not premise, var conclusion)
                        && requirement.source().spelling(premise).isEmpty()
                ? Optional.of(part(whole, conclusion, true, whole.rows(), whole.once()))
                : Optional.empty();
    }

    /** With {@code once}, the operand is wrong in the whole window; without, somewhere in it. */
    private Optional<WrongPart> within(WrongPart whole, SignedWindow window, Expr operand, boolean once) {
        BitSet wrong = locator.rowsWhere(operand, !whole.wanted());
        if (whole.once() && !once) {
            // As in "eventually always": what took its last chance is the cause, from where that began.
            int earliest = RowRange.of(window, whole.rows().first(), grid).first();
            return RowRange.of(window, whole.rows().last(), grid)
                    .firstStretch(wrong)
                    .map(rows ->
                            new RowRange(Math.max(earliest, wrong.previousClearBit(rows.first()) + 1), rows.last()))
                    .map(rows -> part(whole, operand, whole.wanted(), rows, false));
        }
        return RowRange.of(window, whole.rows().first(), grid)
                .firstStretch(wrong)
                .map(rows -> part(whole, operand, whole.wanted(), rows, once));
    }

    /**
     * Either the left side was false while there was still time, or the right side never came.
     *
     * @param weak whether the right side need not come
     */
    private Optional<WrongPart> reach(WrongPart whole, Expr.Reach reach, boolean weak) {
        // Of several chances, the last is the one that the system had the most time for.
        int row = whole.once() ? whole.rows().last() : whole.rows().first();
        RowRange window = RowRange.of(reach.window(), row, grid);
        boolean came =
                window.firstStretch(locator.rowsWhere(reach.right(), true)).isPresent();
        boolean behind = reach.window().fromNanos() < 0;
        String right = requirement
                .source()
                .spelling(reach.right())
                .map(text -> "'" + text + "'")
                .orElse("the right side");
        String never =
                behind ? "; 'since' needs it at one of these samples" : "; so the right side of 'until' never came";
        String remark = behind
                ? "; that is after " + right + " last held"
                : came || weak ? "; " + right + " had not come by then" : "; " + right + " never came";
        var judged = new WrongPart(reach, whole.text(), true, new RowRange(row, row), false, "");
        return locator.violationOfLeft(reach, row)
                .or(() -> weak
                        ? locator.firstViolation(new Expr.Unless(reach.left(), reach.right()), row)
                        : Optional.empty())
                .map(rows -> part(whole, reach.left(), true, rows, false).with(remark))
                .or(() -> within(judged, reach.window(), reach.right(), true).map(found -> found.with(never)));
    }

    private WrongPart part(WrongPart around, Expr part, boolean wanted, RowRange rows, boolean once) {
        return new WrongPart(
                part, requirement.source().spelling(part).orElse(around.text()), wanted, rows, once, around.remark());
    }

    private WrongPart restated(WrongPart whole, Expr equivalent) {
        return new WrongPart(equivalent, whole.text(), whole.wanted(), whole.rows(), whole.once(), whole.remark());
    }

    /** Where it came closest if once would have been enough, and otherwise where it was worst. */
    private int decisiveRow(WrongPart whole) {
        double[] margins =
                StlEvaluator.robustness(evaluator).values(whole.part().withMargin());
        double sign = whole.wanted() == whole.once() ? 1 : -1;
        int best = whole.rows().first();
        for (int row = best; row <= whole.rows().last(); row++) {
            best = sign * margins[row] > sign * margins[best] ? row : best;
        }
        return best;
    }

    private Optional<String> values(Expr part, int row) {
        if (part instanceof Expr.Matches matches) {
            var band = new ToleranceBand(matches, evaluator, 0);
            double lower = band.lower()[row];
            double upper = band.upper()[row];
            return Optional.of(matches.name() + " is " + format(evaluator.values(matches.actual())[row])
                    + (lower == upper
                            ? " and the baseline " + format(lower)
                            : " and the band [" + format(lower) + ", " + format(upper) + "]"));
        }
        Expr plain = part.withMargin();
        return valuesOf(plain instanceof Expr.Comparison ? plain.operands() : List.of(), row)
                .or(() -> plain instanceof Expr.Signal || plain.isTemporal()
                        ? Optional.empty()
                        : valuesOf(List.copyOf(plain.parts(Expr.Signal.class)), row));
    }

    private Optional<String> valuesOf(List<Expr> terms, int row) {
        FormulaSource source = requirement.source();
        return terms.stream()
                .filter(term -> !(term instanceof Expr.Literal))
                .flatMap(term -> source
                        .spelling(term)
                        .map(text -> text + " is "
                                + source.quantity(term).format(evaluator.values(term)[row]))
                        .stream())
                .distinct()
                .limit(MOST_VALUES)
                .reduce((left, right) -> left + " and " + right);
    }

    private static String format(double value) {
        return Numbers.exact(Numbers.rounded(value, 7));
    }

    private String when(RowRange rows) {
        return rows.first() == rows.last()
                ? "at " + time(rows.first())
                : "from " + time(rows.first()) + " to " + time(rows.last());
    }

    private String time(int row) {
        return Times.format(grid.nanosAt(row));
    }
}
