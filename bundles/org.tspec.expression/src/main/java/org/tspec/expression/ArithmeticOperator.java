package org.tspec.expression;

import org.tspec.core.trace.Times;

/** The operators that make a number of two numbers. */
public enum ArithmeticOperator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** The remainder has the sign of the divisor, so that a periodic signal stays periodic before its start. */
    REMAINDER;

    /** The rounding of two operands and of one operation stays below this many units in the last place. */
    private static final int ROUNDING_ULPS = 4;

    double apply(double left, double right) {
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

    /** As {@link #apply}, but exact where the true result is a whole number of ticks: 0.1 s + 0.2 s is 0.3 s.
     *
     * @param ticks how many a second has; see {@link org.tspec.core.trace.StepSize#ticksPerSecond} */
    double applyToTimes(double left, double right, double ticks) {
        if (this == REMAINDER && right != 0 && isWhole(left, ticks) && isWhole(right, ticks)) {
            return (double) Math.floorMod(Math.round(left * ticks), Math.round(right * ticks)) / ticks;
        }
        double result = apply(left, right);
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
