package org.tspec.fmutools;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimedTable;

/** The channels of a log, as lines for a terminal. */
public final class LogSummary {
    private static final int MOST_LISTED = 100;
    private static final int LONGEST_LABELS = 70;

    private static final Pattern LOG_NAME =
            Pattern.compile("(?i).*\\.(?:csv|tsv|txt|log|xls[xm]?|mat|mf4|mdf|dat|parquet|parq|pq)");

    private LogSummary() {}

    /** By its extension. */
    public static boolean isLog(Path file) {
        return LOG_NAME.matcher(Table.storedIn(file).toString()).matches();
    }

    /** Long lists are cut unless {@code everyChannel} is set. Only the channels that are listed are read. */
    public static List<String> of(Path file, boolean everyChannel) throws InputException {
        TimedTable log = TimedTable.of(Table.read(file));
        Table table = log.table();
        List<Integer> columns = IntStream.range(0, table.headings().size())
                .filter(column -> !log.isTime(column)
                        && !table.headings().get(column).text().isEmpty())
                .boxed()
                .toList();
        List<Integer> listed =
                columns.subList(0, everyChannel ? columns.size() : Math.min(columns.size(), MOST_LISTED));
        Set<Integer> timed = Set.copyOf(log.signalColumns());
        log.load(listed.stream()
                .filter(column ->
                        timed.contains(column) && table.refusal(column).isEmpty())
                .toList());
        var rows = new ArrayList<List<String>>();
        var unread = new ArrayList<String>();
        for (int column : listed) {
            String name = FmuSummary.oneLine(table.headings().get(column).text(), Integer.MAX_VALUE);
            try {
                rows.add(cells(name, table, column, log.signal(column)));
            } catch (InputException failure) {
                if (rows.isEmpty() && column == listed.getLast()) {
                    throw failure;
                }
                String cause = failure.diagnostic().message().replace("'" + Table.storedIn(file) + "'", "");
                unread.add("  " + name + ": " + FmuSummary.oneLine(StringUtils.stripStart(cause, ":, "), 500));
                unread.add(
                        "      hint: " + FmuSummary.oneLine(failure.diagnostic().hint(), 500));
            }
        }
        var lines = new ArrayList<>(List.of("Channels (" + columns.size() + ")"));
        rows.addFirst(List.of("name", "unit", "samples", "every", "times", "values", ""));
        lines.addAll(FmuSummary.aligned(rows));
        if (listed.size() < columns.size()) {
            lines.add("  and " + (columns.size() - listed.size()) + " more; --all lists them");
        }
        if (!unread.isEmpty()) {
            lines.addAll(List.of("", "Not usable as signals"));
            lines.addAll(unread);
        }
        return lines;
    }

    private static List<String> cells(String name, Table table, int column, RecordedSignal signal) {
        DoubleSummaryStatistics values = Arrays.stream(signal.values()).summaryStatistics();
        long gaps = signal.gaps();
        String labels = table.labels(column).entrySet().stream()
                .map(label -> Numbers.exact(label.getKey()) + " = " + label.getValue())
                .collect(Collectors.joining(", "));
        double interval = Numbers.rounded(Times.seconds(signal.times().usualIntervalNanos()), 3);
        return List.of(
                name,
                FmuSummary.oneLine(table.headings().get(column).unit(), LONGEST_LABELS),
                String.valueOf(values.getCount()),
                interval == 0 ? "" : Times.format(Times.nanos(interval)),
                Times.format(signal.times().firstNanos()) + " to "
                        + Times.format(signal.times().lastNanos()),
                Numbers.brief(values.getMin()) + " to " + Numbers.brief(values.getMax()),
                FmuSummary.oneLine(
                        (gaps == 0 ? "" : gaps + (gaps == 1 ? " gap " : " gaps ")) + labels, LONGEST_LABELS));
    }
}
