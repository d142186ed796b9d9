package org.tspec.game;

import java.util.Arrays;
import java.util.List;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.expression.MathFunction;

/** Builds what a spec would spell, for games and plays that tests write without the language. */
final class Formulas {
    static final Expr TIME = new Expr.Time();

    private Formulas() {}

    static Expr number(double value) {
        return new Expr.Literal(value);
    }

    static Expr variable(String name) {
        return new Expr.Signal(GameSignals.variable(name));
    }

    static Expr plus(Expr left, Expr right) {
        return new Expr.Arithmetic(ArithmeticOperator.ADD, left, right, false);
    }

    static Expr minus(Expr left, Expr right) {
        return new Expr.Arithmetic(ArithmeticOperator.SUBTRACT, left, right, false);
    }

    static Expr divided(Expr left, Expr right) {
        return new Expr.Arithmetic(ArithmeticOperator.DIVIDE, left, right, false);
    }

    static Expr floor(Expr value) {
        return new Expr.Call(MathFunction.FLOOR, List.of(value));
    }

    static Expr choice(Expr condition, double then, double otherwise) {
        return new Expr.Choice(condition, number(then), number(otherwise));
    }

    /** 0 at first, and 1 more from each of the times on, in seconds. */
    static Expr steps(double... times) {
        return Arrays.stream(times)
                .mapToObj(time ->
                        choice(new Expr.Comparison(ComparisonOperator.GREATER_OR_EQUAL, TIME, number(time)), 1, 0))
                .reduce(number(0), Formulas::plus);
    }

    static Expr pulse(double from, double to) {
        return minus(steps(from), steps(to));
    }

    static Clause is(String variable, int value) {
        return compare(variable, ComparisonOperator.EQUAL, "==", value);
    }

    static Clause compare(String variable, ComparisonOperator operator, String symbol, int value) {
        return new Clause(
                variable + " " + symbol + " " + value,
                new Expr.Comparison(operator, variable(variable), number(value)));
    }
}
