package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Operations on columns of numbers. Each takes linear time, and gives a new array. */
final class Columns {
    private Columns() {}

    /** At each row, the maximum over the rows from {@code first} to {@code last} ahead that exist; -∞ if none does. */
    static double[] slidingMax(double[] values, long first, long last) {
        int rows = values.length;
        double[] result = new double[rows];
        // The rows that can still be a window's maximum: rising in row, falling in value.
        int[] queue = new int[rows];
        int head = 0;
        int tail = 0;
        int next = 0;
        for (int row = 0; row < rows; row++) {
            for (; next < rows && next - row <= last; next++) {
                while (tail > head && values[queue[tail - 1]] <= values[next]) {
                    tail--;
                }
                queue[tail++] = next;
            }
            while (head < tail && queue[head] - row < first) {
                head++;
            }
            result[row] = head < tail ? values[queue[head]] : Double.NEGATIVE_INFINITY;
        }
        return result;
    }

    /** As {@link #slidingMax}, for the minimum; +∞ if no row exists. */
    static double[] slidingMin(double[] values, long first, long last) {
        return negate(slidingMax(negate(values), first, last));
    }

    static double[] replaceNaN(double[] values, double replacement) {
        return map(values, value -> Double.isNaN(value) ? replacement : value);
    }

    static double[] negate(double[] values) {
        return map(values, value -> -value);
    }

    static double[] map(double[] values, DoubleUnaryOperator operator) {
        double[] result = new double[values.length];
        Arrays.setAll(result, row -> operator.applyAsDouble(values[row]));
        return result;
    }

    static double[] combine(double[] left, double[] right, DoubleBinaryOperator operator) {
        double[] result = new double[left.length];
        Arrays.setAll(result, row -> operator.applyAsDouble(left[row], right[row]));
        return result;
    }
}
