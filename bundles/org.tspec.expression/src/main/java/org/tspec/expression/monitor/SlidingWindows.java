package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/** The temporal operators on columns of numbers, where "and" is the minimum and "or" the maximum. Each is linear. */
final class SlidingWindows {
    private SlidingWindows() {}

    /** At each row, the maximum over the rows from {@code first} to {@code last} ahead that exist; -∞ if none does. */
    static double[] max(double[] values, long first, long last) {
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

    /** As {@link #max}, for the minimum; +∞ if no row exists. */
    static double[] min(double[] values, long first, long last) {
        return negate(max(negate(values), first, last));
    }

    /** At each row, {@code left until right} without a window; {@code afterEnd} is its value past the last row. */
    static double[] until(double[] left, double[] right, double afterEnd) {
        double[] result = new double[left.length];
        double later = afterEnd;
        for (int row = left.length - 1; row >= 0; row--) {
            later = Math.max(right[row], Math.min(left[row], later));
            result[row] = later;
        }
        return result;
    }

    static double[] replaceNaN(double[] values, double replacement) {
        return Arrays.stream(values)
                .map(value -> Double.isNaN(value) ? replacement : value)
                .toArray();
    }

    static double[] negate(double[] values) {
        return Arrays.stream(values).map(value -> -value).toArray();
    }

    static double[] combine(double[] left, double[] right, DoubleBinaryOperator operator) {
        double[] result = new double[left.length];
        Arrays.setAll(result, row -> operator.applyAsDouble(left[row], right[row]));
        return result;
    }
}
