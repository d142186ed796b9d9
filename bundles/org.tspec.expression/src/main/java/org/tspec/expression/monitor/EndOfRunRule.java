package org.tspec.expression.monitor;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.tspec.core.trace.Times;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/**
 * Decides a requirement whose last triggers the end of the run cuts off. It has passed if some trigger was fully judged,
 * and those that were cut off show no violation and await no response.
 */
public final class EndOfRunRule {
    private EndOfRunRule() {}

    /** A formula that is true where the given one is, and where this rule passes it; the same object if the rule cannot apply. */
    private static Expr relaxed(Expr formula) {
        return switch (formula) {
            case Expr.And(var left, var right) -> joined(formula, left, right, Expr.And::new);
            case Expr.Or(var left, var right) -> joined(formula, left, right, Expr.Or::new);
            case Expr.Guard(var trigger, var response) -> {
                Expr relaxed = relaxed(response);
                yield isSame(relaxed, response) ? formula : new Expr.Guard(trigger, relaxed);
            }
            case Expr.Whenever _, Expr.Always _ -> {
                var within = (Expr.Within) ((Expr.Shorthand) formula).definition();
                List<VacuityAnalysis.Implication> implications = VacuityAnalysis.implications(within.operand());
                yield implications.isEmpty() || !within.operand().isTemporal()
                        ? formula
                        : new Expr.Or(formula, passedSoFar(within, implications));
            }
            case Expr.Atom _, Expr.Not _, Expr.Choice _, Expr.Within _, Expr.Reach _, Expr.Matches _ -> formula;
            case Expr.Eventually _, Expr.Until _, Expr.Unless _ -> formula;
        };
    }

    private static Expr joined(Expr whole, Expr left, Expr right, BinaryOperator<Expr> join) {
        Expr first = relaxed(left);
        Expr second = relaxed(right);
        return isSame(first, left) && isSame(second, right) ? whole : join.apply(first, second);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing whole trees at each level would take quadratic time.
    private static boolean isSame(Expr one, Expr other) {
        return one == other;
    }

    private static Expr passedSoFar(Expr.Within within, List<VacuityAnalysis.Implication> implications) {
        Expr judged = relaxed(within.operand());
        Expr soFar = new Expr.Within(within.quantifier(), within.window(), FormulaRewriter.truncated(within.operand()));
        return implications.stream()
                .<Expr>map(implication -> new Expr.Within(
                        Expr.Quantifier.SOME, within.window(), new Expr.And(implication.fires(), judged)))
                .reduce(soFar, Expr.And::new);
    }

    /** The formula of the rule, if it differs from the given one. */
    public static Optional<Expr> alternative(Expr formula) {
        return Optional.of(relaxed(formula)).filter(relaxed -> !isSame(relaxed, formula));
    }

    /** Says how many triggers were cut off, for a formula that has passed by this rule alone. */
    static String note(Expr formula, Evaluator evaluator) {
        var cut = new BitSet();
        collect(formula, 0, evaluator, cut);
        int count = cut.cardinality();
        return (count == 1 ? "1 trigger was" : count + " triggers were") + " cut off by the end of the run"
                + (count == 1 ? ", at " : ", from ")
                + Times.format(evaluator.grid().nanosAt(Math.max(0, cut.nextSetBit(0))))
                + (count == 1 ? "" : " on") + ", with no violation so far";
    }

    /** Marks the rows without an answer, under the outermost operators that have none at {@code row}. */
    private static void collect(Expr formula, int row, Evaluator evaluator, BitSet cut) {
        StlEvaluator truth = StlEvaluator.truth(evaluator);
        if (!formula.isTemporal() || truth.values(formula)[row] != 0) {
            return;
        }
        if (formula instanceof Expr.Shorthand shorthand
                && shorthand.definition() instanceof Expr.Within(var _, var window, var operand)) {
            double[] holds = truth.values(operand);
            RowRange rows = RowRange.of(window, row, evaluator.grid());
            IntStream.rangeClosed(rows.first(), rows.last())
                    .filter(each -> holds[each] == 0)
                    .forEach(cut::set);
        } else {
            formula.operands().forEach(operand -> collect(operand, row, evaluator, cut));
        }
    }
}
