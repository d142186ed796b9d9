package org.tspec.core.expression;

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

    /** As {@link #apply}, but exact where the true result is a whole number of nanoseconds: 0.1 s + 0.2 s is 0.3 s. */
    double applyToTimes(double left, double right) {
        if (this == REMAINDER && right != 0 && isWholeNanos(left) && isWholeNanos(right)) {
            return Times.seconds(Math.floorMod(Times.nanos(left), Times.nanos(right)));
        }
        double result = apply(left, right);
        double size = Math.abs(result);
        if (this == ADD || this == SUBTRACT) {
            size = Math.max(size, Math.max(Math.abs(left), Math.abs(right)));
        }
        double whole = Times.seconds(Times.nanos(result));
        return size <= Times.MOST_SECONDS && Math.abs(whole - result) <= ROUNDING_ULPS * Math.ulp(size)
                ? whole
                : result;
    }

    private static boolean isWholeNanos(double seconds) {
        return Times.seconds(Times.nanos(seconds)) == seconds;
    }
}
