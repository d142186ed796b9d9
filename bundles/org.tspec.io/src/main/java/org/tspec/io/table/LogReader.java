package org.tspec.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.SampledLog;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;

/**
 * Reads some columns of logs, and brings them onto a grid that starts at the first of their times.
 *
 * @param timeColumn the user's choice for the times; null leaves it to the names
 * @param bridgedNanos the longest time without a sample that is no gap; 0 leaves it to the rate of each column
 */
public record LogReader(@Nullable String timeColumn, List<WantedColumn> columns, long bridgedNanos) {
    /**
     * One signal.
     *
     * @param unit into which the column is converted before its gain and offset; none if it stays as it is
     * @param convertible false if numbers in the spec stand for that unit without saying so, so that no log may have another
     * @param items the numbers for the texts that the column may have
     * @param sampled whether spikes between the rows of the grid may be left out
     */
    public record WantedColumn(
            String signal,
            String column,
            Unit unit,
            boolean convertible,
            LinearTransformation scaling,
            EnumerationType items,
            boolean held,
            boolean sampled) {}

    public TimedTable open(Table table) throws InputException {
        return TimedTable.of(table, timeColumn);
    }

    /** The column of a name; or else the only one that has it in another case. */
    public static int find(Table table, String name) throws InputException {
        int[] alike = table.columnsWhere(heading -> heading.name().equalsIgnoreCase(name));
        int column = alike.length == 1 && table.column(name).isEmpty() ? alike[0] : table.requireColumn(name);
        if (table.refusal(column).isPresent()) {
            table.load(column);
        }
        return column;
    }

    /** The samples of each column in order, with their times counted from the start of the log. */
    public List<RecordedSignal> signals(TimedTable log) throws InputException {
        var places = new ArrayList<Integer>();
        for (WantedColumn wanted : columns) {
            places.add(find(log.table(), wanted.column()));
        }
        log.load(places);
        var signals = new ArrayList<RecordedSignal>();
        for (WantedColumn wanted : columns) {
            signals.add(signal(log, places.get(signals.size()), wanted));
        }
        long start = signals.stream().mapToLong(RecordedSignal::fromNanos).min().orElseThrow();
        return signals.stream().map(signal -> signal.since(start)).toList();
    }

    private static RecordedSignal signal(TimedTable log, int column, WantedColumn wanted) throws InputException {
        Table table = log.table();
        RecordedSignal signal = wanted.items().isPresent()
                ? log.signal(column, numbered(table, column, wanted.items()))
                : log.signal(column);
        Unit own = Unit.named(table.headings().get(column).unit());
        LinearTransformation conversion = own.conversionTo(wanted.unit())
                .orElseThrow(() -> new InputException(
                        "unit",
                        table.where() + " has '" + wanted.column() + "' in " + own.name()
                                + ", but another log has it in " + wanted.unit().name() + ", and "
                                + own.obstacleTo(wanted.unit()),
                        "give these logs a system of their own"));
        boolean converts = !conversion.equals(LinearTransformation.IDENTITY);
        if (own.name().isEmpty() != wanted.unit().name().isEmpty() || (converts && !wanted.convertible())) {
            throw new InputException(
                    "unit",
                    table.where() + " has '" + wanted.column() + "' " + inUnit(own) + ", but another log has it "
                            + inUnit(wanted.unit()) + ", so the unit of the spec's numbers is unclear",
                    converts
                            ? "give these logs a system of their own, or judge them by a requirement of a model"
                            : "name the unit in every log, or give these logs a system of their own");
        }
        if (signal.times().repeatsMostTimes()) {
            throw new InputException(
                    "table",
                    table.where() + " gives most samples of '" + wanted.column() + "' the time of the sample before",
                    "save the times with more digits, or name a finer column with the option timeColumn");
        }
        return signal.converted(conversion.gain(), conversion.offset())
                .converted(wanted.scaling().gain(), wanted.scaling().offset());
    }

    private static String inUnit(Unit unit) {
        return unit.name().isEmpty() ? "without a unit" : "in " + unit.name();
    }

