package org.tspec.io.internal.parquet;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.io.IOException;
import java.nio.file.Path;
import org.tspec.io.internal.channel.UnusableLogException;
import dev.hardwood.InputFile;

/** A file from which the library reads ranges. It maps no memory, and so keeps none when a column has been read. */
final class RangeFile implements InputFile {
    private final FileChannel channel;

    RangeFile(Path file) throws IOException {
        channel = FileChannel.open(file);
    }

    @Override
    public void open() {}

    /** Where a page states more bytes than its column has, the library would ask for empty ranges without end. */
    @Override
    public ByteBuffer readRange(long offset, int length) throws IOException {
        if (length <= 0 || offset < 0 || offset > channel.size() - length) {
            throw UnusableLogException.damaged("a page does not fit into its column, at byte " + offset);
        }
        ByteBuffer range = ByteBuffer.allocateDirect(length);
        while (range.hasRemaining()) {
            if (channel.read(range, offset + range.position()) < 0) {
                throw UnusableLogException.cut(channel.size(), "the page at byte " + offset);
            }
        }
        return range.flip();
    }

    @Override
    public long length() throws IOException {
        return channel.size();
    }

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
