package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A test on five of the 2,000 channels of an MDF file, beside asammdf reading those five. */
final class LargeLogs {
    private LargeLogs() {}

    static void measure(BenchmarkContext setup, Consumer<String> lines) throws IOException, InterruptedException {
        lines.accept("""

                | Log | File, MB | TSpec, s | Its peak, MB | asammdf, s | Its peak, MB |
                |---|--:|--:|--:|--:|--:|""");
        lines.accept(row(setup, "One channel group", 1, 0));
        lines.accept(row(setup, "20 channel groups", 20, 0));
        lines.accept(row(setup, "One group, transposed and deflated", 1, 2));
    }

    private static String row(BenchmarkContext setup, String form, int groups, int compression)
            throws IOException, InterruptedException {
        Path script = setup.module("src/main/python/logs.py");
        Path log = setup.scratch().resolve("log.mf4");
        int rows = setup.effort() == Effort.QUICK ? 1000 : 125_000;
        TimedCommand.of(setup.scratch(), setup.python("asammdf"), script, "write", log, rows, groups, compression)
                .seconds();
        String spec = "system Log { log \"log.mf4\"  timestep 10 ms\n" + forEachChannel("output c%d\n")
                + "}\ntest Bounded on Log {\n" + forEachChannel("expect always c%d < 2\n") + "}\n";
        TimedCommand own =
                setup.command("run", Files.writeString(setup.scratch().resolve("log.tspec"), spec));
        TimedCommand peer = TimedCommand.of(setup.scratch(), setup.python("asammdf"), script, "read", log);
        return String.format(
                Locale.ROOT,
                "| %s | %d | %.1f | %d | %.1f | %d |",
                form,
                Files.size(log) / 1_000_000,
                processorSeconds(own),
                own.peak().all(),
                processorSeconds(peer),
                peer.peak().all());
    }

    /** The least of two runs, of the user and of the system together. */
    private static double processorSeconds(TimedCommand command) throws IOException, InterruptedException {
        List<String> shell = List.of("bash", "-c", "LC_NUMERIC=C; TIMEFORMAT='%U %S'; time \"$@\"", "timed");
        var timed = new TimedCommand(
                command.folder(),
                0,
                Stream.concat(shell.stream(), command.words().stream()).toList());
        double least = Double.POSITIVE_INFINITY;
        for (int round = 0; round < 2; round++) {
            timed.seconds();
            String times = Files.readAllLines(timed.printed()).getLast();
            least = Math.min(
                    least,
                    Stream.of(times.split(" ")).mapToDouble(Double::parseDouble).sum());
        }
        return least;
    }

    private static String forEachChannel(String line) {
        return IntStream.of(7, 407, 807, 1207, 1607).mapToObj(line::formatted).collect(Collectors.joining());
    }
}
