package org.tspec.expression.monitor;

/** Operations on columns of numbers, in linear time. Those that work row by row overwrite their first column and return it. */
public final class ColumnMath {
    private ColumnMath() {}

    /** A new column: at each row, the maximum over the rows from {@code first} to {@code last} ahead that exist; -∞ if none does. */
    public static double[] slidingMax(double[] values, long first, long last) {
        return sliding(values, first, last, 1);
    }

    /** As {@link #slidingMax}, for the minimum; +∞ if no row exists. */
    public static double[] slidingMin(double[] values, long first, long last) {
        return sliding(values, first, last, -1);
    }

    private static double[] sliding(double[] values, long first, long last, double sign) {
        int rows = values.length;
        double[] result = new double[rows];
        // The rows that can still be a window's extreme: rising in row, and less and less extreme.
        int[] queue = new int[rows];
        int head = 0;
        int tail = 0;
        int next = 0;
        for (int row = 0; row < rows; row++) {
            for (; next < rows && next - row <= last; next++) {
                while (tail > head && sign * values[queue[tail - 1]] <= sign * values[next]) {
                    tail--;
                }
                queue[tail++] = next;
            }
            while (head < tail && queue[head] - row < first) {
                head++;
            }
            result[row] = head < tail ? values[queue[head]] : sign * Double.NEGATIVE_INFINITY;
        }
        return result;
    }

    static double[] replaceNaN(double[] values, double replacement) {
        for (int row = 0; row < values.length; row++) {
            values[row] = Double.isNaN(values[row]) ? replacement : values[row];
        }
        return values;
    }

    public static double[] negate(double[] values) {
        for (int row = 0; row < values.length; row++) {
            values[row] = -values[row];
        }
        return values;
    }

    /** The smaller of two values, or the larger. A NaN gives way to the other. */
    public static double[] extreme(double[] left, double[] right, boolean smaller) {
        for (int row = 0; row < left.length; row++) {
            double extreme = smaller ? Math.min(left[row], right[row]) : Math.max(left[row], right[row]);
            left[row] = !Double.isNaN(extreme) ? extreme : Double.isNaN(left[row]) ? right[row] : left[row];
        }
        return left;
    }
}
