package org.tspec.io.internal.mdf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.tspec.io.internal.channel.UnusableLogException;

/** The blocks that hold the records of a data group, in their order. A record may go on in the next block. */
record DataBlocks(List<Piece> pieces) {
    /** Deflate cannot pack more than this into a byte. */
    private static final int HIGHEST_RATIO = 1032;

    private static final int MOST_UNPACKED = 1 << 30;
    private static final int ZIP_HEADER_BYTES = 24;

    /**
     * The data of one block.
     *
     * @param length unpacked
     * @param packedLength -1 if it is not compressed
     * @param columns how many bytes make a row, if the rows were transposed before they were compressed; else 0
     */
    record Piece(long address, long length, int packedLength, int columns) {}

    long length() {
        return pieces.stream().mapToLong(Piece::length).sum();
    }

    /**
     * Follows a data group's link. From version 4.2 the bits that mark invalid samples may have blocks of their own.
     *
     * @param invalidation whether to take those in place of the values
     */
    static DataBlocks read(BlockFile file, long link, boolean invalidation) throws IOException {
        var pieces = new ArrayList<Piece>();
        var seen = new HashSet<Long>();
        long first = link == 0 || !kindAt(file, link).equals("HL")
                ? link
                : file.block(link, "HL").link(0);
        String kind = first == 0 ? "" : kindAt(file, first);
        if (kind.equals("DL") || kind.equals("LD")) {
            for (BlockFile.MdfBlock list : file.chain(first, kind, seen)) {
                int count = list.data().getInt(4);
                boolean hasInvalidation = kind.equals("LD") && list.data().getInt(0) < 0;
                if (count < 0
                        || (hasInvalidation ? 2L : 1L) * count >= list.header().links()) {
                    throw UnusableLogException.damaged(
                            "the list at byte " + list.header().address() + " lacks links");
                }
                for (int index = 1; index <= count && (!invalidation || hasInvalidation); index++) {
                    long address = list.link(invalidation ? count + index : index);
                    if (address != 0) {
                        BlockFile.requireNew(address, seen);
                        pieces.add(piece(file, address));
                    }
                }
            }
        } else if (first != 0 && !invalidation) {
            pieces.add(piece(file, first));
        }
        return new DataBlocks(pieces);
    }

    /** Whether a data group keeps its values apart from the bits that mark invalid ones. */
    static boolean isByColumns(BlockFile file, long link) throws IOException {
        String kind = link == 0 ? "" : kindAt(file, link);
        if (kind.equals("HL")) {
            long list = file.block(link, "HL").link(0);
            return list != 0 && kindAt(file, list).equals("LD");
        }
        return kind.equals("LD")
                || kind.equals("DV")
                || (kind.equals("DZ")
                        && file.bytes(file.header(link, "DZ").dataAddress(), 2).get(1) == 'V');
    }

    private static String kindAt(BlockFile file, long address) throws IOException {
        return file.header(address, "DT", "DZ", "DL", "HL", "LD", "DV").kind();
    }

    private static Piece piece(BlockFile file, long address) throws IOException {
        BlockFile.BlockHeader header = file.header(address, "DT", "DZ", "DV", "DI");
        if (!header.kind().equals("DZ")) {
            return new Piece(header.dataAddress(), header.dataLength(), -1, 0);
        }
        ByteBuffer zip = file.bytes(header.dataAddress(), ZIP_HEADER_BYTES);
        int method = zip.get(2);
        int columns = method == 1 ? zip.getInt(4) : 0;
        long length = zip.getLong(8);
        long packed = zip.getLong(16);
        if (method != 0 && method != 1) {
            throw new UnusableLogException("is compressed by a method other than deflate", "save it as MDF 4.1 or 4.2");
        }
        if (packed < 0
                || packed > Math.min(MOST_UNPACKED, header.dataLength() - ZIP_HEADER_BYTES)
                || length < 0
                || length > Math.min(MOST_UNPACKED, HIGHEST_RATIO * packed)
                || columns < method) {
            throw UnusableLogException.damaged("the compressed block at byte " + address + " has impossible lengths");
        }
        return new Piece(header.dataAddress() + ZIP_HEADER_BYTES, length, (int) packed, columns);
    }
}
