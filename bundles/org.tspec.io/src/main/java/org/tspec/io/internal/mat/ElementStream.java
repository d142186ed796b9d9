package org.tspec.io.internal.mat;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.tspec.io.internal.channel.UnusableLogException;

/** The bytes of one variable in a MAT-file of level 5, unpacked. It is a tree of elements, each with a type and a length. */
final class ElementStream implements Closeable {
    static final int MATRIX = 14;
    private static final int COMPRESSED = 15;
    private static final int BUFFER_BYTES = 1 << 16;

    /** Of names, sizes and texts. */
    private static final int MOST_KEPT = 1 << 26;

    /** The bytes of a number of each type; 0 for the other types. The last three are UTF-8, UTF-16 and UTF-32. */
    private static final int[] WIDTHS = {0, 1, 1, 2, 2, 4, 4, 4, 0, 8, 0, 0, 8, 8, 0, 0, 1, 2, 4};

    private final InputStream in;
    private final ByteOrder order;
    private final boolean compressed;
    private final long next;
    private long position;

    /** @param end the position after it and its padding */
    record ElementTag(int type, long bytes, long end) {
        long count() throws UnusableLogException {
            return bytes / width(type);
        }
    }

    /** Opens the variable at an address of a file. */
    ElementStream(FileChannel file, long address, ByteOrder order) throws IOException {
        this.order = order;
        ByteBuffer tag = ByteBuffer.allocate(Long.BYTES).order(order);
        file.read(tag, address);
        next = address + Long.BYTES + Integer.toUnsignedLong(tag.getInt(4));
        compressed = tag.getInt(0) == COMPRESSED;
        if (!tag.hasRemaining() && !compressed && tag.getInt(0) != MATRIX) {
            throw UnusableLogException.damaged("there is no variable at byte " + address);
        }
        if (next > file.size()) {
            throw UnusableLogException.cut(file.size(), "the end of the variable at byte " + address);
        }
        InputStream stored = CloseShieldInputStream.wrap(
                Channels.newInputStream(file.position(compressed ? address + Long.BYTES : address)));
        in = new BufferedInputStream(
                compressed ? new InflaterInputStream(new BufferedInputStream(stored, BUFFER_BYTES)) : stored, 1024);
    }

    /** The address of the next variable. */
    long nextVariable() {
        return next;
    }

    long position() {
        return position;
    }

    static int width(int type) throws UnusableLogException {
        if (type < 0 || type >= WIDTHS.length || WIDTHS[type] == 0) {
            throw UnusableLogException.damaged("it has numbers of the unknown type " + type);
        }
        return WIDTHS[type];
    }

    ByteBuffer read(int bytes) throws IOException {
        byte[] read = in.readNBytes(bytes);
        if (read.length < bytes) {
            throw new EOFException("a variable is shorter than it states");
        }
        position += bytes;
        return ByteBuffer.wrap(read).order(order);
    }

    /** Fills the start of a buffer. */
    void read(ByteBuffer into, int bytes) throws IOException {
        IOUtils.readFully(in, into.order(order).array(), into.arrayOffset(), bytes);
        position += bytes;
    }

    /** An element of up to four bytes has its type and its length in one word. */
    ElementTag tag() throws IOException {
        int word = read(Integer.BYTES).getInt();
        if (word >>> 16 != 0) {
            return new ElementTag(word & 0xFFFF, word >>> 16, position + Integer.BYTES);
        }
        long bytes = Integer.toUnsignedLong(read(Integer.BYTES).getInt());
        return new ElementTag(word, bytes, position + Math.ceilDiv(bytes, Long.BYTES) * Long.BYTES);
    }

    /** The contents of the element whose tag was just read. */
    ByteBuffer contents(ElementTag tag) throws IOException {
        if (tag.bytes() > MOST_KEPT) {
            throw UnusableLogException.damaged("a name or a size has more than 64 MiB");
        }
        ByteBuffer contents = read((int) tag.bytes());
        skipTo(tag.end());
        return contents;
    }

    void skipTo(long target) throws IOException {
        if (target < position) {
            throw UnusableLogException.damaged("a part of a variable is longer than the variable");
        }
        if (compressed && target - position > BUFFER_BYTES) {
            // The stream's own skip unpacks 512 bytes at a time.
            ByteBuffer skipped = ByteBuffer.allocate(BUFFER_BYTES);
            while (target - position > BUFFER_BYTES) {
                read(skipped, BUFFER_BYTES);
            }
        }
        in.skipNBytes(target - position);
        position = target;
    }

    /** Reads a compressed variable to its end, where its checksum is. */
    void verify() throws IOException {
        if (compressed) {
            in.transferTo(OutputStream.nullOutputStream());
        }
    }

    static double number(ByteBuffer numbers, int type, int index) {
        return switch (type) {
            case 1 -> numbers.get(index);
            case 2, 16 -> Byte.toUnsignedInt(numbers.get(index));
            case 3 -> numbers.getShort(2 * index);
            case 4, 17 -> Short.toUnsignedInt(numbers.getShort(2 * index));
            case 5 -> numbers.getInt(4 * index);
            case 6, 18 -> (double) Integer.toUnsignedLong(numbers.getInt(4 * index));
            case 7 -> numbers.getFloat(4 * index);
            case 9 -> numbers.getDouble(8 * index);
            case 12 -> (double) numbers.getLong(8 * index);
            default -> Double.parseDouble(Long.toUnsignedString(numbers.getLong(8 * index)));
        };
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
