package org.tspec.io.table;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Times;

/**
 * One column of times, as it is read.
 *
 * @param nanos for each row, from {@code originSeconds}; {@link #NO_TIME} where the cell is missing
 * @param originSeconds the first time, if the times are those of a calendar or of the day; else NaN, and they count from 0
 * @param unitStated false if seconds are only assumed
 */
@SuppressWarnings("ArrayRecordComponent")
record TimeAxis(long[] nanos, double originSeconds, boolean unitStated) {
    static final long NO_TIME = Long.MIN_VALUE;

    /** The years 2000 and 2100 in seconds since 1970. No other unit puts a number between them. */
    private static final double EARLIEST_EPOCH = 946e6;

    private static final double LATEST_EPOCH = 4103e6;

    /** A stopwatch that shows hours and minutes starts below this; a time of day hardly does. */
    private static final double MINUTE = 60;

    /** A double holds a time since 1970 to a quarter of a microsecond. */
    private static final double MICROS_PER_SECOND = 1e6;

    static TimeAxis read(Table table, int column) throws InputException {
        OptionalDouble stated = StatedTimeUnit.secondsPerUnit(table, column);
        boolean plain = table.hasOnlyNumbers(column);
        double[] values =
                plain ? table.numbersWithGaps(column) : TimestampParser.forSignals(table, column, stated.orElse(1));
        int firstRow = IntStream.range(0, values.length)
                .filter(row -> !Double.isNaN(values[row]))
                .findFirst()
                .orElse(-1);
        double first = firstRow < 0 ? 0 : values[firstRow];
        OptionalDouble unit = !plain ? OptionalDouble.of(1) : stated.isPresent() ? stated : epochUnit(first);
        double scale = unit.orElse(1);
        boolean absolute = (unit.isPresent() && Double.isFinite(first) && scale * first > Times.MOST_SECONDS)
                || (!plain
                        && firstRow >= 0
                        && first >= MINUTE
                        && table.text(firstRow, column).contains(":"));
        long[] nanos = new long[values.length];
        int last = -1;
        for (int row = 0; row < nanos.length; row++) {
            if (Double.isNaN(values[row])) {
                nanos[row] = NO_TIME;
                continue;
            }
            double seconds = scale * (absolute ? values[row] - first : values[row]);
            if (!(Math.abs(seconds) <= Times.MOST_SECONDS)) {
                throw table.problem(
                        row,
                        column,
                        "a time cannot be " + table.text(row, column),
                        (unit.isEmpty() ? "name the unit of the times, as in 'time [us]', or " : "")
                                + "count from the start of the run, up to "
                                + Times.format(Times.nanos(Times.MOST_SECONDS)));
            }
            nanos[row] = absolute ? wholeMicros(seconds) : Times.nanos(seconds);
            if (last >= 0 && nanos[row] < nanos[last]) {
                throw table.problem(
                        row,
                        column,
                        "the time goes back from " + table.text(last, column) + " to " + table.text(row, column),
                        "sort the rows by time");
            }
            last = row;
        }
        return new TimeAxis(nanos, absolute ? scale * first : Double.NaN, unit.isPresent());
    }

    /** The unit in which a number is a time since 1970, if there is one. */
    private static OptionalDouble epochUnit(double first) {
        return DoubleStream.of(1, 1e-3, 1e-6, 1e-9)
                .filter(unit -> unit * first >= EARLIEST_EPOCH && unit * first <= LATEST_EPOCH)
                .findFirst();
    }

    /** In nanoseconds. */
    static long wholeMicros(double seconds) {
        return 1000 * Math.round(seconds * MICROS_PER_SECOND);
    }

    boolean isAbsolute() {
        return !Double.isNaN(originSeconds);
    }

    /** With each time later by so much. */
    TimeAxis shifted(long shiftNanos) {
        return shiftNanos == 0
                ? this
                : new TimeAxis(
                        Arrays.stream(nanos)
                                .map(time -> time == NO_TIME ? time : time + shiftNanos)
                                .toArray(),
                        originSeconds,
                        unitStated);
    }
}
