package org.tspec.io.internal.mdf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.UnusableLogException;

/**
 * The records of one or more channel groups. Those of several are mixed, and each starts with its group's id.
 *
 * @param invalidation the bits that mark invalid samples, if they are not in the records; else null
 */
record DataGroup(
        Path path,
        int idBytes,
        List<RecordLayout> layouts,
        DataBlocks values,
        @Nullable DataBlocks invalidation) {
    /** Records that take no bytes have only virtual channels, and nothing in the file confirms their number. */
    private static final int MOST_EMPTY_RECORDS = 10_000_000;

    static DataGroup read(Path path, BlockFile file, BlockFile.MdfBlock block, List<RecordLayout> layouts)
            throws IOException {
        int idBytes = block.data().get(0);
        long link = block.link(2);
        if (!List.of(0, 1, 2, 4, 8).contains(idBytes)
                || (idBytes == 0 && layouts.size() > 1)
                || layouts.stream().map(RecordLayout::id).distinct().count() < layouts.size()) {
            throw UnusableLogException.damaged(
                    "the records of the data group at byte " + block.header().address() + " cannot be told apart");
        }
        var group = new DataGroup(
                path,
                idBytes,
                layouts,
                DataBlocks.read(file, link, false),
                DataBlocks.isByColumns(file, link) ? DataBlocks.read(file, link, true) : null);
        group.requireStatedLength(block.header().address());
        return group;
    }

    /** Too few bytes, or whole records more, mean that the writer did not finish. */
    private void requireStatedLength(long address) throws UnusableLogException {
        double stated = 0;
        for (RecordLayout layout : layouts) {
            int rows = ChannelGroup.requireRows(layout.count());
            stated += (double) rows * (idBytes + storedBytes(layout));
            if (idBytes + storedBytes(layout) == 0 && rows > MOST_EMPTY_RECORDS) {
                throw UnusableLogException.damaged(
                        "the data group at byte " + address + " has no data for its records");
            }
        }
        int shortest =
                idBytes + layouts.stream().mapToInt(this::storedBytes).min().orElse(0);
        boolean fixed = shortest > 0 && layouts.stream().noneMatch(RecordLayout::variable);
        if (values.length() < stated || (fixed && values.length() >= stated + Math.max(shortest, Long.BYTES))) {
            throw UnusableLogException.damaged("the data group at byte " + address + " has " + values.length()
                    + " bytes of records, but states " + (long) stated);
        }
    }

    private int storedBytes(RecordLayout layout) {
        return invalidation == null ? layout.bytes() : layout.dataBytes();
    }

    /** The physical values of some fields of one channel group, with NaN for an invalid sample. */
    List<double[]> read(RecordLayout layout, List<RecordField> fields) throws IOException {
        var reader = new FieldReader(layout, fields.toArray(RecordField[]::new));
        try (var file = new BlockFile(path)) {
            if (idBytes == 0) {
                readSorted(file, reader);
            } else {
                readMixed(file, reader);
            }
            if (invalidation != null && invalidation.length() > 0) {
                readInvalidation(file, invalidation, reader);
            }
        }
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).invalidBit() == RecordField.NEVER_VALID) {
                Arrays.fill(reader.columns[index], Double.NaN);
            }
            fields.get(index).conversion().apply(reader.columns[index]);
        }
        return List.of(reader.columns);
    }

    /** Gathers the raw values of some fields. */
    private final class FieldReader {
        final RecordLayout layout;
        final RecordField[] fields;
        final double[][] columns;
        final int rows;

        FieldReader(RecordLayout layout, RecordField[] fields) {
            this.layout = layout;
            this.fields = fields;
            rows = (int) layout.count();
            columns = new double[fields.length][rows];
        }

        /** Takes some records that follow one another in a buffer. */
        void take(ByteBuffer records, int start, int firstRow, int count) {
            int bytes = storedBytes(layout);
            for (int index = 0; index < fields.length; index++) {
                RecordField field = fields[index];
                for (int row = firstRow, at = start; row < firstRow + count; row++, at += bytes) {
                    columns[index][row] = invalidation == null && field.isInvalid(records, at + layout.dataBytes())
                            ? Double.NaN
                            : field.raw(records, at, row);
                }
            }
        }

        BitSet usedBytes() {
            var used = new BitSet();
            for (RecordField field : fields) {
                used.set(field.byteOffset(), field.byteOffset() + field.bytes());
                if (field.invalidBit() >= 0) {
                    used.set(layout.dataBytes() + field.invalidBit() / Byte.SIZE);
                }
            }
            return used;
        }
    }

    private void readSorted(BlockFile file, FieldReader reader) throws IOException {
        int bytes = storedBytes(reader.layout);
        var stream = new RecordStream(file, values, bytes, reader.usedBytes());
        for (int row = 0; row < reader.rows; ) {
            int count = bytes == 0 ? reader.rows : Math.min(reader.rows - row, stream.ready(bytes) / bytes);
            reader.take(stream.buffer(), stream.take(count * bytes), row, count);
            row += count;
        }
    }

    private void readMixed(BlockFile file, FieldReader reader) throws IOException {
        List<RecordLayout> sorted = layouts.stream()
                .sorted(Comparator.comparingLong(RecordLayout::id))
                .toList();
        long[] ids = sorted.stream().mapToLong(RecordLayout::id).toArray();
        long[] left = sorted.stream().mapToLong(RecordLayout::count).toArray();
        int own = sorted.indexOf(reader.layout);
        int bytes = storedBytes(reader.layout);
        var stream = new RecordStream(file, values, Math.max(bytes, Long.BYTES), new BitSet());
        ByteBuffer buffer = stream.buffer();
        int unused = Long.SIZE - Byte.SIZE * idBytes;
        while (stream.ready(idBytes) >= idBytes) {
            int kind = Arrays.binarySearch(ids, buffer.getLong(stream.take(idBytes)) << unused >>> unused);
            if (kind < 0) {
                throw UnusableLogException.damaged("a record belongs to no channel group");
            }
            RecordLayout layout = sorted.get(kind);
            boolean whole;
            if (layout.variable()) {
                whole = stream.ready(Integer.BYTES) >= Integer.BYTES
                        && stream.skip(Integer.toUnsignedLong(buffer.getInt(stream.take(Integer.BYTES))));
            } else if (kind == own && left[kind] > 0) {
                whole = stream.ready(bytes) >= bytes;
                reader.take(buffer, stream.take(whole ? bytes : 0), (int) (reader.rows - left[kind]), whole ? 1 : 0);
            } else {
                whole = stream.skip(storedBytes(layout));
            }
            if (!whole) {
                throw UnusableLogException.damaged("its last record is incomplete");
            }
            left[kind]--;
        }
        if (left[own] != 0) {
            throw UnusableLogException.damaged(
                    "a channel group has " + (reader.rows - left[own]) + " records, but states " + reader.rows);
        }
    }

    private static void readInvalidation(BlockFile file, DataBlocks blocks, FieldReader reader) throws IOException {
        int bytes = reader.layout.invalidationBytes();
        if (blocks.length() < (long) bytes * reader.rows) {
            throw new UnusableLogException("marks invalid samples in only some of its blocks", "save it as MDF 4.1");
        }
        var stream = new RecordStream(file, blocks, bytes, new BitSet());
        for (int row = 0; row < reader.rows && stream.ready(bytes) >= bytes; row++) {
            int at = stream.take(bytes);
            for (int index = 0; index < reader.fields.length; index++) {
                if (reader.fields[index].isInvalid(stream.buffer(), at)) {
                    reader.columns[index][row] = Double.NaN;
                }
            }
        }
    }
}
