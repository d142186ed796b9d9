package org.tspec.execution.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.output.ToolVersion;

/**
 * The folder {@code .tspec-checkpoint} in an output folder, which is there until a run is complete. One with work that a
 * run does not go on from is kept as {@code .tspec-checkpoint-N}, until a run with its fingerprint resumes it or is complete.
 */
public final class Checkpoint {
    private static final String NAME = ".tspec-checkpoint";
    private static final String CODE = "checkpoint";
    private static final String START_AFRESH = "run without --resume to start from the beginning";

    private final Path out;
    private final Map<String, String> fingerprint;
    private final Consumer<Diagnostic> warnings;
    private final CheckpointFolder current;

    private Checkpoint(Path out, Map<String, String> fingerprint, Consumer<Diagnostic> warnings) {
        this.out = out;
        this.fingerprint = fingerprint;
        this.warnings = warnings;
        current = new CheckpointFolder(out.resolve(NAME));
    }

    /**
     * Takes over a checkpoint in {@code out} if {@code resume} is set and there is one, or else starts a new one. The
     * caller must have locked {@code out}.
     */
    public static Checkpoint open(
            Path out, Map<String, String> fingerprint, boolean resume, Consumer<Diagnostic> warnings)
            throws IOException, InputException {
        var checkpoint = new Checkpoint(out, fingerprint, warnings);
        if (resume) {
            checkpoint.resume();
        } else {
            checkpoint.setAside().ifPresent(checkpoint::warnOfKept);
            checkpoint.current.start(fingerprint);
        }
        return checkpoint;
    }

    private void resume() throws IOException, InputException {
        CheckpointFolder best = null;
        for (CheckpointFolder candidate : withSameInputs()) {
            if (candidate.version().equals(ToolVersion.current())
                    && (best == null || candidate.journalBytes() > best.journalBytes())) {
                best = candidate;
            }
        }
        if (best == null) {
            if (current.isStarted()) {
                refuseOrSetAside();
            }
            current.start(fingerprint);
        } else if (!best.equals(current)) {
            boolean same = current.changes(fingerprint).isEmpty();
            setAside().filter(_ -> !same).ifPresent(this::warnOfKept);
            Files.move(best.path(), current.path());
        }
    }

    /** Another version may simulate or judge differently, so its work is never reused, and its inputs do not matter. */
    private void refuseOrSetAside() throws IOException, InputException {
        if (!current.isReadable()) {
            throw new InputException(
                    CODE,
                    "cannot resume: '" + current.path() + "' is damaged, or from another version of TSpec",
                    START_AFRESH);
        }
        String version = current.version();
        if (version.equals(ToolVersion.current())) {
            List<String> changed = current.changes(fingerprint);
            throw new InputException(
                    CODE,
                    "cannot resume: " + String.join(" and ", changed) + (changed.size() == 1 ? " has" : " have")
                            + " changed since the run in '" + out + "' began",
                    "undo the change, or " + START_AFRESH);
        }
        setAside()
                .ifPresent(kept -> warn(
                        "the results in the checkpoint are from TSpec " + version + ", and cannot be reused, as TSpec "
                                + ToolVersion.current() + " may judge differently; all jobs start again",
                        "to go on with TSpec " + version + " instead, stop this run, and move '" + kept + "' to '"
                                + NAME + "' in a new output folder"));
    }

    /** Frees the place of the current checkpoint, and says where that went if it had any work. */
    private Optional<Path> setAside() throws IOException {
        if (!current.isStarted() || (current.isReadable() && current.journalBytes() == 0)) {
            current.delete();
            if (!Files.exists(current.path())) {
                return Optional.empty();
            }
        }
        Path kept = Stream.iterate(1, number -> number + 1)
                .map(number -> out.resolve(NAME + "-" + number))
                .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
        return Optional.of(Files.move(current.path(), kept));
    }

    private void warnOfKept(Path kept) {
        warn(
                "this run does not go on from the checkpoint of an unfinished run; that is kept as '" + kept
                        + "' until a run of the same inputs is complete",
                "to go on from it, stop this run, and repeat the command of that run with --resume; or delete it");
    }

    private void warn(String message, String hint) {
        warnings.accept(new Diagnostic(Diagnostic.Severity.WARNING, CODE, null, message, hint));
    }

    /** The current one first. */
    private List<CheckpointFolder> withSameInputs() throws IOException {
        var same = new ArrayList<CheckpointFolder>();
        try (Stream<Path> files = Files.list(out)) {
            for (Path path : files.filter(
                            file -> String.valueOf(file.getFileName()).matches("\\" + NAME + "(-\\d+)?"))
                    .sorted()
                    .toList()) {
                var folder = new CheckpointFolder(path);
                if (folder.isReadable() && folder.changes(fingerprint).isEmpty()) {
                    same.add(folder);
                }
            }
        }
        return same;
    }

    /** The record of the job at an index. The last job is not kept once finished, as the results follow at once. */
    public JobRecord job(int index, boolean last) throws IOException {
        return new JobRecord(
                new JournalFile(current.path().resolve(index + ".journal")),
                last ? null : current.path().resolve(index + ".traces"));
    }

    /** Removes it and all others of the same inputs, as the run is complete. */
    public void discard() throws IOException {
        for (CheckpointFolder folder : withSameInputs()) {
            folder.delete();
        }
    }
}
