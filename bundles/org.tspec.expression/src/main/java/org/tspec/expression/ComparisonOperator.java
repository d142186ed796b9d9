package org.tspec.expression;

import java.util.function.DoubleBinaryOperator;

/** The comparisons of two numbers, each with its truth and its robustness. */
public enum ComparisonOperator implements DoubleBinaryOperator {
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    EQUAL,
    NOT_EQUAL;

    /** The truth as 1 or 0; NaN if an operand is. */
    @Override
    public double applyAsDouble(double left, double right) {
        return Double.isNaN(left) || Double.isNaN(right) ? Double.NaN : holds(left, right) ? 1 : 0;
    }

    public boolean holds(double left, double right) {
        return switch (this) {
            case LESS -> left < right;
            case LESS_OR_EQUAL -> left <= right;
            case GREATER -> left > right;
            case GREATER_OR_EQUAL -> left >= right;
            case EQUAL -> left == right;
            case NOT_EQUAL -> left != right;
        };
    }

    /** How far the comparison is from changing its answer: positive only where it holds, negative only where not. */
    public double robustness(double left, double right) {
        if (left == right) {
            return 0; // Also for two infinities, whose difference is not a number.
        }
        return switch (this) {
            case LESS, LESS_OR_EQUAL -> right - left;
            case GREATER, GREATER_OR_EQUAL -> left - right;
            case EQUAL -> -Math.abs(left - right);
            case NOT_EQUAL -> Math.abs(left - right);
        };
    }
}
