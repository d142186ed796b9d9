package org.tspec.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

class EvaluatorTest {
    private static final Grid TENTHS = Grid.covering(1_000_000_000, StepSize.ofNanos(100_000_000));

    private static Expr number(double value) {
        return new Expr.Literal(value);
    }

    private static double[] call(MathFunction function, Expr... arguments) {
        return Evaluator.over(TENTHS).values(new Expr.Call(function, List.of(arguments)));
    }

    @Test
    void signalsSwitchExactlyAtTheirTimes() {
        assertThat(call(MathFunction.STEP, number(0.3))).containsExactly(0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
        assertThat(call(MathFunction.STEP, number(0.31))).containsExactly(0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1);
        assertThat(call(MathFunction.PULSE, number(0.3), number(0.6))).containsExactly(0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0);
        assertThat(call(MathFunction.RAMP, number(0.2), number(0.6)))
                .containsExactly(0, 0, 0, 0.25, 0.5, 0.75, 1, 1, 1, 1, 1);
        assertThat(call(MathFunction.RAMP, number(0.9), number(0.9))).containsExactly(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1);
    }

    @Test
    void delayShiftsByWholeSamplesWithZerosInFront() {
        assertThat(call(MathFunction.DELAY, number(7), number(0.28))).containsExactly(0, 0, 0, 7, 7, 7, 7, 7, 7, 7, 7);
        assertThat(call(MathFunction.DELAY, new Expr.Time(), number(0.8)))
                .containsExactly(0, 0, 0, 0, 0, 0, 0, 0, 0, 0.1, 0.2);
    }

    @Test
    void arithmeticOnTimesAgreesWithWholeMilliseconds() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 20_000; trial++) {
            long first = random.nextLong(10_000_000);
            long second = random.nextLong(1, 100_000);
            long factor = random.nextLong(1, 100);
            assertThat(ArithmeticOperator.ADD.applyToTimes(seconds(first), seconds(second), 1e9))
                    .isEqualTo(seconds(first + second));
            assertThat(ArithmeticOperator.SUBTRACT.applyToTimes(seconds(first), seconds(second), 1e9))
                    .isEqualTo(seconds(first - second));
            assertThat(ArithmeticOperator.REMAINDER.applyToTimes(seconds(first), seconds(second), 1e9))
                    .isEqualTo(seconds(first % second));
            assertThat(ArithmeticOperator.MULTIPLY.applyToTimes(factor, seconds(second), 1e9))
                    .isEqualTo(seconds(factor * second));
        }
    }

    private static double seconds(long milliseconds) {
        return Double.parseDouble(milliseconds + "e-3");
    }

    /** Sums, multiples and delays take quick ways, on which arrays are used again. */
    @Test
    void wholeColumnsHaveTheBitsOfTheDefinitions() {
        var random = new SplittableRandom(1);
        double[] signal = random.doubles(TENTHS.rows(), -1, 1).toArray();
        double[] lent = signal.clone();
        double[] factor = {0.3};
        var evaluator = new Evaluator(TENTHS, variable -> variable instanceof Expr.Channel ? lent : factor);
        for (int round = 0; round < 500; round++) {
            Expr clause = clause(random, 4);
            double[] expected = new double[TENTHS.rows()];
            Arrays.setAll(expected, row -> byDefinition(clause, signal, row));
            assertThat(evaluator.values(clause)).as("%s", clause).isEqualTo(expected);
        }
        assertThat(lent).isEqualTo(signal);
        assertThat(factor).containsExactly(0.3);
    }

    private static Expr clause(RandomGenerator random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 0, 6)) {
            case 0, 1 ->
                new Expr.Arithmetic(
                        ArithmeticOperator.values()[random.nextInt(4)],
                        clause(random, depth - 1),
                        clause(random, depth - 1),
                        false);
            case 2 ->
                new Expr.Call(
                        MathFunction.DELAY, List.of(clause(random, depth - 1), number(random.nextDouble(-0.2, 1.3))));
            case 3 -> new Expr.Channel("a", "y");
            case 4 -> new Expr.Signal("k");
            default -> number(random.nextInt(-1, 3));
        };
    }

    private static double byDefinition(Expr clause, double[] signal, int row) {
        if (clause instanceof Expr.Arithmetic(var operator, var left, var right, var _)) {
            double first = byDefinition(left, signal, row);
            double second = byDefinition(right, signal, row);
            return switch (operator) {
                case ADD -> first + second;
                case SUBTRACT -> first - second;
                case MULTIPLY -> first * second;
                case DIVIDE -> first / second;
                case REMAINDER -> throw new AssertionError(clause);
            };
        }
        if (clause instanceof Expr.Call(var _, var arguments)) {
            double seconds = byDefinition(arguments.getLast(), signal, row);
            int earlier = row - (int) Math.round(10 * seconds);
            return seconds < 0 ? Double.NaN : earlier < 0 ? 0 : byDefinition(arguments.getFirst(), signal, earlier);
        }
        return clause instanceof Expr.Literal(double value)
                ? value
                : clause instanceof Expr.Channel ? signal[row] : 0.3;
    }

    @Test
    void aSmallMultipleOfATimeIsNotRoundedAway() {
        assertThat(ArithmeticOperator.MULTIPLY.applyToTimes(1e-12, 3, 1e9)).isEqualTo(1e-12 * 3);
    }

    @Test
    void theRemainderHasTheSignOfTheDivisor() {
        assertThat(ArithmeticOperator.REMAINDER.applyAsDouble(-1, 3)).isEqualTo(2);
        assertThat(ArithmeticOperator.REMAINDER.applyAsDouble(7, 3)).isEqualTo(1);
    }

    @Test
    void onlyWhatCannotMatterHidesANaN() {
        Expr undefined = new Expr.Comparison(ComparisonOperator.LESS, number(Double.NaN), number(1));
        assertThat(Evaluator.constant(new Expr.Not(undefined))).isNaN();
        assertThat(Evaluator.constant(new Expr.Or(number(0), undefined))).isNaN();
        assertThat(Evaluator.constant(new Expr.And(number(1), undefined))).isNaN();
        assertThat(Evaluator.constant(new Expr.Or(number(1), undefined))).isEqualTo(1);
        assertThat(Evaluator.constant(new Expr.Choice(undefined, number(1), number(1))))
                .isNaN();
        assertThat(Evaluator.constant(new Expr.Choice(number(1), number(5), undefined)))
                .isEqualTo(5);
    }
}
