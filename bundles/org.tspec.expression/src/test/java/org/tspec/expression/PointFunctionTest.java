package org.tspec.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/** A point function gives what the evaluator gives at each row. */
class PointFunctionTest {
    private static final double[] VALUES = {0, 1, -2.5, 3, Double.NaN, 0.5, 7};

    private static Expr number(SplittableRandom random, int depth) {
        Supplier<Expr> operand = () -> number(random, depth - 1);
        Supplier<Expr> time = () -> new Expr.Literal(random.nextInt(12) / 2.0);
        return switch (random.nextInt(depth == 0 ? 3 : 9)) {
            case 0 -> new Expr.Literal(VALUES[random.nextInt(VALUES.length)]);
            case 1 -> new Expr.Signal("x");
            case 2 -> new Expr.Time();
            case 3, 4 ->
                new Expr.Arithmetic(
                        ArithmeticOperator.values()[random.nextInt(5)],
                        operand.get(),
                        operand.get(),
                        random.nextBoolean());
            case 5 ->
                new Expr.Call(
                        random.nextBoolean() ? MathFunction.MAX : MathFunction.MIN,
                        List.of(operand.get(), operand.get()));
            case 6 ->
                new Expr.Call(
                        random.nextBoolean() ? MathFunction.RAMP : MathFunction.PULSE, List.of(time.get(), time.get()));
            default -> new Expr.Choice(condition(random, depth - 1), operand.get(), operand.get());
        };
    }

    private static Expr condition(SplittableRandom random, int depth) {
        return switch (random.nextInt(depth == 0 ? 1 : 4)) {
            case 0 ->
                new Expr.Comparison(
                        ComparisonOperator.values()[random.nextInt(6)], number(random, depth), number(random, depth));
            case 1 -> new Expr.Not(condition(random, depth - 1));
            case 2 -> new Expr.And(condition(random, depth - 1), condition(random, depth - 1));
            default -> new Expr.Or(condition(random, depth - 1), condition(random, depth - 1));
        };
    }

    @Test
    void agreesWithTheEvaluator() {
        var trace = new Trace(new Grid(StepSize.of(1), VALUES.length), Map.of("x", VALUES));
        var random = new SplittableRandom(1);
        for (int round = 0; round < 3000; round++) {
            Expr expression = number(random, 4);
            PointFunction function = PointFunction.of(expression, leaf -> leaf instanceof Expr.Time ? 1 : 0);
            assertThat(IntStream.range(0, VALUES.length)
                            .mapToDouble(row -> function.at(new double[] {VALUES[row], row}))
                            .toArray())
                    .as("%s", expression)
                    .isEqualTo(Evaluator.over(trace).values(expression));
        }
    }
}
