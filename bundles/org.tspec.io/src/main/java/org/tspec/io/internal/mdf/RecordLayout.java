package org.tspec.io.internal.mdf;

import java.nio.ByteBuffer;
import org.tspec.io.internal.channel.UnusableLogException;

/**
 * The records of a channel group.
 *
 * @param id what marks them among those of other groups
 * @param variable whether each states its own length, as those of texts do
 */
record RecordLayout(long id, long count, int dataBytes, int invalidationBytes, boolean variable) {
    /** Enough for a million channels. */
    private static final int MOST_BYTES = 1 << 26;

    private static final int VARIABLE_LENGTH = 1;

    static RecordLayout of(BlockFile.MdfBlock group) throws UnusableLogException {
        ByteBuffer data = group.data();
        boolean variable = (data.getShort(16) & VARIABLE_LENGTH) != 0;
        long dataBytes = variable ? 0 : Integer.toUnsignedLong(data.getInt(24));
        long invalidationBytes = variable ? 0 : Integer.toUnsignedLong(data.getInt(28));
        if (dataBytes + invalidationBytes > MOST_BYTES) {
            throw UnusableLogException.damaged(
                    "the channel group at byte " + group.header().address() + " has records of more than 64 MiB");
        }
        return new RecordLayout(data.getLong(0), data.getLong(8), (int) dataBytes, (int) invalidationBytes, variable);
    }

    int bytes() {
        return dataBytes + invalidationBytes;
    }
}
