package org.tspec.io.internal.mat;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.text.Letters;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.LogChannel;
import org.tspec.io.internal.channel.UnusableLogException;
import org.tspec.io.internal.mat.MatValue.ArraySlice;
import org.tspec.io.internal.mat.MatValue.MatNumbers;
import org.tspec.io.internal.mat.MatValue.MatOther;
import org.tspec.io.internal.mat.MatValue.MatStructs;
import org.tspec.io.internal.mat.MatValue.MatText;

/** Finds the signals among the variables of a MAT-file. The arrays of one length in one structure make a group. */
public final class MatChannels {
    private static final int VERSION_7_3 = 0x200;

    /** A matrix with fewer rows than columns has a signal in each row, if it has at least so many columns. */
    private static final int LEAST_WIDE = 10;

    private static final List<String> VALUES = List.of("values", "value", "data");

    private final MatValue.Workspace workspace;
    private final Predicate<String> isTime;
    private final List<Members> groups = new ArrayList<>();
    private final List<LogChannel> refused = new ArrayList<>();
    private long channelCount;

    /** A group while it is gathered. */
    private static final class Members {
        final String name;
        final int rows;
        final List<LogChannel> channels = new ArrayList<>();
        final List<ArraySlice> slices = new ArrayList<>();
        int time = -1;

        Members(String name, int rows) {
            this.name = name;
            this.rows = rows;
        }
    }

    private MatChannels(MatValue.Workspace workspace, Predicate<String> isTime) {
        this.workspace = workspace;
        this.isTime = isTime;
    }