    /** A log may number its states in another way than a model does. So where it names them, the names count. */
    private static double[] numbered(Table table, int column, EnumerationType items) throws InputException {
        Map<Double, String> labels = table.labels(column);
        boolean texts = !table.hasOnlyNumbers(column);
        boolean unrelated = labels.values().stream()
                .allMatch(label -> numberOf(label, items).isEmpty());
        boolean alike = labels.entrySet().stream()
                .allMatch(label -> items.numbered(label.getKey())
                        .map(item -> item.name().equalsIgnoreCase(label.getValue()))
                        .orElseGet(() -> numberOf(label.getValue(), items).isEmpty()));
        if (!texts && (unrelated || alike)) {
            return table.numbersWithGaps(column);
        }
        List<String> cells = texts
                ? table.texts(column)
                : Arrays.stream(table.numbersWithGaps(column))
                        .mapToObj(value -> Double.isNaN(value) ? "" : labels.getOrDefault(value, Numbers.exact(value)))
                        .toList();
        var known = new HashMap<String, OptionalDouble>();
        double[] values = new double[cells.size()];
        for (int row = 0; row < values.length; row++) {
            String cell = cells.get(row);
            OptionalDouble number = known.computeIfAbsent(cell, _ -> numberOf(cell, items));
            if (number.isEmpty() && !NumberColumn.isMissing(cell)) {
                throw table.problem(
                        row,
                        column,
                        "'" + StringUtils.abbreviate(cell, 60) + "' is none of the items " + items.describe(),
                        "name the states alike in the log and in the model; for the log's own numbers, add: gain 1");
            }
            values[row] = number.orElse(Double.NaN);
        }
        return values;
    }

    private static OptionalDouble numberOf(String text, EnumerationType items) {
        return items.items().stream()
                .filter(item -> item.name().equalsIgnoreCase(text))
                .mapToDouble(EnumerationType.Item::value)
                .findFirst();
    }

    /** The time of the first sample of a grid that leaves out no row of a log. */
    public static long lengthNanos(List<RecordedSignal> signals, StepSize step) {
        return signals.stream()
                .mapToLong(signal -> signal.coveringNanos(step))
                .max()
                .orElseThrow();
    }

    /** The usual interval of the fastest signal, to two digits; empty if none has two times. */
    public static Optional<StepSize> usualStep(List<RecordedSignal> signals) {
        return signals.stream()
                .map(signal -> signal.times().usualIntervalNanos())
                .filter(interval -> interval > 0)
                .min(Comparator.naturalOrder())
                .map(interval -> StepSize.ofNanos(Math.round(Numbers.rounded((double) interval, 2))));
    }

    /**
     * Brings a log onto a grid.
     *
     * @param stated the step that the spec gives, if it gives one; else the log has its own
     * @param durationNanos 0 for the whole log
     */
    public SampledLog sample(TimedTable log, @Nullable StepSize stated, long durationNanos) throws InputException {
        List<RecordedSignal> signals = signals(log);
        StepSize step = stated != null ? stated : usualStep(signals).orElse(new StepSize(1, 1));
        long length = durationNanos > 0 ? durationNanos : lengthNanos(signals, step);
        long rows = step.lastRow(length) + 1;
        long most = Math.min(Trace.MOST_SAMPLES, Trace.MOST_VALUES / columns.size());
        if (rows < 2 || rows > most) {
            throw new InputException(
                    "out-of-range",
                    log.table().where()
                            + (rows < 2
                                    ? " ends before its first timestep does, at " + step.format()
                                    : " lasts " + Times.format(length) + ", which are " + rows
                                            + " samples, and the limit is " + most),
                    (rows < 2 ? "shorten" : "lengthen")
                            + " the timestep, or name the unit of the times, as in 'time [ms]'");
        }
        Grid grid = Grid.covering(length, step);
        Trace trace =
                Trace.empty(grid, columns.stream().map(WantedColumn::signal).toList());
        var doubts = new LinkedHashMap<String, String>();
        for (int index = 0; index < columns.size(); index++) {
            WantedColumn wanted = columns.get(index);
            RecordedSignal signal = signals.get(index);
            boolean held = wanted.held()
                    || log.table().isHeld(find(log.table(), wanted.column()))
                    || hasStates(signal, wanted.scaling());
            TimeSeries.Between between = held ? TimeSeries.Between.HELD : TimeSeries.Between.LINEAR;
            long bridged = Math.max(step.nanosAt(1), bridgedNanos > 0 ? bridgedNanos : signal.bridgedNanos());
            trace.fill(wanted.signal(), 0, signal.sampleWithGaps(between, grid, bridged));
            if (!wanted.sampled()) {
                new SampledColumn(signal, between, grid)
                        .spikeInInput()
                        .ifPresent(
                                spike -> doubts.put(
                                        wanted.signal(),
                                        wanted.signal() + " " + spike.describe()
                                                + ", which was not judged; shorten the timestep, or add 'sampled' to the output"));
            }
        }
        return new SampledLog(trace, doubts);
    }

    /** Whole numbers are taken for states or counts, between which there is no value. */
    private static boolean hasStates(RecordedSignal signal, LinearTransformation scaling) {
        return scaling.gain() == 1 && Arrays.stream(signal.values()).allMatch(value -> value == Math.rint(value));
    }
}
