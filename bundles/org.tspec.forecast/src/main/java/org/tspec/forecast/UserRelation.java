package org.tspec.forecast;

import java.util.List;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.io.table.NumericColumns;

/**
 * A user's relation: after the changes, each result compares with {@code expected} as the operator says.
 *
 * @param expected over the signal {@code before}
 * @param claim the expectation as the spec spells it
 */
public record UserRelation(
        String name, List<Change> changes, ComparisonOperator operator, Expr expected, String claim) {
    /** The rows that a change applies to. */
    public enum Part {
        ALL,
        TRAINING,
        VALIDATION
    }

    /**
     * New values for a column.
     *
     * @param value over the signals {@code cell} and {@code row}
     * @param text as the spec spells it
     */
    public record Change(Part part, String column, Expr value, String text) {}

    /** One part of the data after the changes. {@code rowsBefore} is how many rows the parts before it have. */
    public NumericColumns change(NumericColumns data, Part part, int rowsBefore) {
        double[] rows = IntStream.rangeClosed(rowsBefore + 1, rowsBefore + data.rows())
                .asDoubleStream()
                .toArray();
        NumericColumns changed = data;
        for (Change change : changes) {
            if ((change.part() == Part.ALL || change.part() == part) && data.has(change.column())) {
                double[] cells = changed.column(change.column());
                double[] values = new Evaluator(
                                new Grid(StepSize.NANOSECOND, data.rows()),
                                variable -> variable.equals(new Expr.Signal("row")) ? rows : cells)
                        .values(change.value());
                changed = changed.with(change.column(), row -> values[row]);
            }
        }
        return changed;
    }

    /** What the results are compared with, given those on the unchanged data. */
    public double[] expect(double[] before) {
        return new Evaluator(new Grid(StepSize.NANOSECOND, before.length), _ -> before).values(expected);
    }

    /** The changes, as the spec spells them. */
    public String changesAsText() {
        return String.join("; ", changes.stream().map(Change::text).toList());
    }
}
