package org.tspec.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * One timed piece of work.
 *
 * @param checksum the sum of the outputs in the last row of each simulation, which shows that the work was the same
 */
record Timing(double seconds, double checksum) {
    private static final double RELATIVE_TOLERANCE = 1e-9;

    /** The median time of some rounds, each of which must have the given checksum. */
    static double median(String who, List<Timing> rounds, double checksum) {
        for (Timing round : rounds) {
            if (!(Math.abs(round.checksum - checksum) <= RELATIVE_TOLERANCE * Math.abs(checksum))) {
                throw new IllegalStateException(who + " computed " + round.checksum + ", not " + checksum);
            }
        }
        return rounds.stream().mapToDouble(Timing::seconds).sorted().toArray()[rounds.size() / 2];
    }

    /** Starts a program that prints a line of seconds and checksum for each round. */
    static Process start(Path folder, Object... command) throws IOException {
        return new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Waits for such a program. */
    static List<Timing> printedBy(Process process) throws IOException, InterruptedException {
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("a measured program ended with status " + process.exitValue());
        }
        return printed.lines()
                .map(line -> line.split(" ", 2))
                .map(words -> new Timing(Double.parseDouble(words[0]), Double.parseDouble(words[1])))
                .toList();
    }
}
