package org.tspec.io.internal.mdf;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.tspec.io.internal.channel.UnusableLogException;

/** The blocks of an MDF 4 file. Each has a kind, links to other blocks, and data. */
final class BlockFile implements Closeable {
    private static final int HEADER_BYTES = 24;

    /** Of a block that describes others; those with samples have no limit. */
    private static final int MOST_BYTES = 1 << 26;

    private static final Pattern KIND = Pattern.compile("##[A-Z]{2}");
    private static final Pattern TEXT_IN_XML = Pattern.compile("<TX(?: [^>]{0,200})?>([^<]*)<");

    private final FileChannel channel;
    private final long size;

    /** The last piece that was read. Blocks that belong together mostly lie together. */
    private final ByteBuffer window = ByteBuffer.allocate(4096).limit(0);

    private long windowStart;
    private final Map<Long, String> texts = new HashMap<>();

    /** @param length with this header and the links */
    record BlockHeader(long address, String kind, long length, int links) {
        long dataAddress() {
            return address + HEADER_BYTES + (long) Long.BYTES * links;
        }

        long dataLength() {
            return address + length - dataAddress();
        }
    }

    /** @param contents the links and then the data */
    record MdfBlock(BlockHeader header, ByteBuffer contents) {
        /** 0 is no link. */
        long link(int index) {
            return index < header.links() ? contents.getLong(index * Long.BYTES) : 0;
        }

        /** To be read in order. */
        ByteBuffer data() {
            return contents.slice(header.links() * Long.BYTES, (int) header.dataLength())
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    BlockFile(Path file) throws IOException {
        channel = FileChannel.open(file);
        size = channel.size();
    }

    long size() {
        return size;
    }

    /** Fills a buffer from an address. */
    void read(long address, ByteBuffer into) throws IOException {
        for (long next = address; into.hasRemaining(); ) {
            int count = channel.read(into, next);
            if (count < 0) {
                throw UnusableLogException.cut(size, "the data at byte " + next);
            }
            next += count;
        }
    }

    ByteBuffer bytes(long address, int count) throws IOException {
        if (address < 0) {
            throw UnusableLogException.damaged("a link points before the start of the file");
        }
        if (address > size - count) {
            throw UnusableLogException.cut(size, "the block at byte " + address);
        }
        ByteBuffer bytes = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
        if (count > window.capacity()) {
            read(address, bytes);
            return bytes.flip();
        }
        if (address < windowStart || address + count > windowStart + window.limit()) {
            windowStart = address;
            read(address, window.clear().limit((int) Math.min(window.capacity(), size - address)));
        }
        return bytes.put(0, window, (int) (address - windowStart), count);
    }

    /** Of a block that lies wholly in the file, and is of one of some kinds. */
    BlockHeader header(long address, String... kinds) throws IOException {
        ByteBuffer bytes = bytes(address, HEADER_BYTES);
        String mark = new String(bytes.array(), bytes.arrayOffset(), 4, StandardCharsets.ISO_8859_1);
        long length = bytes.getLong(8);
        long links = bytes.getLong(16);
        if (!mark.startsWith("##") || !List.of(kinds).contains(mark.substring(2))) {
            throw UnusableLogException.damaged("at byte " + address + " there is "
                    + (KIND.matcher(mark).matches() ? "a block " + mark.substring(2) : "no block") + ", where a block "
                    + kinds[0] + " belongs");
        }
        if (length < HEADER_BYTES || links < 0 || links > Math.min(MOST_BYTES, length - HEADER_BYTES) / Long.BYTES) {
            throw UnusableLogException.damaged("the block at byte " + address + " has an impossible length");
        }
        if (length > size - address) {
            throw UnusableLogException.cut(size, "the end of the block at byte " + address);
        }
        return new BlockHeader(address, mark.substring(2), length, (int) links);
    }

    MdfBlock block(long address, String... kinds) throws IOException {
        BlockHeader header = header(address, kinds);
        if (header.length() > MOST_BYTES) {
            throw UnusableLogException.damaged("the block at byte " + address + " is larger than 64 MiB");
        }
        return new MdfBlock(header, bytes(address + HEADER_BYTES, (int) header.length() - HEADER_BYTES));
    }

    /** The blocks that follow one another by their first links. None may be among those {@code seen}. */
    List<MdfBlock> chain(long first, String kind, Set<Long> seen) throws IOException {
        var blocks = new ArrayList<MdfBlock>();
        for (long address = first; address != 0; address = blocks.getLast().link(0)) {
            requireNew(address, seen);
            blocks.add(block(address, kind));
        }
        return blocks;
    }

    static void requireNew(long address, Set<Long> seen) throws UnusableLogException {
        if (!seen.add(address)) {
            throw UnusableLogException.damaged("two links lead to the block at byte " + address);
        }
    }

    /** Of a block of text or of XML; empty for no link. */
    String text(long address) throws IOException {
        String text = address == 0 ? "" : texts.get(address);
        if (text == null) {
            MdfBlock block = block(address, "TX", "MD");
            text = StringUtils.substringBefore(
                    StandardCharsets.UTF_8.decode(block.data()).toString(), 0);
            if (block.header().kind().equals("MD")) {
                Matcher inner = TEXT_IN_XML.matcher(text);
                text = inner.find() ? StringEscapeUtils.unescapeXml(inner.group(1)) : "";
            }
            text = text.strip();
            texts.put(address, text);
        }
        return text;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
