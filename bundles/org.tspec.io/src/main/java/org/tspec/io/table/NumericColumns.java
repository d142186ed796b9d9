package org.tspec.io.table;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Named columns of numbers, in which NaN is a missing cell. It never changes: the arrays are shared, and nobody writes
 * to one. Two are equal if their names, their order and their values are.
 */
public final class NumericColumns {
    private final Map<String, double[]> columns;
    private final int rows;

    /** Keeps the order of {@code columns}, which are of one length. */
    public NumericColumns(Map<String, double[]> columns) {
        this.columns = new LinkedHashMap<>(columns);
        rows = columns.values().stream().mapToInt(values -> values.length).max().orElse(0);
        if (columns.values().stream().anyMatch(values -> values.length != rows)) {
            throw new IllegalArgumentException("the columns differ in length: " + columns.keySet());
        }
    }

    public int rows() {
        return rows;
    }

    public List<String> names() {
        return List.copyOf(columns.keySet());
    }

    public boolean has(String name) {
        return columns.containsKey(name);
    }

    public double[] column(String name) {
        double[] values = columns.get(name);
        if (values == null) {
            throw new IllegalArgumentException("no column " + name + " among " + columns.keySet());
        }
        return values;
    }

    public DoubleSummaryStatistics statistics(String name) {
        return Arrays.stream(column(name)).summaryStatistics();
    }

    /** A column's largest value less its smallest. */
    public double range(String name) {
        DoubleSummaryStatistics values = statistics(name);
        return values.getMax() - values.getMin();
    }

    /** With a column replaced, or added at the end, by its value at each row. */
    public NumericColumns with(String name, IntToDoubleFunction value) {
        var changed = new LinkedHashMap<>(columns);
        changed.put(name, IntStream.range(0, rows).mapToDouble(value).toArray());
        return new NumericColumns(changed);
    }

    /** With each value of a column changed. */
    public NumericColumns mapping(String name, DoubleUnaryOperator change) {
        double[] values = column(name);
        return with(name, row -> change.applyAsDouble(values[row]));
    }

    /** These columns, in this order. */
    public NumericColumns select(List<String> names) {
        var chosen = new LinkedHashMap<String, double[]>();
        names.forEach(name -> chosen.put(name, column(name)));
        return new NumericColumns(chosen);
    }

    /** These rows, in this order; one may come more than once. */
    public NumericColumns pick(IntStream order) {
        int[] picked = order.toArray();
        var chosen = new LinkedHashMap<String, double[]>();
        columns.forEach((name, values) -> chosen.put(
                name, Arrays.stream(picked).mapToDouble(row -> values[row]).toArray()));
        return new NumericColumns(chosen);
    }

    /** The rows from {@code from} up to but not including {@code to}. */
    public NumericColumns slice(int from, int to) {
        return pick(IntStream.range(from, to));
    }

    /** A name that no column has yet. */
    public String unused(String wanted) {
        return has(wanted) ? unused(wanted + "_") : wanted;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NumericColumns frame
                && names().equals(frame.names())
                && columns.keySet().stream().allMatch(name -> Arrays.equals(column(name), frame.column(name)));
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(columns.values().toArray());
    }
}
