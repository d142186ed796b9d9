package org.tspec.runner.internal.resume;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.Journal;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The folder {@code .tspec-checkpoint} in an output folder, which is there until a run has ended. Its {@code run.json}
 * has the format and the run's {@link Fingerprint}; without that file there is nothing to resume. Job N has a
 * {@link JournalFile} {@code N.journal} and a {@link TraceFile} {@code N.traces}.
 */
public final class Checkpoint implements Closeable {
    private static final int FORMAT = 1;
    private static final String HEADER = "run.json";
    private static final String LOCK = "lock";
    private static final String CODE = "checkpoint";
    private static final String START_AFRESH = "run without --resume to start afresh";

    private final Path folder;

    /** Null if another run is using the folder, so that this one goes without. */
    private final @Nullable FileChannel lock;

    private Checkpoint(Path folder, @Nullable FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Takes over the checkpoint in {@code out} if {@code resume} is set and there is one, or else starts a new one. */
    public static Checkpoint open(Path out, Map<String, String> fingerprint, boolean resume)
            throws IOException, InputException {
        Path folder = Files.createDirectories(out.resolve(".tspec-checkpoint"));
        var checkpoint = new Checkpoint(folder, lock(folder));
        try {
            checkpoint.begin(fingerprint, resume);
            return checkpoint;
        } catch (IOException | InputException failure) {
            checkpoint.close();
            throw failure;
        }
    }

    private static @Nullable FileChannel lock(Path folder) throws IOException {
        FileChannel channel =
                FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean free;
        try {
            free = channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            free = false;
        } catch (IOException _) {
            free = true; // Some network drives have no locks.
        }
        if (!free) {
            channel.close();
        }
        return free ? channel : null;
    }

    private void begin(Map<String, String> fingerprint, boolean resume) throws IOException, InputException {
        if (resume && lock == null) {
            throw new InputException(
                    CODE,
                    "cannot resume: the run in '" + folder.getParent() + "' is still going",
                    "wait for it, or end it");
        }
        if (resume && Files.exists(folder.resolve(HEADER))) {
            requireSame(fingerprint);
        } else if (lock != null) {
            clear();
            Path draft = Files.writeString(
                    folder.resolve("0.draft"),
                    JsonMapper.shared().writeValueAsString(Map.of("format", FORMAT, "fingerprint", fingerprint)));
            Files.move(draft, folder.resolve(HEADER), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private void requireSame(Map<String, String> fingerprint) throws IOException, InputException {
        JsonNode header;
        try {
            header = JsonMapper.shared().readTree(Files.readAllBytes(folder.resolve(HEADER)));
        } catch (JacksonException _) {
            header = JsonMapper.shared().missingNode();
        }
        if (header.path("format").asInt(0) != FORMAT) {
            throw new InputException(
                    CODE, "cannot resume: '" + folder + "' is damaged, or from another version of TSpec", START_AFRESH);
        }
        JsonNode earlier = header.path("fingerprint");
        List<String> changed = Stream.concat(fingerprint.keySet().stream(), earlier.propertyNames().stream())
                .distinct()
                .filter(part -> !earlier.path(part).asString("?").equals(fingerprint.get(part)))
                .toList();
        if (!changed.isEmpty()) {
            throw new InputException(
                    CODE,
                    "cannot resume: " + String.join(" and ", changed) + (changed.size() == 1 ? " has" : " have")
                            + " changed since the run in '" + folder.getParent() + "' began",
                    "undo the change, or " + START_AFRESH);
        }
    }

    /** The record of the job at an index. The last job is not kept once finished, as the results follow at once. */
    public JobRecord job(int index, boolean last) throws IOException {
        return lock == null
                ? new JobRecord(Journal.NONE, null)
                : new JobRecord(
                        new JournalFile(folder.resolve(index + ".journal")),
                        last ? null : folder.resolve(index + ".traces"));
    }

    /** The header goes first, so that a kill leaves no half of a checkpoint. */
    private void clear() throws IOException {
        Files.deleteIfExists(folder.resolve(HEADER));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(
                            file -> String.valueOf(file.getFileName()).matches("\\d+\\.(journal|traces|draft)"))
                    .toList()) {
                Files.delete(file);
            }
        }
    }

    /** Removes it, as the run has ended. */
    public void discard() throws IOException {
        if (lock != null) {
            clear();
            Files.deleteIfExists(folder.resolve(LOCK));
            // On Windows a deleted file stays in its folder until it is closed.
            lock.close();
            // It stays if the user has put a file into it.
            var _ = folder.toFile().delete();
        }
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }
}
