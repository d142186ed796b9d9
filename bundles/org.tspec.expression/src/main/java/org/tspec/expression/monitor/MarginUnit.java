package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** Finds the unit of a formula's margin: that of the comparison which it comes from. */
public final class MarginUnit {
    private MarginUnit() {}

    /** Empty if the margin is infinite, or the unit unknown. */
    public static Optional<String> of(Requirement requirement, Trace trace, double margin) {
        Function<Expr, String> unit = part -> requirement
                .source()
                .quantity(part instanceof Expr.Matches matches ? matches.actual() : part)
                .unit();
        List<Expr> comparisons = comparisons(requirement.formula()).toList();
        boolean alike = comparisons.stream().map(unit).distinct().count() == 1;
        StlEvaluator robustness = StlEvaluator.robustness(Evaluator.over(trace));
        return comparisons.stream()
                .filter(_ -> Double.isFinite(margin))
                .filter(part -> alike
                        || Arrays.stream(robustness.values(part)).anyMatch(own -> Math.abs(own) == Math.abs(margin)))
                .findFirst()
                .map(unit)
                .filter(found -> !found.isEmpty());
    }

    /** Those that have a margin, from right to left, as a response is likelier to decide than its trigger. */
    private static Stream<Expr> comparisons(Expr formula) {
        return switch (formula) {
            case Expr.Comparison _, Expr.Matches _ -> Stream.of(formula);
            case Expr.Choice(var _, var whenTrue, var whenFalse) ->
                Stream.of(whenFalse, whenTrue).flatMap(MarginUnit::comparisons);
            case Expr.Call(var function, var arguments)
            when StlEvaluator.passesMarginOn(function) -> comparisons(arguments.getFirst());
            case Expr.Atom _ -> Stream.empty();
            case Expr.Not _, Expr.And _, Expr.Or _, Expr.TemporalFormula _ ->
                formula.operands().reversed().stream().flatMap(MarginUnit::comparisons);
        };
    }
}
