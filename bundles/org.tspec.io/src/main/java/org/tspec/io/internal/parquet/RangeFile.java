package org.tspec.io.internal.parquet;

import dev.hardwood.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.tspec.io.internal.channel.UnusableLogException;

/** A file from which the library reads ranges. It holds nothing open, as each column's reader closes it. */
record RangeFile(Path file) implements InputFile {
    @Override
    public void open() {}

    /** Where a page states more bytes than its column has, the library would ask for empty ranges without end. */
    @Override
    public ByteBuffer readRange(long offset, int length) throws IOException {
        if (length <= 0 || offset < 0 || offset > length() - length) {
            throw UnusableLogException.damaged("a page does not fit into its column, at byte " + offset);
        }
        ByteBuffer range = ByteBuffer.allocate(length);
        try (FileChannel channel = FileChannel.open(file)) {
            IOUtils.readFully(channel.position(offset), range);
        }
        return range.flip();
    }

    @Override
    public long length() throws IOException {
        return Files.size(file);
    }

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public void close() {}
}
