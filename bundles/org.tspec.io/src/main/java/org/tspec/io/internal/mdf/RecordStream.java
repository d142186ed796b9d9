package org.tspec.io.internal.mdf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.Iterator;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.tspec.io.internal.channel.UnusableLogException;

/** One pass over the bytes of a data group, through a buffer of bounded size. */
final class RecordStream {
    /** It stays in the processor's cache. */
    private static final int BUFFER_BYTES = 1 << 18;

    /** A field is read as eight bytes and one more, also at the end of the buffer. */
    private static final int OVERHANG = 16;

    private final BlockFile file;
    private final Iterator<DataBlocks.Piece> pieces;
    private final BitSet used;
    private final int recordBytes;
    private final ByteBuffer buffer;

    /** The bytes of the buffer that are filled, and have not been taken. */
    private int start;

    private int end;

    private DataBlocks.Piece piece = new DataBlocks.Piece(0, 0, -1, 0);
    private long readOfPiece;
    private long bytesBeforePiece;
    private byte[] unpacked = new byte[0];
    private byte[] transposed = new byte[0];
    private ByteBuffer packed = ByteBuffer.allocate(0);

    /**
     * @param recordBytes of the longest record
     * @param used the bytes of a record that will be looked at, if all records are of one kind; else empty
     */
    RecordStream(BlockFile file, DataBlocks blocks, int recordBytes, BitSet used) {
        this.file = file;
        this.recordBytes = recordBytes;
        this.used = used;
        pieces = blocks.pieces().iterator();
        buffer = ByteBuffer.allocate((int) Math.min(blocks.length(), BUFFER_BYTES) + recordBytes + OVERHANG)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    ByteBuffer buffer() {
        return buffer;
    }

    /** Makes at least some bytes ready if so many are left, and returns how many are ready. */
    int ready(int bytes) throws IOException {
        if (end - start < bytes) {
            System.arraycopy(buffer.array(), start, buffer.array(), 0, end - start);
            end -= start;
            start = 0;
            while (end < bytes && (readOfPiece < piece.length() || pieces.hasNext())) {
                fill();
            }
        }
        return end - start;
    }

    /** Returns where the bytes start in the buffer. They must be ready. */
    int take(int bytes) {
        start += bytes;
        return start - bytes;
    }

    /** Returns whether there were so many. */
    boolean skip(long bytes) throws IOException {
        long left = bytes;
        while (left > 0 && ready(1) > 0) {
            int count = (int) Math.min(left, end - start);
            start += count;
            left -= count;
        }
        return left == 0;
    }

    private void fill() throws IOException {
        if (readOfPiece == piece.length()) {
            bytesBeforePiece += piece.length();
            piece = pieces.next();
            readOfPiece = 0;
            if (piece.packedLength() >= 0) {
                unpack();
            }
        }
        int count = (int) Math.min(piece.length() - readOfPiece, buffer.capacity() - OVERHANG - end);
        if (piece.packedLength() >= 0) {
            buffer.put(end, unpacked, (int) readOfPiece, count);
        } else {
            file.read(piece.address() + readOfPiece, buffer.slice(end, count));
        }
        end += count;
        readOfPiece += count;
    }

    private void unpack() throws IOException {
        int length = (int) piece.length();
        // The spare byte lets the inflater reach its checksum, or show that there is more than was stated.
        unpacked = unpacked.length > length ? unpacked : new byte[length + 1];
        if (piece.columns() == 0) {
            inflate(unpacked, length);
            return;
        }
        transposed = transposed.length > length ? transposed : new byte[length + 1];
        inflate(transposed, length);
        int columns = piece.columns();
        int rows = length / columns;
        boolean all = used.isEmpty() || columns != recordBytes;
        for (int column = 0; column < columns && rows > 0; column++) {
            if (all || used.get((int) ((bytesBeforePiece + column) % columns))) {
                for (int row = 0; row < rows; row++) {
                    unpacked[row * columns + column] = transposed[column * rows + row];
                }
            }
        }
        System.arraycopy(transposed, rows * columns, unpacked, rows * columns, length - rows * columns);
    }

    private void inflate(byte[] into, int length) throws IOException {
        packed = packed.capacity() >= piece.packedLength() ? packed : ByteBuffer.allocate(piece.packedLength());
        file.read(piece.address(), packed.clear().limit(piece.packedLength()));
        try (var inflater = new Inflater()) {
            inflater.setInput(packed.flip());
            if (inflater.inflate(into, 0, length + 1) != length || !inflater.finished()) {
                throw new DataFormatException("it has another length than is stated");
            }
        } catch (DataFormatException failure) {
            throw UnusableLogException.damaged(
                    "the data at byte " + piece.address() + " cannot be unpacked: " + failure.getMessage());
        }
    }
}
