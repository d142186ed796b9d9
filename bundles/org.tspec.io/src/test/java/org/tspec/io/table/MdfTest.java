package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;

class MdfTest {
    private static final int ROWS = 50;

    @TempDir
    Path folder;

    private TimedTable read(byte[] bytes) throws IOException, InputException {
        return TimedTable.of(Table.read(Files.write(folder.resolve("log.mf4"), bytes)));
    }

    private static RecordedSignal signal(TimedTable log, String name) throws InputException {
        return log.signal(log.table().requireColumn(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "deflated", "transposed", "columns"})
    void conversionsAndInvalidSamples(String name) throws InputException {
        TimedTable log = TimedTable.of(Table.read(LogFormatsTest.LOGS.resolve(name + ".mf4")));
        Table table = log.table();

        assertThat(table.headings().get(table.requireColumn("speed")).unit()).isEqualTo("km/h");
        assertThat(signal(log, "rational").values()).startsWith(2, 5.0 / 3, 2, 2.6);
        assertThat(signal(log, "curve").values()).startsWith(10, 10, 10, 15, 20, 25, 30, 30);
        assertThat(signal(log, "stairs").values()).startsWith(10, 10, 10, 10, 10, 30, 30, 30);
        assertThat(signal(log, "ranges").values()).startsWith(-1, 5, 5, -1, 7, -1);
        assertThat(table.labels(table.requireColumn("gear"))).isEqualTo(Map.of(1.0, "LOW", 2.0, "HIGH"));
        assertThat(table.isHeld(table.requireColumn("gear"))).isTrue();
        assertThat(signal(log, "patchy").values()).hasSize(14).startsWith(2, 2.125, 2.25, 2.375, 2.5, 3.5);
        assertThatThrownBy(() -> signal(log, "formula")).hasMessageContaining("is converted by the formula 'X * 2'");
    }

    /** The right values come from BigInteger. */
    @Test
    void anyBitFieldInAnyBlocks() throws Exception {
        var random = new SplittableRandom(20);
        for (int trial = 0; trial < 200; trial++) {
            int bits = trial % 5 == 0 ? 64 : random.nextInt(1, 65);
            int firstBit = random.nextInt(32);
            int dataType = random.nextInt(4);
            int bytes = Math.ceilDiv(firstBit + bits, 8) + random.nextInt(3);
            byte[] records = new byte[ROWS * bytes];
            random.nextBytes(records);
            var writer = new MdfWriter();
            long channels = writer.channel(writer.channel(0, "x", 0, dataType, firstBit, bits), "n", 3, 0, 0, 0);

            double[] values = signal(
                            read(writer.finish(
                                    writer.group(0, channels, 0, ROWS, bytes),
                                    writer.records(records, bytes, random),
                                    0)),
                            "x")
                    .values();

            for (int row = 0; row < ROWS; row++) {
                byte[] field = Arrays.copyOfRange(
                        records, row * bytes + firstBit / 8, row * bytes + Math.ceilDiv(firstBit + bits, 8));
                if (dataType % 2 == 0) {
                    ArrayUtils.reverse(field);
                }
                BigInteger range = BigInteger.TWO.pow(bits);
                BigInteger value =
                        new BigInteger(1, field).shiftRight(firstBit % 8).mod(range);
                assertThat(values[row])
                        .as("trial %d", trial)
                        .isEqualTo((dataType >= 2 && value.testBit(bits - 1) ? value.subtract(range) : value)
                                .doubleValue());
            }
        }
    }

    /** Two groups of the same channels' names, and one of texts. {@code stated} is the count of the first. */
    private static byte[] mixed(int stated) {
        var writer = new MdfWriter();
        ByteBuffer records = MdfWriter.little(ROWS * 18 + ROWS / 5 * 23);
        for (int row = 0; row < ROWS; row++) {
            records.putShort((short) 7).putDouble(row / 10.0).putDouble(row);
            if (row % 5 == 0) {
                records.putShort((short) 300).putDouble(row / 10.0).putFloat(-row);
                records.putShort((short) 2).putInt(3).put(new byte[3]);
            }
        }
        long fast = writer.channel(writer.channel(0, "x", 0, 4, 64, 64), "t", 2, 4, 0, 64);
        long slow = writer.channel(writer.channel(0, "x", 0, 4, 64, 32), "t", 2, 4, 0, 64);
        long groups = writer.group(
                writer.group(writer.group(0, 0, 2, ROWS / 5, 0), slow, 300, ROWS / 5, 12), fast, 7, stated, 16);
        return writer.finish(groups, writer.records(records.array(), 18, new SplittableRandom(1)), 2);
    }

    @Test
    void unsortedRecordsKeepTheirOwnTimes() throws Exception {
        TimedTable log = read(mixed(ROWS));

        assertThat(signal(log, "group1.x").values())
                .containsExactly(IntStream.range(0, ROWS).asDoubleStream().toArray());
        assertThat(signal(log, "group2.x").values()).hasSize(10).endsWith(-40, -45);
        assertThat(signal(log, "group2.x").times().lastNanos()).isEqualTo(4_500_000_000L);
        assertThatThrownBy(() -> signal(log, "x"))
                .isInstanceOfSatisfying(
                        InputException.class,
                        refusal -> assertThat(refusal.diagnostic().hint()).contains("group1.x, group2.x"));
        assertThatThrownBy(() -> signal(read(mixed(ROWS - 1)), "group1.x"))
                .hasMessageContaining("has 50 records, but states 49");
    }

    @Test
    void whatIsNoFinishedLogOfSignalsIsNamed() {
        var writer = new MdfWriter();
        long frames = writer.channel(writer.channel(0, "CAN_DataFrame", 0, 10, 64, 64), "Timestamp", 2, 4, 0, 64);
        byte[] bus = writer.finish(writer.group(0, frames, 0, 1, 16), writer.block("DT", new byte[16]), 0);
        assertThatThrownBy(() -> read(bus)).hasMessageContaining("holds raw bus frames (CAN_DataFrame)");

        byte[] open = mixed(ROWS);
        ByteBuffer.wrap(open)
                .put("UnFinMF ".getBytes(StandardCharsets.US_ASCII))
                .put(60, (byte) 1);
        assertThatThrownBy(() -> read(open)).hasMessageContaining("is not finalized");

        byte[] old = mixed(ROWS);
        old[28] = 0x4A;
        assertThatThrownBy(() -> read(old)).hasMessageContaining("is MDF 3");
    }
}