    /** {@code isTime} says whether a name may be that of times. */
    public static List<ChannelGroup> groups(Path file, Predicate<String> isTime) throws IOException {
        ByteBuffer header;
        try (InputStream in = Files.newInputStream(file)) {
            header = ByteBuffer.wrap(in.readNBytes(Level5Workspace.HEADER_BYTES));
        }
        if (header.limit() < Level5Workspace.HEADER_BYTES) {
            throw UnusableLogException.cut(header.limit(), "the end of its header");
        }
        header.order(header.get(header.limit() - 1) == 'M' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        var finder = new MatChannels(
                header.getShort(header.limit() - 4) == VERSION_7_3
                        ? new Hdf5Workspace(file)
                        : new Level5Workspace(file, header.order()),
                isTime);
        try {
            finder.addFields("", finder.workspace.variables(), Map.of());
        } catch (EOFException | ZipException | RuntimeException failure) {
            throw UnusableLogException.damaged(failure);
        }
        return finder.finish();
    }

    private List<ChannelGroup> finish() {
        var finished = new ArrayList<ChannelGroup>();
        for (Members group : groups) {
            finished.add(new ChannelGroup(group.name, group.rows, group.channels, group.time, wanted -> {
                try {
                    return workspace
                            .read(IntStream.of(wanted)
                                    .mapToObj(group.slices::get)
                                    .toList())
                            .stream()
                            .<ChannelGroup.Samples>map(ChannelGroup.NumberSamples::new)
                            .toList();
                } catch (EOFException | ZipException | RuntimeException failure) {
                    throw UnusableLogException.damaged(failure);
                }
            }));
        }
        if (!refused.isEmpty()) {
            finished.add(new ChannelGroup("", 0, refused, -1, _ -> List.of()));
        }
        return finished;
    }

    /** {@code outer} has the groups with times in the structures around this one, by their lengths. */
    private void addFields(String path, Map<String, MatValue> fields, Map<Integer, Members> outer) throws IOException {
        var timed = new HashMap<>(outer);
        var own = new HashMap<Integer, Members>();
        String prefix = path.isEmpty() ? "" : path + ".";
        // The times come first, where a column t counts as one.
        List<String> names = fields.keySet().stream()
                .sorted(Comparator.comparingInt(name -> name.equals("t") ? 0 : isTime.test(name) ? 1 : 2))
                .toList();
        for (String name : names) {
            if (isTime.test(name) && fields.get(name) instanceof MatNumbers array && isVector(array)) {
                int rows = ChannelGroup.requireRows(array.count());
                timed.put(rows, own.computeIfAbsent(rows, _ -> newGroup(path, rows)));
            }
        }
        boolean oneSignal = !own.isEmpty()
                && fields.entrySet().stream()
                        .filter(field -> field.getValue() instanceof MatNumbers array && array.count() > 1)
                        .allMatch(
                                field -> isTime.test(field.getKey()) || VALUES.contains(Letters.lower(field.getKey())));
        for (String name : names) {
            switch (Objects.requireNonNull(fields.get(name))) {
                case MatNumbers array
                when oneSignal && !path.isEmpty() && VALUES.contains(Letters.lower(name)) ->
                    addArray(new Naming(path, last(path), unitIn(fields)), array, timed, own);
                case MatNumbers array -> addArray(new Naming(prefix + name, name, ""), array, timed, own);
                case MatStructs(List<Map<String, MatValue>> signals)
                when name.equals("signals") && signals.stream().allMatch(signal -> signal.containsKey("values")) ->
                    addSignals(path, signals, timed, own);
                case MatStructs(List<Map<String, MatValue>> elements) -> {
                    for (int index = 0; index < elements.size(); index++) {
                        String suffix = elements.size() == 1 ? "" : "[" + (index + 1) + "]";
                        addFields(prefix + name + suffix, elements.get(index), timed);
                    }
                }
                case MatOther other -> refuse(prefix + name, other);
                case MatText _ -> {}
            }
        }
    }

    /** What an array is called, in full and in short. */
    private record Naming(String name, String shortName, String unit) {}

    /** Of Simulink's "structure with time". A signal goes by its label, or else by its block. */
    private void addSignals(
            String path, List<Map<String, MatValue>> signals, Map<Integer, Members> timed, Map<Integer, Members> own)
            throws IOException {
        for (int index = 0; index < signals.size(); index++) {
            Map<String, MatValue> signal = signals.get(index);
            String label = StringUtils.strip(text(signal, "label"), "<>");
            String block = text(signal, "blockName");
            String name =
                    StringUtils.normalizeSpace(label.isEmpty() ? block.substring(block.lastIndexOf('/') + 1) : label);
            String unnamed = signals.size() == 1 && !path.isEmpty()
                    ? path
                    : path + (path.isEmpty() ? "" : ".") + "signals[" + (index + 1) + "]";
            if (signal.get("values") instanceof MatNumbers values) {
                addArray(
                        name.isEmpty()
                                ? new Naming(unnamed, signals.size() == 1 ? last(unnamed) : unnamed, unitIn(signal))
                                : new Naming(path.isEmpty() ? name : path + "." + name, name, unitIn(signal)),
                        values,
                        timed,
                        own);
            }
        }
    }

    private void addArray(Naming naming, MatNumbers array, Map<Integer, Members> timed, Map<Integer, Members> own)
            throws IOException {
        List<Integer> sizes = array.sizes();
        if (array.count() == 0) {
            return;
        }
        int first = sizes.getFirst();
        int last = sizes.getLast();
        if (isVector(array)) {
            int rows = ChannelGroup.requireRows(array.count());
            Members group = timed.get(rows);
            add(group == null ? own.computeIfAbsent(rows, _ -> newGroup("", rows)) : group, naming, array, true);
        } else if (timed.containsKey(first) && (sizes.size() == 2 || !timed.containsKey(last))) {
            add(Objects.requireNonNull(timed.get(first)), naming, array, true);
        } else if (timed.containsKey(last)) {
            add(Objects.requireNonNull(timed.get(last)), naming, array, false);
        } else if (sizes.size() == 2 && timed.isEmpty() && (first >= last || last >= LEAST_WIDE)) {
            // As From Workspace takes it, or as To File writes it.
            Members group = newGroup(naming.name(), Math.max(first, last));
            group.time = 0;
            add(group, naming, array, first >= last);
        } else {
            refused.add(LogChannel.refused(
                    naming.name(),
                    naming.shortName(),
                    "is an array that no vector of times fits",
                    "save a vector 'time' with it that has an element for each of its rows"));
        }
    }

    private void add(Members group, Naming naming, MatNumbers array, boolean alongFirst) throws IOException {
        long signals = array.count() / group.rows;
        channelCount += signals;
        ChannelGroup.requireChannels(channelCount);
        List<Integer> others =
                array.sizes().subList(alongFirst ? 1 : 0, array.sizes().size() - (alongFirst ? 0 : 1));
        boolean alone = signals == 1 || (signals == 2 && group.time == 0);
        for (int index = 0; index < signals; index++) {
            String suffix = alone && index == signals - 1 ? "" : indices(others, index);
            group.channels.add(
                    LogChannel.of(naming.name() + suffix, naming.shortName() + suffix, naming.unit(), array.logical()));
            group.slices.add(new ArraySlice(array, alongFirst, index, group.rows));
        }
    }

    /** As in [2] and [1,3], without the dimensions of size 1. */
    private static String indices(List<Integer> sizes, int index) {
        var indices = new StringJoiner(",", "[", "]");
        int rest = index;
        for (int size : sizes) {
            if (size > 1) {
                indices.add(String.valueOf(rest % size + 1));
                rest /= size;
            }
        }
        return indices.toString();
    }

    private void refuse(String name, MatOther value) {
        String save = "; save('plain.mat', '-struct', 'plain')";
        String line = switch (value.kind().substring(value.kind().lastIndexOf('.') + 1)) {
            case "timeseries" ->
                "plain." + last(name) + " = struct('time', " + name + ".Time, 'values', " + name + ".Data)" + save;
            case "Dataset" -> datasetLine(name) + save;
            case "SimulationOutput" -> datasetLine(name + ".logsout") + save;
            case "timetable" -> "writetimetable(" + name + ", 'plain.csv')";
            case "table" -> "writetable(" + name + ", 'plain.csv')";
            case "duration" -> "plain.time = seconds(" + name + ")" + save;
            case "datetime" -> "plain.time = seconds(" + name + " - " + name + "(1))" + save;
            default -> "";
        };
        LogChannel channel = LogChannel.refused(
                name,
                last(name),
                value.object()
                        ? "is an object of the class " + value.kind() + ", which only MATLAB can read"
                        : "is " + value.kind(),
                line.isEmpty() ? "save the signals as vectors, with a vector 'time'" : "convert it in MATLAB: " + line);
        // The first of them explains a file that has nothing else.
        refused.add(line.isEmpty() ? refused.size() : 0, channel);
    }

    private static String datasetLine(String name) {
        return "for k = 1:" + name + ".numElements, e = " + name + "{k}; plain.(matlab.lang.makeValidName(e.Name)) ="
                + " struct('time', e.Values.Time, 'values', e.Values.Data); end";
    }

    private Members newGroup(String name, int rows) {
        groups.add(new Members(name, rows));
        return groups.getLast();
    }

    private static boolean isVector(MatNumbers array) {
        return array.count() > 0
                && array.sizes().stream().filter(size -> size > 1).count() <= 1;
    }

    private static String unitIn(Map<String, MatValue> fields) {
        return Stream.of("unit", "units", "Unit", "Units")
                .map(name -> text(fields, name))
                .filter(unit -> !unit.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String text(Map<String, MatValue> fields, String name) {
        return fields.get(name) instanceof MatText(String text) ? text.strip() : "";
    }

    private static String last(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
