package org.tspec.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;

/**
 * The clean rows that a learned component is tested on: none has a missing cell, and the target varies.
 *
 * @param notes what was left out on the way, and what else the user should know
 */
public record Dataset(NumericColumns frame, String target, List<String> notes) {
    /** The fewest rows for a correlation. */
    public static final int LEAST_SAMPLES = 8;

    private static final String CODE = "bad-data";

    private static final int MOST_COLUMNS = 1000;

    /** A step of time counts as a gap if it is so many times the usual one. */
    private static final double GAP = 1.5;

    /** The fewest rows in training data or in validation data. */
    public static int leastPart(int window, int horizon) {
        return window + horizon + 3;
    }

    /** A series in order of time. The first column of {@code logged} has the times, and the second the target. */
    public static Dataset series(NumericColumns logged, int window, int horizon) throws InputException {
        var notes = new ArrayList<String>();
        String time = logged.names().getFirst();
        NumericColumns complete = complete(logged, notes);
        NumericColumns frame = complete.pick(
                MeasurementLog.inOrder(complete.column(time)).stream().mapToInt(Integer::intValue));
        int repeated = complete.rows() - frame.rows();
        if (repeated > Math.max(2, complete.rows() / 10)) {
            throw new InputException(
                    CODE,
                    repeated + " of " + complete.rows() + " rows repeat the time of another, in the column '" + time
                            + "'",
                    "keep one series in the table, with one row for each time, or name another timeColumn");
        }
        note(notes, repeated, "row", "left out for a repeated time");
        String target = logged.names().get(1);
        require(frame, target, 2 * leastPart(window, horizon), "add rows, or shorten the window or the horizon");
        int flat = flatStart(frame.column(target));
        if (frame.rows() - flat <= leastPart(window, horizon)) {
            throw new InputException(
                    CODE,
                    "the target '" + target + "' has one value in the first " + flat + " of " + frame.rows()
                            + " rows, which leaves nothing to train on",
                    "add rows in which it varies");
        }
        double[] times = frame.column(time);
        double[] steps = IntStream.range(1, times.length)
                .mapToDouble(row -> times[row] - times[row - 1])
                .sorted()
                .toArray();
        long gaps = Arrays.stream(steps)
                .filter(step -> step > GAP * steps[steps.length / 2])
                .count();
        note(notes, gaps, "gap", "in time, which windows span");
        return new Dataset(frame, target, List.copyOf(notes));
    }

    /** How many values are equal to the first before one is not. */
    public static int flatStart(double[] values) {
        return (int)
                Arrays.stream(values).takeWhile(value -> value == values[0]).count();
    }

    /** Samples in any order. Columns that are constant or mostly empty are left out. */
    public static Dataset samples(NumericColumns logged, String target) throws InputException {
        if (logged.names().size() > MOST_COLUMNS) {
            throw new InputException(
                    CODE, "the data has more than " + MOST_COLUMNS + " columns of numbers", "keep fewer columns");
        }
        var notes = new ArrayList<String>();
        NumericColumns complete = complete(
                logged.select(logged.names().stream()
                        .filter(name -> name.equals(target) || 2 * missing(logged.column(name)) <= logged.rows())
                        .toList()),
                notes);
        require(complete, target, LEAST_SAMPLES, "add rows, or fill in cells");
        NumericColumns frame = complete.select(complete.names().stream()
                .filter(name -> complete.range(name) > 0)
                .toList());
        note(notes, logged.names().size() - frame.names().size(), "column", "left out as constant or mostly empty");
        return new Dataset(frame, target, List.copyOf(notes));
    }

    private static long missing(double[] values) {
        return Arrays.stream(values).filter(value -> !Double.isFinite(value)).count();
    }

    private static NumericColumns complete(NumericColumns logged, List<String> notes) {
        List<double[]> columns = logged.names().stream().map(logged::column).toList();
        NumericColumns complete = logged.pick(IntStream.range(0, logged.rows())
                .filter(row -> columns.stream().allMatch(values -> Double.isFinite(values[row]))));
        note(notes, logged.rows() - complete.rows(), "row", "left out for a missing cell");
        return complete;
    }

    private static void require(NumericColumns frame, String target, int least, String cure) throws InputException {
        if (frame.rows() < least) {
            throw new InputException(
                    CODE, "the data has " + frame.rows() + " complete rows, but the relations need " + least, cure);
        }
        if (frame.range(target) == 0) {
            throw new InputException(
                    CODE, "the target '" + target + "' has the same value in every row", "choose one that varies");
        }
    }

    private static void note(List<String> notes, long count, String noun, String rest) {
        if (count > 0) {
            notes.add(count + " " + noun + (count == 1 ? " " : "s ") + rest);
        }
    }
}
