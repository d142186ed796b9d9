package org.tspec.fmutools;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.fmi.Variable;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries;
import org.tspec.io.table.TimedTable;

/** An FMU's reference results against a run. The standard sets no tolerance, so this one does. */
final class ReferenceComparison {
    /** Of the largest magnitude in a column of reals. */
    private static final double TOLERANCE = 1e-3;

    /** Below this, a column that should be zero holds only rounding. */
    private static final double LEAST_TOLERANCE = 1e-12;

    private final TimeSeries times;
    private final int rows;
    private final Map<Variable, double[]> columns = new LinkedHashMap<>();
    private final List<String> leftOut = new ArrayList<>();

    private boolean hasInputs;

    ReferenceComparison(Path file, long startNanos, VariableLookup variables) throws InputException {
        Table table = Table.read(file);
        TimedTable timed = TimedTable.of(table).since(startNanos);
        times = timed.rowTimes();
        rows = table.rows();
        for (int column = 0; column < table.headings().size(); column++) {
            ColumnHeading heading = table.headings().get(column);
            List<Variable> elements =
                    variables.find(variables.find(heading.text()).isEmpty() ? heading.name() : heading.text());
            if (timed.isTime(column) || heading.text().isEmpty()) {
                continue;
            }
            if (elements.isEmpty() || !VariableLookup.isNumeric(elements.getFirst())) {
                leftOut.add(heading.text());
            } else if (elements.getFirst().causality() == Variable.Causality.INPUT) {
                hasInputs = true;
            } else if (elements.getFirst().causality() != Variable.Causality.INDEPENDENT) {
                double[][] values = table.arrays(column, elements.size());
                LinearTransformation conversion = VariableLookup.conversion(table, column, elements.getFirst());
                for (int element = 0; element < values.length; element++) {
                    columns.put(
                            elements.get(element),
                            Arrays.stream(values[element])
                                    .map(conversion::apply)
                                    .toArray());
                }
            }
        }
        if (columns.isEmpty()) {
            throw new InputException("bad-table", "no column of '" + table.file() + "' is an output of the FMU", "");
        }
    }

    List<String> names() {
        return columns.keySet().stream().map(Variable::name).toList();
    }

    boolean hasInputs() {
        return hasInputs;
    }

    /** Counted from the start. */
    long lastNanos() {
        return times.lastNanos();
    }

    /** The interval between the rows; null unless they lie on an even grid. */
    @Nullable
    StepSize spacing() {
        StepSize step = StepSize.of(Math.max(1e-9, Times.seconds(times.lastNanos()) / Math.max(1, rows - 1)));
        long slack = step.nanosAt(1) / 1000;
        return IntStream.range(0, rows).allMatch(row -> Math.abs(times.nanosAt(row) - step.nanosAt(row)) <= row + slack)
                ? step
                : null;
    }

    /** With {@code loose}, a value may come a time step early or late. {@code endedEarly} says that the model stopped. */
    ReferenceRunResult judge(String name, Trace run, boolean loose, boolean endedEarly) {
        Grid grid = run.grid();
        long end = grid.nanosAt(grid.rows() - 1);
        if (endedEarly && times.lastNanos() > grid.nanosAt(grid.rows())) {
            String finding = "the model ends the run at " + Times.format(end) + ", and the reference goes on to "
                    + Times.format(times.lastNanos());
            return new ReferenceRunResult(name, Verdict.FAILED, finding);
        }
        int[] compared = comparableRows(grid);
        if (compared.length < Math.min(2, rows)) {
            return new ReferenceRunResult(name, Verdict.UNTESTED, "too few of its rows lie within the run");
        }
        double largest = 0;
        for (Map.Entry<Variable, double[]> column : columns.entrySet()) {
            double[] actual = run.column(column.getKey().name());
            double allowed = allowed(column.getKey(), column.getValue());
            for (int row : compared) {
                double wanted = column.getValue()[row];
                long nanos = times.nanosAt(row);
                double gap = gap(wanted, actual, grid, nanos, loose || isJump(row));
                if (!(gap <= allowed)) {
                    String finding = "'" + column.getKey().name() + "' is " + brief(actual[nearestRow(grid, nanos)])
                            + " at " + Times.format(nanos) + ", where the reference has " + brief(wanted);
                    return new ReferenceRunResult(name, Verdict.FAILED, finding);
                }
                largest = Math.max(largest, gap);
            }
        }
        return new ReferenceRunResult(
                name,
                Verdict.PASSED,
                columns.size() + (columns.size() == 1 ? " signal" : " signals") + " at " + compared.length + " of "
                        + rows + " rows, " + (largest == 0 ? "no deviation" : "deviating by " + Numbers.brief(largest))
                        + (loose ? " beyond one step in time" : "")
                        + (leftOut.isEmpty() ? "" : "; not compared: " + Hints.list(leftOut)));
    }

    private static String brief(double value) {
        return Numbers.exact(Numbers.rounded(value, 6));
    }

    /** Beside an even grid, further rows are events, whose peaks a run does not show. */
    private int[] comparableRows(Grid grid) {
        int[] within = IntStream.range(0, rows)
                .filter(row -> times.nanosAt(row) >= 0
                        && (times.nanosAt(row) <= grid.nanosAt(grid.rows() - 1) || isOnGrid(grid, times.nanosAt(row))))
                .toArray();
        int[] even = Arrays.stream(within)
                .filter(row -> isOnGrid(grid, times.nanosAt(row)))
                .toArray();
        return 2 * even.length > within.length ? even : within;
    }

    private boolean isJump(int row) {
        return (row > 0 && times.nanosAt(row - 1) == times.nanosAt(row))
                || (row + 1 < rows && times.nanosAt(row + 1) == times.nanosAt(row));
    }

    private static int nearestRow(Grid grid, long nanos) {
        return Math.clamp(grid.step().nearestRow((double) nanos), 0, grid.rows() - 1);
    }

    private static boolean isOnGrid(Grid grid, long nanos) {
        return Math.abs(grid.nanosAt(nearestRow(grid, nanos)) - nanos) <= grid.nanosAt(1) / 1000;
    }

    private static double allowed(Variable variable, double[] values) {
        double size = Arrays.stream(values)
                .filter(Double::isFinite)
                .map(Math::abs)
                .max()
                .orElse(0);
        return variable.type() == Variable.Type.REAL ? Math.max(LEAST_TOLERANCE, TOLERANCE * size) : 0;
    }

    /** How far a value lies outside those of the samples that may stand for its time. */
    private static double gap(double wanted, double[] actual, Grid grid, long nanos, boolean loose) {
        int nearest = nearestRow(grid, nanos);
        int reach = loose || !isOnGrid(grid, nanos) ? 1 : 0;
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int row = Math.max(0, nearest - reach); row <= Math.min(actual.length - 1, nearest + reach); row++) {
            if (Double.compare(actual[row], wanted) == 0) {
                return 0;
            }
            low = Math.min(low, actual[row]);
            high = Math.max(high, actual[row]);
        }
        return Math.max(0, Math.max(low - wanted, wanted - high));
    }
}
