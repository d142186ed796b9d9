package org.tspec.expression;

import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;

/** The built-in functions on numbers and signals, from those that need the least to those that need the most. */
public enum MathFunction {
    NEGATE,
    ABS,
    MIN,
    MAX,
    FLOOR,
    SQRT,
    SIN,
    COS,
    EXP,
    /** The natural logarithm. */
    LOG,
    POW,
    SIGN,
    /** To the nearest whole number; a half goes away from zero. */
    ROUND,
    TANH,
    ATAN2,
    /** {@code step(t)}: 1 from t on. */
    STEP,
    /** {@code ramp(t1, t2)}: from 0 at t1 to 1 at t2. */
    RAMP,
    /** {@code pulse(t1, t2)}: 1 from t1 until just before t2. */
    PULSE,
    /** {@code delay(a, t)}: a, later by the whole number of samples nearest to t, with zeros in front. */
    DELAY,
    /** {@code rate(x)}: the change of x per second since the row before; in the first row, until the next. */
    RATE,
    /** {@code previous(x)}: x in the row before, and in the first row its own value. */
    PREVIOUS,
    /** {@code rises(p)}: p holds, and did not in the row before. */
    RISES,
    /** {@code changes(x)}: x differs from the row before. */
    CHANGES,
    /** {@code heldFor(p)}: the seconds since the first row of p's present stretch; 0 where p is false. */
    HELD_FOR,
    /** {@code count(p, t)}: the rows with p from t ago to now; without t, from the first. */
    COUNT,
    /** {@code integral(x)}: from time 0, by trapezoids. */
    INTEGRAL;

    /** Whether constant arguments give a constant result. */
    public boolean isTimeless() {
        return compareTo(STEP) < 0;
    }

    /** Whether the value at a row depends on the arguments at other rows. */
    public boolean readsOtherRows() {
        return compareTo(DELAY) >= 0;
    }

    /** Whether it is one of the functions of requirements, which start from the first row of a run. */
    public boolean readsHistory() {
        return compareTo(PREVIOUS) >= 0;
    }

    /** The value at one row, of two arguments at most. {@link StrictMath} makes it the same on every machine. */
    double apply(double[][] arguments, Grid grid, int row) {
        double first = arguments[0][row];
        return switch (this) {
            case NEGATE -> 0 - first;
            case ABS -> Math.abs(first);
            case MIN -> Math.min(first, arguments[1][row]);
            case MAX -> Math.max(first, arguments[1][row]);
            case FLOOR -> Math.floor(first);
            case SQRT -> Math.sqrt(first);
            case SIN -> StrictMath.sin(first);
            case COS -> StrictMath.cos(first);
            case EXP -> StrictMath.exp(first);
            case LOG -> StrictMath.log(first);
            case POW -> Double.isNaN(first) ? first : StrictMath.pow(first, arguments[1][row]);
            case SIGN -> Math.signum(first) + 0.0;
            case ROUND -> Math.abs(first % 1) == 0.5 ? first + first % 1 : Math.rint(first) + 0.0;
            case TANH -> StrictMath.tanh(first);
            case ATAN2 -> StrictMath.atan2(first, arguments[1][row]);
            case STEP -> step(grid.nanosAt(row), first);
            case RAMP -> ramp(grid, row, first, arguments[1][row]);
            case PULSE -> step(grid.nanosAt(row), first) * (1 - step(grid.nanosAt(row), arguments[1][row]));
            case DELAY, RATE, PREVIOUS, RISES, CHANGES, HELD_FOR, COUNT, INTEGRAL ->
                throw new IllegalArgumentException(this + " needs other rows");
        };
    }

    private static double step(long nowNanos, double start) {
        if (Double.isNaN(start)) {
            return Double.NaN;
        }
        return nowNanos >= Times.nanos(start) ? 1 : 0;
    }

    /** {@code ramp(start, end)} at a row, with times in seconds. */
    public static double ramp(Grid grid, int row, double start, double end) {
        long now = grid.nanosAt(row);
        double from = Times.nanos(start);
        double to = Times.nanos(end);
        if (Double.isNaN(start) || Double.isNaN(end) || to < from) {
            return Double.NaN;
        }
        if (now >= to || now <= from) {
            return now >= to ? 1 : 0;
        }
        return grid.step().isWholeNanos() ? (now - from) / (to - from) : (grid.secondsAt(row) - start) / (end - start);
    }

    static long delayRows(double seconds, Grid grid) {
        return grid.step().nearestRow((double) Times.nanos(seconds));
    }
}
