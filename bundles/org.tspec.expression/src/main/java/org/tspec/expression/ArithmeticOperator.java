package org.tspec.expression;

import java.util.function.DoubleBinaryOperator;
import org.tspec.core.trace.Times;

/** The operators that make a number of two numbers. */
public enum ArithmeticOperator implements DoubleBinaryOperator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** The remainder has the sign of the divisor, so that a periodic signal stays periodic before its start. */
    REMAINDER;

    /** The rounding of two operands and of one operation stays below this many units in the last place. */
    private static final int ROUNDING_ULPS = 4;

    @Override
    public double applyAsDouble(double left, double right) {
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> {
                double remainder = left % right;
                yield remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
            }
        };
    }

    /**
     * As {@link #applyAsDouble}, row by row. An operand of one value stands for all rows, and the result may be an
     * operand. A search spends most of its own time on sums, multiples and means, so they get loops that vectorise.
     */
    void applyToColumns(double[] left, double[] right, double[] result) {
        if (this == ADD && left.length == right.length) {
            for (int row = 0; row < result.length; row++) {
                result[row] = left[row] + right[row];
            }
        } else if (this == MULTIPLY && left.length == 1) {
            double factor = left[0];
            for (int row = 0; row < result.length; row++) {
                result[row] = factor * right[row];
            }
        } else if (this == DIVIDE && right.length == 1) {
            double divisor = right[0];
            for (int row = 0; row < result.length; row++) {
                result[row] = left[row] / divisor;
            }
        } else {
            int leftStride = left.length == 1 ? 0 : 1;
            int rightStride = right.length == 1 ? 0 : 1;
            for (int row = 0; row < result.length; row++) {
                result[row] = applyAsDouble(left[row * leftStride], right[row * rightStride]);
            }
        }
    }

    /**
     * As {@link #applyAsDouble}, but exact where the true result is a whole number of ticks: 0.1 s + 0.2 s is 0.3 s.
     *
     * @param ticks how many a second has; see {@link org.tspec.core.trace.StepSize#ticksPerSecond} */
    double applyToTimes(double left, double right, double ticks) {
        if (this == REMAINDER && right != 0 && isWhole(left, ticks) && isWhole(right, ticks)) {
            return (double) Math.floorMod(Math.round(left * ticks), Math.round(right * ticks)) / ticks;
        }
        double result = applyAsDouble(left, right);
        double size = Math.abs(result);
        if (this == ADD || this == SUBTRACT) {
            size = Math.max(size, Math.max(Math.abs(left), Math.abs(right)));
        }
        double whole = (double) Math.round(result * ticks) / ticks;
        return size <= Times.MOST_SECONDS && Math.abs(whole - result) <= ROUNDING_ULPS * Math.ulp(size)
                ? whole
                : result;
    }

    private static boolean isWhole(double seconds, double ticks) {
        return (double) Math.round(seconds * ticks) / ticks == seconds;
    }
}
