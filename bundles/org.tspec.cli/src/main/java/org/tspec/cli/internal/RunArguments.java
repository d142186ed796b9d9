package org.tspec.cli.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that {@code run} and {@code audit} share. */
final class RunArguments {
    static final Path DEFAULT_OUT = Path.of("tspec-out");

    @Option(names = "--out", paramLabel = "DIR", description = "The output folder (default: ${DEFAULT-VALUE}).")
    Path out = DEFAULT_OUT;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many simulations run at once (default: one per core, here or on the cluster).")
    @Nullable
    Integer jobs;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of all randomness (default: 1, or that of an exported campaign).")
    @Nullable
    Long seed;

    @Option(names = "--resume", description = "Go on from where a run into the same folder was interrupted.")
    boolean resume;

    @Option(
            names = "--events",
            paramLabel = "FILE",
            description = "Write progress and results to a new file, as JSON lines.")
    @Nullable
    Path events;
}
