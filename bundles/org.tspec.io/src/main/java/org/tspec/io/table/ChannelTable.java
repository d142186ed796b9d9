package org.tspec.io.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.LogChannel;
import org.tspec.io.internal.channel.UnusableLogException;

/** The channels of a binary file as the columns of a table. Those that were asked for are kept. */
final class ChannelTable implements TableContents.ColumnSource {
    private final TableFile file;
    private final List<ChannelGroup> groups;
    private final List<TableContents.ColumnGroup> spans = new ArrayList<>();
    private final List<LogChannel> channels = new ArrayList<>();
    private final List<Integer> groupOf = new ArrayList<>();
    private final List<ColumnHeading> headings = new ArrayList<>();
    private final Map<Integer, ChannelGroup.Samples> loaded = new HashMap<>();
    private final Map<Integer, NumberColumn> parsed = new HashMap<>();

    /** Lists the channels of one format. */
    interface Indexer {
        List<ChannelGroup> groups(Path file) throws IOException;
    }

    private ChannelTable(TableFile file, List<ChannelGroup> groups) {
        this.file = file;
        this.groups = groups;
        for (ChannelGroup group : groups) {
            int first = channels.size();
            channels.addAll(group.channels());
            groupOf.addAll(Collections.nCopies(group.channels().size(), spans.size()));
            spans.add(new TableContents.ColumnGroup(
                    first, channels.size(), group.rows(), group.time() < 0 ? -1 : first + group.time()));
        }
        Map<String, Long> uses =
                channels.stream().collect(Collectors.groupingBy(LogChannel::name, Collectors.counting()));
        Map<String, Long> groupNames =
                groups.stream().collect(Collectors.groupingBy(ChannelGroup::name, Collectors.counting()));
        for (LogChannel channel : channels) {
            int group = groupOf.get(headings.size());
            String own = groups.get(group).name();
            String prefix = own.isEmpty() || groupNames.getOrDefault(own, 0L) > 1 ? "group" + (group + 1) : own;
            String text = uses.getOrDefault(channel.name(), 0L) > 1 ? prefix + "." + channel.name() : channel.name();
            headings.add(new ColumnHeading(text, channel.shortName(), channel.unit(), channel.held()));
        }
    }

    static TableContents read(TableFile file, Indexer indexer) throws InputException {
        ChannelTable table;
        try {
            table = new ChannelTable(file, indexer.groups(file.path()));
        } catch (IOException failure) {
            throw failed(file, failure);
        }
        int[] filled = IntStream.range(0, table.channels.size())
                .filter(column -> table.rows(column) > 0)
                .toArray();
        if (IntStream.of(filled).allMatch(column -> table.refusal(column).isPresent())) {
            for (int column = 0; column < table.channels.size(); column++) {
                table.requireReadable(column);
            }
            throw file.problem(" has no samples", "record or export it again");
        }
        return new TableContents(
                file.where(),
                table.headings,
                table.spans,
                List.of(),
                NumberStyle.POINT,
                table::visitRows,
                table,
                false);
    }

    private static InputException failed(TableFile file, IOException failure) {
        return failure instanceof UnusableLogException known
                ? file.problem(" " + known.getMessage(), known.cure())
                : file.unreadable(failure);
    }

    private int rows(int column) {
        return groups.get(groupOf.get(column)).rows();
    }

    private void requireReadable(int column) throws InputException {
        LogChannel.Refusal refusal = channels.get(column).refusal();
        if (refusal != null) {
            throw file.problem(": '" + headings.get(column).text() + "' " + refusal.cause(), refusal.cure());
        }
    }

    @Override
    public synchronized void load(int[] indices) throws InputException {
        var wanted = new TreeMap<Integer, List<Integer>>();
        for (int column : IntStream.of(indices).distinct().toArray()) {
            requireReadable(column);
            if (!loaded.containsKey(column)) {
                wanted.computeIfAbsent(groupOf.get(column), _ -> new ArrayList<>())
                        .add(column);
            }
        }
        try {
            for (var group : wanted.entrySet()) {
                int first = spans.get(group.getKey()).first();
                List<Integer> columns = group.getValue();
                file.requireUnchangedOnDisk();
                List<ChannelGroup.Samples> samples = groups.get(group.getKey())
                        .reader()
                        .read(columns.stream()
                                .mapToInt(column -> column - first)
                                .toArray());
                file.requireUnchangedOnDisk();
                IntStream.range(0, columns.size()).forEach(at -> loaded.put(columns.get(at), samples.get(at)));
            }
        } catch (IOException failure) {
            throw failed(file, failure);
        }
    }

    private synchronized ChannelGroup.Samples samples(int column) throws InputException {
        if (!loaded.containsKey(column)) {
            load(new int[] {column});
        }
        return Objects.requireNonNull(loaded.get(column));
    }

    @Override
    public synchronized NumberColumn column(int index) throws InputException {
        ChannelGroup.Samples samples = samples(index);
        return parsed.computeIfAbsent(index, _ -> switch (samples) {
            case ChannelGroup.NumberSamples(double[] values) -> new NumberColumn(values);
            case ChannelGroup.TextSamples(List<String> cells) -> {
                var column = new NumberColumn(new double[cells.size()]);
                IntStream.range(0, cells.size()).forEach(row -> column.parse(row, cells.get(row), NumberStyle.POINT));
                yield column;
            }
        });
    }

    @Override
    public List<String> texts(int index) throws InputException {
        ChannelGroup.Samples samples = samples(index);
        return IntStream.range(0, rows(index))
                .mapToObj(row -> text(samples, row))
                .toList();
    }

    @Override
    public String text(int row, int index) throws InputException {
        return text(samples(index), row);
    }

    private static String text(ChannelGroup.Samples samples, int row) {
        return switch (samples) {
            case ChannelGroup.NumberSamples(double[] values) ->
                Double.isNaN(values[row]) ? "" : Numbers.exact(values[row]);
            case ChannelGroup.TextSamples(List<String> cells) -> cells.get(row);
        };
    }

    @Override
    public String place(int row, int index) {
        return "sample " + (row + 1) + " of '" + headings.get(index).text() + "'";
    }

    @Override
    public Map<Double, String> labels(int index) {
        return channels.get(index).labels();
    }

    @Override
    public Optional<String> refusal(int index) {
        return Optional.ofNullable(channels.get(index).refusal()).map(LogChannel.Refusal::cause);
    }

    /** Rows exist only where all columns have the same. */
    private int visitRows(RowSource.Visitor visitor) throws InputException {
        if (groups.size() > 1) {
            throw file.problem(
                    " has columns of several lengths or rates, but here one table is needed",
                    "save only the columns that belong together");
        }
        load(IntStream.range(0, channels.size())
                .filter(column -> refusal(column).isEmpty())
                .toArray());
        for (int row = 0; row < rows(0); row++) {
            var cells = new ArrayList<String>();
            for (int column = 0; column < channels.size(); column++) {
                cells.add(refusal(column).isEmpty() ? text(row, column) : "");
            }
            if (!visitor.visit(row, TextRow.of(row + 1L, cells))) {
                return row + 1;
            }
        }
        return rows(0);
    }
}
