package org.tspec.io.internal.channel;

import java.io.IOException;
import java.util.List;

/**
 * Channels that have the same rows.
 *
 * @param name empty if it has none
 * @param time the index of the channel that the file marks as the time; -1 if it marks none
 */
public record ChannelGroup(String name, int rows, List<LogChannel> channels, int time, SampleReader reader) {
    public static final int MOST_ROWS = 2_000_000_000;

    /** Of all groups of a file. */
    public static final int MOST_CHANNELS = 1_000_000;

    /** Reads some of the channels, by their indices, in one pass if it can. */
    public interface SampleReader {
        List<Samples> read(int[] channels) throws IOException;
    }

    /** A channel's value in each row. */
    public sealed interface Samples {}

    /** NaN is a row without a sample. Nobody writes to the array. */
    @SuppressWarnings("ArrayRecordComponent")
    public record NumberSamples(double[] values) implements Samples {}

    /** An empty text is a row without a sample. */
    public record TextSamples(List<String> values) implements Samples {}

    public static int requireRows(long rows) throws UnusableLogException {
        if (rows < 0 || rows > MOST_ROWS) {
            throw new UnusableLogException(
                    "has more than " + MOST_ROWS + " rows, or is damaged", "save a shorter stretch of it");
        }
        return (int) rows;
    }

    public static void requireChannels(long channels) throws UnusableLogException {
        if (channels > MOST_CHANNELS) {
            throw new UnusableLogException(
                    "has more than " + MOST_CHANNELS + " channels, or is damaged", "save only those that you need");
        }
    }
}
