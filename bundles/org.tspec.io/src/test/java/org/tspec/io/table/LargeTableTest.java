package org.tspec.io.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;

/** Tables that are not kept in memory, but read again for the columns in use. */
class LargeTableTest {
    private static final int COLUMNS = 12;

    @TempDir
    Path folder;

    /** Reads one column of a table after the other, in a JVM of its own. */
    static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] arguments) {
            try {
                Table table = Table.read(Path.of(arguments[0]));
                for (int column = 0; column < COLUMNS; column++) {
                    System.out.println(table.numbers(column)[table.rows() - 1]);
                }
            } catch (InputException refusal) {
                System.out.println(
                        refusal.getMessage() + "; " + refusal.diagnostic().hint());
            }
        }
    }

    /** The time counts the rows from 0, and each other cell is its column's number and a half. */
    private Path table(int rows, String end) throws IOException {
        String cells = IntStream.range(1, COLUMNS)
                .mapToObj(column -> "," + column + ".5")
                .collect(Collectors.joining());
        Path file = folder.resolve("log.csv");
        try (var out = Files.newBufferedWriter(file, ISO_8859_1)) {
            out.write("time" + cells.replace(",", ",u") + "\n");
            for (int row = 0; row < rows; row++) {
                out.write(row + cells + "\n");
            }
            out.write(end);
        }
        return file;
    }

    @Test
    void onlyTheColumnsInUseTakeMemoryAndTooManyAreRefused() throws Exception {
        Path file = table(300_000, "");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx12m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeap.class.getName(),
                        file.toString())
                .redirectErrorStream(true)
                .start();
        List<String> lines = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();

        assertThat(Files.size(file)).isGreaterThan(15_000_000);
        assertThat(lines).containsSequence("299999.0", "1.5");
        assertThat(lines.getLast()).contains("log.csv', column", "300000 rows, does not fit", "TSPEC_JAVA_OPTIONS");
    }

    @Test
    void allColumnsTakeFewPasses() throws InputException {
        var passes = new AtomicInteger();
        RowSource counted = _ -> passes.incrementAndGet();
        var columns =
                new ColumnParser(counted, NumberStyle.POINT, 100_000, Collections.nCopies(100, ColumnHeading.of("")));
        for (int column = 0; column < 100; column++) {
            columns.column(column);
        }
        assertThat(passes).hasValueBetween(2, 5);
    }

    @Test
    void theLastRowCountsForTheEncodingAndHasItsNumber() throws Exception {
        Table table = Table.read(table(100_000, "\n# \"two\nlines\n100000,\"1.5\",\"2\n\u00B5m\"\n"));
        assertThatThrownBy(() -> table.numbers(1))
                .hasMessageEndingWith("row 100004, column 2 (u1.5): the cell is empty");
        assertThatThrownBy(() -> table.arrays(2, 1)).hasMessageContaining("row 100004");
        assertThat(table.text(table.rows() - 1, 2)).isEqualTo("2\n\u00B5m");
    }

    @Test
    void columnsNeverComeFromTwoVersionsOfAFile() throws Exception {
        Path file = table(100_000, "");
        Table table = Table.read(file);
        Files.writeString(file, "100000,1\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> table.numbers(1)).hasMessageEndingWith("log.csv' has changed while it was read");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the file would not be sparse")
    void aFilePastTheLimitIsRefusedUnread() throws IOException {
        Path file = folder.resolve("huge.csv");
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(33L << 30);
        }
        assertThatThrownBy(() -> Table.read(file)).hasMessageEndingWith("is larger than 32 GiB");
    }
}
