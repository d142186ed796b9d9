package org.tspec.io.internal.mdf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.LogChannel;
import org.tspec.io.internal.channel.UnusableLogException;

/** The channels of one channel group, with the members of its structures and the elements of its arrays. */
final class ChannelList {
    static final String BUS_FRAMES = "holds raw bus frames";
    static final String DECODE =
            "decode them with the bus's database (DBC, ARXML or LDF) in your measurement tool, and save the signals";

    private static final int VARIABLE_LENGTH = 1;
    private static final int MASTER = 2;
    private static final int VIRTUAL_MASTER = 3;
    private static final int VIRTUAL = 6;
    private static final int SYNC_TIME = 1;
    private static final int LAST_NUMBER_TYPE = 5;
    private static final int LAST_TEXT_TYPE = 9;
    private static final int ALL_INVALID = 1;
    private static final int HAS_INVALIDATION_BIT = 1 << 1;
    private static final int DISCRETE = 1 << 6;
    private static final int BUS_EVENT = 1 << 10;
    private static final int INVERSE_LAYOUT = 1 << 6;
    private static final int MOST_ELEMENTS = 10_000;
    private static final int DEEPEST = 32;

    private static final Pattern FRAME = Pattern.compile("(?:CAN|LIN|FLX|ETH|MOST)_(?:[A-Z][a-z]{1,20})?Frame\\b");

    private static final RecordField UNREAD = new RecordField(
            0, 0, 0, RecordField.Encoding.UNSIGNED, false, RecordField.NEVER_VALID, ValueConversion.NONE);

    final List<LogChannel> channels = new ArrayList<>();

    /** One for each channel. */
    final List<RecordField> fields = new ArrayList<>();

    /** The index of the channel of times; -1 if there is none. */
    int time = -1;

    /** What the group is recorded over if that is no time; else empty. */
    String otherMaster = "";

    private final BlockFile file;
    private final RecordLayout layout;
    private final Set<Long> seen;
    private final Map<List<Object>, ValueConversion> conversions;

    /** {@code seen} and {@code conversions} are shared by the groups of a file. */
    ChannelList(BlockFile file, RecordLayout layout, Set<Long> seen, Map<List<Object>, ValueConversion> conversions) {
        this.file = file;
        this.layout = layout;
        this.seen = seen;
        this.conversions = conversions;
    }

