package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobResult;
import org.tspec.cosim.WorkerPool;
import org.tspec.execution.RunRequest;
import org.tspec.runner.Run;

/**
 * Seeds one fault at a time in the loops of the zoo that are built as controller, plant and sensor, and has each
 * located. The FMUs must have been built. System properties serve the work on the method:
 *
 * <ul>
 *   <li>{@code faults.only}, a regular expression that the whole {@linkplain SeededFault#name name} of a fault must match;
 *   <li>{@code faults.loops}, the same for the name of a loop;
 *   <li>{@code faults.specs}, a folder that keeps the spec of each fault;
 *   <li>{@code faults.localize=false}, which stops when the specs are written.
 * </ul>
 */
final class LocalizationZoo {
    /** The loops whose figures the manual reports, and those on which the method is developed. */
    enum Half {
        UNSEEN,
        DEVELOPMENT;

        private static Half of(Path loop) {
            return loop.resolveSibling("").endsWith("held-out")
                            || ZooLoop.name(loop).equals("web_tension")
                    ? UNSEEN
                    : DEVELOPMENT;
        }
    }

    private LocalizationZoo() {}

    static String measure(BenchmarkContext setup, Half half) throws IOException, InputException {
        var only = Pattern.compile(System.getProperty("faults.only", ".*"));
        Path specs = Files.createDirectories(
                Path.of(System.getProperty("faults.specs", setup.scratch().toString())));
        boolean localizes = Boolean.parseBoolean(System.getProperty("faults.localize", "true"));
        long most = setup.effort() == Effort.FULL ? Long.MAX_VALUE : 1;
        var scores = new ArrayList<LocalizationScore>();
        int written = 0;
        try (WorkerPool workers = setup.pool(1)) {
            for (Path file : loops(setup, half).stream().limit(most).toList()) {
                var loop = new ZooLoop(setup, file, workers);
                for (SeededFault fault : FaultSeeder.faults(loop, only.asMatchPredicate()).stream()
                        .limit(most)
                        .toList()) {
                    Path spec = Files.writeString(specs.resolve(fault.name() + ".tspec"), loop.localizing(fault));
                    written++;
                    if (localizes) {
                        scores.add(LocalizationScore.of(fault, FaultSeeder.elements(loop), localize(setup, spec)));
                        System.err.println(scores.getLast().sentence());
                    }
                }
            }
        }
        return scores.isEmpty() ? written + " specs are in " + specs : LocalizationTables.of(scores);
    }

    private static List<Path> loops(BenchmarkContext setup, Half half) throws IOException {
        try (Stream<Path> files = Files.walk(setup.root().resolve("fmus/zoo"))) {
            return files.filter(file -> file.toString().endsWith(ZooLoop.SUFFIX) && Half.of(file) == half)
                    .filter(file -> ZooLoop.name(file).matches(System.getProperty("faults.loops", ".*")))
                    .sorted()
                    .toList();
        }
    }

    private static JobResult localize(BenchmarkContext setup, Path spec) throws IOException {
        var request = RunRequest.local(
                List.of(spec),
                List.of(ZooLoop.JOB),
                setup.scratch().resolve("out"),
                Runtime.getRuntime().availableProcessors(),
                1,
                Map.of(),
                setup.scratch());
        return new Run(request, System.err::println, System::nanoTime)
                .execute()
                .orElseThrow()
                .jobs()
                .getLast();
    }
}
