package org.tspec.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.tspec.core.result.JobResult;
import org.tspec.execution.RunListener;
import org.tspec.execution.RunRequest;
import org.tspec.game.MergeDetails;
import org.tspec.runner.Run;

/** Runs merges of the lane change example, as the command does. As a program, it measures one in a JVM of its own. */
public final class GameRun {
    private GameRun() {}

    /** Runs the declarations at a length of the road. Their times are this thread's CPU time, which has the finer grain. */
    static List<JobResult> merges(Path root, Path scratch, int length, String declarations) throws IOException {
        return merges(
                root, scratch, length, declarations, ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    private static List<JobResult> merges(Path root, Path scratch, int length, String declarations, LongSupplier clock)
            throws IOException {
        Path spec = Files.writeString(
                scratch.resolve("merges.tspec"),
                "import \"" + root.resolve("examples/highway/lane-change.tspec") + "\"\n" + declarations);
        var request = RunRequest.local(
                List.of(spec),
                List.of(),
                scratch.resolve("merges"),
                1,
                1,
                Map.of("length", String.valueOf(length)),
                scratch);
        RunListener listener = problem -> {
            throw new IllegalStateException(problem.message());
        };
        return new Run(request, listener, clock).execute().orElseThrow().jobs();
    }

    /** Takes the checkout, a scratch folder and the length. Prints positions, moves, CPU seconds and peak resident MiB. */
    public static void main(String[] arguments) throws IOException {
        int length = Integer.parseInt(arguments[2]);
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        JobResult job = merges(
                        Path.of(arguments[0]),
                        Path.of(arguments[1]),
                        length,
                        "merge M of InFront, Behind { maximize x }",
                        system::getProcessCpuTime)
                .getFirst();
        String peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findFirst()
                .orElseThrow();
        String size = "refused refused";
        if (job.findings().details() instanceof MergeDetails details) {
            if (!details.runs().getFirst().objective().equals(Optional.of(length - 1.0))) {
                throw new IllegalStateException(
                        "the run achieved " + details.runs().getFirst().objective());
            }
            size = details.positions() + " " + details.moves();
        }
        System.out.println(size + " " + job.elapsed().toMillis() / 1000.0 + " "
                + Long.parseLong(peak.replaceAll("\\D", "")) / 1024);
    }
}
