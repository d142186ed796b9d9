package org.tspec.io.table;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.zip.Deflater;

/** Writes the MDF 4 files that asammdf does not: with bit fields, mixed records, and records that span blocks. */
final class MdfWriter {
    private static final int HEADER = 64;

    private final ByteBuffer file = little(1 << 20);

    MdfWriter() {
        file.put("MDF     4.10    test    ".getBytes(StandardCharsets.US_ASCII)).putShort(28, (short) 410);
        file.position(HEADER);
        block("HD", new byte[32], 0, 0, 0, 0, 0, 0);
    }

    static ByteBuffer little(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns its address. */
    long block(String kind, byte[] data, long... links) {
        int address = Math.ceilDiv(file.position(), 8) * 8;
        file.position(address)
                .put(("##" + kind).getBytes(StandardCharsets.US_ASCII))
                .putInt(0);
        file.putLong(24 + 8L * links.length + data.length).putLong(links.length);
        Arrays.stream(links).forEach(file::putLong);
        file.put(data);
        return address;
    }

    /** {@code type} is 0 for a value and 2 for the time; {@code dataType} is as in the standard. */
    long channel(long next, String name, int type, int dataType, int firstBit, int bits) {
        ByteBuffer data =
                little(72).put((byte) type).put((byte) (type == 0 ? 0 : 1)).put((byte) dataType);
        data.put((byte) (firstBit % 8)).putInt(firstBit / 8).putInt(bits);
        return block(
                "CN",
                data.array(),
                next,
                0,
                block("TX", (name + "\0").getBytes(StandardCharsets.UTF_8)),
                0,
                0,
                0,
                0,
                0);
    }

    /** Its records have a length of their own if {@code bytes} is 0. */
    long group(long next, long channels, int id, int records, int bytes) {
        ByteBuffer data = little(32)
                .putLong(id)
                .putLong(records)
                .putLong(bytes == 0 ? 1 : 0)
                .putInt(bytes);
        return block("CG", data.array(), next, channels, 0, 0, 0, 0);
    }

    /** As a chain of lists, whose blocks are cut at random places, and are plain, deflated or transposed at random. */
    long records(byte[] records, int recordBytes, RandomGenerator random) {
        long list = 0;
        for (int end = records.length; end > 0; ) {
            int start = Math.max(0, end - random.nextInt(1, 400));
            byte[] piece = Arrays.copyOfRange(records, start, end);
            int form = random.nextInt(3);
            long block = form == 2 ? block("DT", piece) : block("DZ", packed(piece, form * recordBytes));
            list = block("DL", little(16).putInt(0).putInt(1).putLong(start).array(), list, block);
            end = start;
        }
        return block("HL", new byte[8], list);
    }

    private static byte[] packed(byte[] piece, int columns) {
        byte[] arranged = piece.clone();
        int rows = columns == 0 ? 0 : piece.length / columns;
        for (int index = 0; index < rows * columns; index++) {
            arranged[index % columns * rows + index / columns] = piece[index];
        }
        byte[] packed = new byte[piece.length + 64];
        try (var deflater = new Deflater()) {
            deflater.setInput(arranged);
            deflater.finish();
            int length = deflater.deflate(packed);
            ByteBuffer data =
                    little(24 + length).put((byte) 'D').put((byte) 'T').putShort((short) Math.min(1, columns));
            return data.putInt(columns)
                    .putLong(piece.length)
                    .putLong(length)
                    .put(packed, 0, length)
                    .array();
        }
    }

    /** With one data group. */
    byte[] finish(long groups, long records, int idBytes) {
        long data = block("DG", little(8).put((byte) idBytes).array(), 0, groups, records, 0);
        return Arrays.copyOf(file.putLong(HEADER + 24, data).array(), file.position());
    }
}
