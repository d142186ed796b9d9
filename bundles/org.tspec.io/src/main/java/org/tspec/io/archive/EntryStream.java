package org.tspec.io.archive;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The contents of an entry, held to the size and the checksum that the archive states, which {@link ZipFile} does not
 * do. So limits can be checked on the stated sizes, and damage is a {@link ZipException} by the end of the stream.
 */
public final class EntryStream extends InputStream {
    private final ZipEntry entry;
    private final InputStream source;
    private final CRC32 checksum = new CRC32();
    private long bytes;

    public EntryStream(ZipFile zip, ZipEntry entry) throws IOException {
        this.entry = entry;
        source = zip.getInputStream(entry);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count;
        try {
            count = source.read(buffer, offset, length);
        } catch (EOFException | ZipException _) {
            throw refusal("is damaged");
        }
        if (count >= 0) {
            checksum.update(buffer, offset, count);
            bytes += count;
        }
        if (bytes > entry.getSize()) {
            throw refusal("is larger than it claims");
        }
        if (count < 0 && checksum.getValue() != entry.getCrc()) {
            throw refusal("is damaged");
        }
        return count;
    }

    private ZipException refusal(String predicate) {
        return new ZipException("its entry '" + entry.getName() + "' " + predicate);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
