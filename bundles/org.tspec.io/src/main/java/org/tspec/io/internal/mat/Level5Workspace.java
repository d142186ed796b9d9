package org.tspec.io.internal.mat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.UnusableLogException;

/** A MAT-file as {@code save -v6} and {@code -v7} write it. Of an array, only the signals in use come into memory. */
final class Level5Workspace implements MatValue.Workspace {
    static final int HEADER_BYTES = 128;

    private static final int STRUCT = 2;
    private static final int OBJECT = 3;
    private static final int CHAR = 4;
    private static final int SPARSE = 5;
    private static final int LAST_NUMERIC = 15;
    private static final int OPAQUE = 17;
    private static final int LOGICAL = 1 << 9;
    private static final int COMPLEX = 1 << 11;
    private static final int UTF8 = 16;
    private static final int LONGEST_TEXT = 4000;
    private static final int NUMBERS_AT_ONCE = 1 << 14;

    private final Path path;
    private final ByteOrder order;
    private long values;

    private record NamedValue(String name, MatValue value) {}

    Level5Workspace(Path path, ByteOrder order) {
        this.path = path;
        this.order = order;
    }

    @Override
    public Map<String, MatValue> variables() throws IOException {
        var variables = new LinkedHashMap<String, MatValue>();
        try (FileChannel file = FileChannel.open(path)) {
            for (long address = HEADER_BYTES; address < file.size(); ) {
                try (var in = new ElementStream(file, address, order)) {
                    NamedValue variable = array(in, in.tag(), address, 0);
                    // The variable without a name has the insides of the objects.
                    if (!variable.name().isEmpty()) {
                        variables.put(variable.name(), variable.value());
                    }
                    address = in.nextVariable();
                }
            }
        }
        return variables;
    }

    /** Reads no further than it must. */
    private NamedValue array(ElementStream in, ElementStream.ElementTag tag, long address, int depth)
            throws IOException {
        MatValue.requireDepth(depth);
        ChannelGroup.requireChannels(++values / 10);
        if (tag.type() != ElementStream.MATRIX) {
            throw UnusableLogException.damaged("the variable at byte " + address + " has a part that is no array");
        }
        if (tag.bytes() == 0) {
            return new NamedValue("", new MatValue.MatText(""));
        }
        int flags = in.contents(in.tag()).getInt();
        int kind = flags & 0xFF;
        if (kind == OPAQUE) {
            String name = name(in);
            name(in);
            return new NamedValue(name, new MatValue.MatOther(name(in), true));
        }
        IntBuffer extents = in.contents(in.tag()).asIntBuffer();
        List<Integer> sizes =
                IntStream.range(0, extents.limit()).mapToObj(extents::get).toList();
        if (sizes.size() < 2
                || sizes.size() > MatValue.DEEPEST
                || sizes.stream().anyMatch(size -> size < 0)) {
            throw UnusableLogException.damaged("the variable at byte " + address + " has an impossible size");
        }
        String name = name(in);
        long count = sizes.stream().mapToLong(Integer::longValue).reduce(1, Math::multiplyExact);
        if (kind == STRUCT) {
            return new NamedValue(name, structs(in, count, address, depth));
        }
        if (kind == CHAR) {
            return new NamedValue(name, new MatValue.MatText(count == 0 || count > LONGEST_TEXT ? "" : text(in)));
        }
        if (kind <= SPARSE || kind > LAST_NUMERIC || (flags & COMPLEX) != 0) {
            return new NamedValue(
                    name,
                    kind == OBJECT
                            ? new MatValue.MatOther(name(in), true)
                            : new MatValue.MatOther("no array of real numbers", false));
        }
        ElementStream.ElementTag numbers = in.tag();
        if (numbers.count() != count || in.position() + numbers.bytes() > tag.end()) {
            throw UnusableLogException.damaged("the variable at byte " + address + " has another size than it states");
        }
        return new NamedValue(
                name,
                new MatValue.MatNumbers(
                        sizes,
                        (flags & LOGICAL) != 0,
                        new MatValue.Location("", address, in.position(), numbers.type())));
    }

