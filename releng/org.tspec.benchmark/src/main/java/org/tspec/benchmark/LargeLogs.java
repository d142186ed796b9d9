package org.tspec.benchmark;

import java.util.stream.Collectors;
import java.util.function.Consumer;
import java.nio.file.Files;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.Locale;
import java.nio.file.Path;

/** A test on five of the 2,000 channels of an MDF file, beside asammdf reading those five. */
final class LargeLogs {
    private LargeLogs() {}

    static void measure(BenchmarkContext setup, Consumer<String> lines) throws IOException, InterruptedException {
        lines.accept("""

                | Log | File, MB | TSpec, s | Its peak, MB | asammdf, s | Without starting Python, s | Its peak, MB |
                |---|--:|--:|--:|--:|--:|--:|""");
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
        TimedCommand own = setup.command("run", Files.writeString(setup.scratch().resolve("log.tspec"), spec));
        TimedCommand peer = TimedCommand.of(setup.scratch(), setup.python("asammdf"), script, "read", log);
        double[] seconds = TimedCommand.medians(setup.effort().rounds, own, peer);
        double inner = Double.parseDouble(Files.readAllLines(peer.printed()).getLast());
        return String.format(
                Locale.ROOT,
                "| %s | %d | %.2f | %d | %.2f | %.2f | %d |",
                form,
                Files.size(log) / 1_000_000,
                seconds[0],
                own.peak().all(),
                seconds[1],
                inner,
                peer.peak().all());
    }

    private static String forEachChannel(String line) {
        return IntStream.of(7, 407, 807, 1207, 1607).mapToObj(line::formatted).collect(Collectors.joining());
    }
}
