package org.tspec.io.internal.mdf;

import java.nio.ByteBuffer;

/**
 * Where the raw value of a channel lies in a record.
 *
 * @param bits 0 for a virtual channel, whose raw value is the number of the record
 * @param invalidBit among the record's invalidation bits; {@link #ALWAYS_VALID} or {@link #NEVER_VALID} if it has none
 */
record RecordField(
        int byteOffset,
        int bitOffset,
        int bits,
        Encoding encoding,
        boolean bigEndian,
        int invalidBit,
        ValueConversion conversion) {
    static final int ALWAYS_VALID = -1;
    static final int NEVER_VALID = -2;

    enum Encoding {
        UNSIGNED,
        SIGNED,
        FLOATING;

        /** Of the standard's data types 0 to 5, which come in pairs for the two byte orders. */
        static Encoding of(int dataType) {
            return dataType < 2 ? UNSIGNED : dataType < 4 ? SIGNED : FLOATING;
        }
    }

    int bytes() {
        return (bitOffset + bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** {@code records} is little-endian, and has nine bytes from the field on. */
    double raw(ByteBuffer records, int record, int row) {
        if (bits == 0) {
            return row;
        }
        long word = records.getLong(record + byteOffset);
        if (bytes() > Long.BYTES) {
            long ninth = Byte.toUnsignedLong(records.get(record + byteOffset + Long.BYTES));
            word = bigEndian
                    ? Long.reverseBytes(word) << (Byte.SIZE - bitOffset) | ninth >>> bitOffset
                    : word >>> bitOffset | ninth << (Long.SIZE - bitOffset);
        } else {
            word = (bigEndian ? Long.reverseBytes(word) >>> (Long.SIZE - Byte.SIZE * bytes()) : word) >>> bitOffset;
        }
        int unused = Long.SIZE - bits;
        return switch (encoding) {
            case UNSIGNED ->
                unused == 0 && word < 0 ? 2.0 * (word >>> 1 | (word & 1)) : (double) (word << unused >>> unused);
            case SIGNED -> (double) (word << unused >> unused);
            case FLOATING ->
                bits == Double.SIZE
                        ? Double.longBitsToDouble(word)
                        : bits == Float.SIZE ? Float.intBitsToFloat((int) word) : Float.float16ToFloat((short) word);
        };
    }

    /** {@code invalidation} is where the record's invalidation bits start. */
    boolean isInvalid(ByteBuffer records, int invalidation) {
        return invalidBit >= 0
                && (records.get(invalidation + invalidBit / Byte.SIZE) >> invalidBit % Byte.SIZE & 1) != 0;
    }
}