    private MatValue structs(ElementStream in, long count, long address, int depth) throws IOException {
        int width = in.contents(in.tag()).getInt();
        byte[] names = in.contents(in.tag()).array();
        var elements = new ArrayList<Map<String, MatValue>>();
        for (long element = 0; element < count && width > 0 && names.length >= width; element++) {
            var fields = new LinkedHashMap<String, MatValue>();
            for (int at = 0; at <= names.length - width; at += width) {
                ElementStream.ElementTag field = in.tag();
                fields.put(
                        StringUtils.substringBefore(new String(names, at, width, StandardCharsets.UTF_8), 0),
                        array(in, field, address, depth + 1).value());
                in.skipTo(field.end());
            }
            elements.add(fields);
        }
        return new MatValue.MatStructs(elements);
    }

    private static String name(ElementStream in) throws IOException {
        return StandardCharsets.UTF_8.decode(in.contents(in.tag())).toString();
    }

    private static String text(ElementStream in) throws IOException {
        ElementStream.ElementTag tag = in.tag();
        ByteBuffer contents = in.contents(tag);
        if (tag.type() == UTF8) {
            return StandardCharsets.UTF_8.decode(contents).toString();
        }
        var text = new StringBuilder();
        for (int index = 0; index < tag.count(); index++) {
            text.append((char) ElementStream.number(contents, tag.type(), index));
        }
        return text.toString();
    }

    @Override
    public List<double[]> read(List<MatValue.ArraySlice> slices) throws IOException {
        var columns = new HashMap<MatValue.ArraySlice, double[]>();
        var wanted = new TreeMap<Long, SortedMap<Long, List<MatValue.ArraySlice>>>();
        for (MatValue.ArraySlice slice : slices) {
            MatValue.Location place = slice.array().location();
            columns.put(slice, new double[slice.rows()]);
            wanted.computeIfAbsent(place.variable(), _ -> new TreeMap<>())
                    .computeIfAbsent(place.offset(), _ -> new ArrayList<>())
                    .add(slice);
        }
        try (FileChannel file = FileChannel.open(path)) {
            for (var variable : wanted.entrySet()) {
                try (var in = new ElementStream(file, variable.getKey(), order)) {
                    for (List<MatValue.ArraySlice> ofArray : variable.getValue().values()) {
                        pick(in, ofArray, columns);
                    }
                    in.verify();
                }
            }
        }
        return slices.stream()
                .map(slice -> Objects.requireNonNull(columns.get(slice)))
                .toList();
    }

    /** Takes the slices of one array in one pass over it. */
    private static void pick(
            ElementStream in, List<MatValue.ArraySlice> slices, Map<MatValue.ArraySlice, double[]> columns)
            throws IOException {
        MatValue.MatNumbers array = slices.getFirst().array();
        int type = array.location().type();
        int width = ElementStream.width(type);
        long count = array.count();
        ByteBuffer numbers = ByteBuffer.allocate(NUMBERS_AT_ONCE * width);
        List<double[]> targets = slices.stream()
                .map(slice -> Objects.requireNonNull(columns.get(slice)))
                .toList();
        for (long from = 0; from < count; from += NUMBERS_AT_ONCE) {
            long to = Math.min(count, from + NUMBERS_AT_ONCE);
            boolean read = false;
            for (int at = 0; at < slices.size(); at++) {
                MatValue.ArraySlice slice = slices.get(at);
                long stride = slice.stride();
                long first = slice.first();
                for (long row = Math.max(0, Math.ceilDiv(from - first, stride));
                        row < slice.rows() && first + row * stride < to;
                        row++) {
                    if (!read) {
                        in.skipTo(array.location().offset() + from * width);
                        in.read(numbers, (int) (to - from) * width);
                        read = true;
                    }
                    targets.get(at)[(int) row] =
                            ElementStream.number(numbers, type, (int) (first + row * stride - from));
                }
            }
        }
    }
}