    /** Adds a chain of channels, which are members of the structure {@code outer} unless that is empty. */
    void add(long first, String outer, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw UnusableLogException.damaged("its structures are more than " + DEEPEST + " deep");
        }
        for (BlockFile.MdfBlock block : file.chain(first, "CN", seen)) {
            String own = file.text(block.link(2));
            String name = outer.isEmpty() || own.startsWith(outer + ".") ? own : outer + "." + own;
            long parts = block.link(1);
            if (FRAME.matcher(own).lookingAt() || (block.data().getInt(12) & BUS_EVENT) != 0) {
                refuse(name, BUS_FRAMES, DECODE);
            } else if (parts == 0) {
                add(block, name, own, 0, 0);
            } else if (file.header(parts, "CN", "CA").kind().equals("CN")) {
                add(parts, name, depth + 1);
            } else {
                addArray(block, name, file.block(parts, "CA"));
            }
            ChannelGroup.requireChannels(channels.size());
        }
    }

    private void addArray(BlockFile.MdfBlock block, String name, BlockFile.MdfBlock array) throws IOException {
        ByteBuffer data = array.data();
        long[] sizes = new long[Short.toUnsignedInt(data.getShort(2))];
        data.position(16).asLongBuffer().get(sizes);
        double count = Arrays.stream(sizes).asDoubleStream().reduce(1, (one, other) -> one * Math.max(0, other));
        if (data.get(1) != 0
                || array.link(0) != 0
                || !(count >= 1 && count <= MOST_ELEMENTS)
                || sizes.length > DEEPEST) {
            refuse(
                    name,
                    "is an array that is nested, spread over groups, or has more than " + MOST_ELEMENTS + " elements",
                    "save its elements as channels");
            return;
        }
        boolean firstIndexFastest = (data.getInt(4) & INVERSE_LAYOUT) != 0;
        for (int element = 0; element < count; element++) {
            String[] indices = new String[sizes.length];
            long rest = element;
            for (int step = 0; step < sizes.length; step++) {
                int dimension = firstIndexFastest ? step : sizes.length - 1 - step;
                indices[dimension] = String.valueOf(rest % sizes[dimension] + 1);
                rest /= sizes[dimension];
            }
            String indexed = name + "[" + String.join(",", indices) + "]";
            add(block, indexed, indexed, (long) element * data.getInt(8), (long) element * data.getInt(12));
        }
    }

    /** An element of an array lies some bytes and invalidation bits after the first. */
    private void add(BlockFile.MdfBlock block, String name, String own, long byteShift, long bitShift)
            throws IOException {
        ByteBuffer data = block.data();
        int type = data.get(0);
        int dataType = Byte.toUnsignedInt(data.get(2));
        boolean virtual = type == VIRTUAL || type == VIRTUAL_MASTER;
        if (!virtual && (type == VARIABLE_LENGTH || dataType > LAST_NUMBER_TYPE)) {
            refuse(
                    name,
                    dataType > LAST_NUMBER_TYPE && dataType <= LAST_TEXT_TYPE
                            ? "holds texts"
                            : "holds no plain numbers",
                    "use a channel of numbers");
            return;
        }
        RecordField.Encoding encoding = RecordField.Encoding.of(virtual ? 0 : dataType);
        boolean whole = encoding != RecordField.Encoding.FLOATING;
        ValueConversion conversion = conversion(block.link(4), whole);
        int bits = virtual ? 0 : data.getInt(8);
        if (!conversion.refusal().isEmpty() || bits > Long.SIZE) {
            refuse(
                    name,
                    bits > Long.SIZE ? "has numbers of " + bits + " bits" : conversion.refusal(),
                    "export it with its physical values, as double");
            return;
        }
        int flags = data.getInt(12);
        int bitOffset = virtual ? 0 : data.get(3);
        long byteOffset = virtual ? 0 : Integer.toUnsignedLong(data.getInt(4)) + byteShift;
        // Some writers set the flag in a group that has no such bits.
        boolean marked = (flags & HAS_INVALIDATION_BIT) != 0 && layout.invalidationBytes() > 0;
        long invalidBit = marked ? Integer.toUnsignedLong(data.getInt(16)) + bitShift : 0;
        var field = new RecordField(
                (int) byteOffset,
                bitOffset,
                bits,
                encoding,
                dataType % 2 == 1,
                (flags & ALL_INVALID) != 0
                        ? RecordField.NEVER_VALID
                        : marked ? (int) invalidBit : RecordField.ALWAYS_VALID,
                conversion);
        if ((!virtual && bits <= 0)
                || bitOffset >> 3 != 0
                || (!whole && !List.of(16, 32, 64).contains(bits))
                || byteOffset < 0
                || byteOffset + field.bytes() > layout.dataBytes()
                || (marked && (invalidBit < 0 || invalidBit / Byte.SIZE >= layout.invalidationBytes()))) {
            throw UnusableLogException.damaged("the channel '" + name + "' does not fit into its records");
        }
        accept(block, name, own, field);
    }

    private void accept(BlockFile.MdfBlock block, String name, String own, RecordField field) throws IOException {
        ByteBuffer data = block.data();
        int type = data.get(0);
        ValueConversion conversion = field.conversion();
        String unit = block.link(6) == 0 ? conversion.unit() : file.text(block.link(6));
        if ((type == MASTER || type == VIRTUAL_MASTER) && data.get(1) <= SYNC_TIME) {
            time = channels.size();
            // The standard has all times in seconds, and some writers in ms say so.
            unit = unit.matches("[mun\u00B5]s") ? unit : "s";
        } else if (type == MASTER || type == VIRTUAL_MASTER) {
            otherMaster = name;
        }
        boolean held = (data.getInt(12) & DISCRETE) != 0
                || (conversion.identity() && (conversion.hasTexts() || field.bits() == 1));
        // INCA puts the device after a backslash.
        channels.add(new LogChannel(
                name,
                StringUtils.substringBefore(own, '\\'),
                unit,
                held,
                conversion.identity() ? conversion.labels() : Map.of(),
                null));
        fields.add(field);
    }

    private ValueConversion conversion(long address, boolean whole) throws IOException {
        ValueConversion conversion = conversions.get(List.<Object>of(address, whole));
        if (conversion == null) {
            conversion = ValueConversion.read(file, address, whole);
            conversions.put(List.of(address, whole), conversion);
        }
        return conversion;
    }

    private void refuse(String name, String cause, String cure) {
        channels.add(LogChannel.refused(name, name, cause, cure));
        fields.add(UNREAD);
    }
}
