package org.tspec.execution.internal;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.Journal;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.Verdict;
import org.tspec.io.text.Digests;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One job's part of a checkpoint: its journal, and once it is finished, its findings and its traces. */
public final class JobRecord {
    private static final String FINISHED = "finished";

    private final Journal journal;
    private final @Nullable Path traceFile;
    private final List<String> names = new ArrayList<>();
    private final List<String> paths = new ArrayList<>();

    /**
     * What is kept of a finished job.
     *
     * @param names those that it saved its traces under, and {@code paths} those that they got
     * @param digest of the file of its traces
     * @param type the class of its details
     */
    record Finished(
            Verdict verdict,
            @Nullable String message,
            long simulations,
            String type,
            JsonNode details,
            List<String> names,
            List<String> paths,
            String digest) {
        /** Jackson reads a missing field as null, and reports what is thrown here as its own failure. */
        Finished {
            names = List.copyOf(names);
            paths = List.copyOf(paths);
            if (Stream.of(verdict, type, details, digest).anyMatch(Objects::isNull)
                    || !details.isObject()
                    || names.size() != paths.size()) {
                throw new IllegalArgumentException("a field is missing");
            }
        }

        Findings findings() throws ClassNotFoundException {
            Class<? extends JobDetails> kind =
                    Class.forName(type, false, JobRecord.class.getClassLoader()).asSubclass(JobDetails.class);
            return new Findings(
                    verdict, message, simulations, JsonMapper.shared().treeToValue(details, kind));
        }
    }

    /** With no {@code traceFile}, the finished job is not kept. */
    JobRecord(Journal journal, @Nullable Path traceFile) {
        this.journal = journal;
        this.traceFile = traceFile;
    }

    public Journal journal() {
        return journal;
    }

    /** What an earlier attempt found, if it finished the job. Its traces are saved again, in their order. */
    public Optional<Findings> restore(TraceStore store) throws IOException {
        Optional<List<String>> noted = journal.recall(FINISHED);
        if (traceFile == null) {
            return Optional.empty();
        }
        try {
            Finished finished = noted.map(text -> JsonMapper.shared().readValue(String.join("", text), Finished.class))
                    .orElse(null);
            if (finished != null && finished.digest().equals(digest(traceFile))) {
                Findings findings = finished.findings();
                return saveAgain(finished, traceFile, store) ? Optional.of(findings) : discard(traceFile);
            }
            return discard(traceFile);
        } catch (JacksonException | ClassNotFoundException | ClassCastException _) {
            // Another version of TSpec wrote it.
            return discard(traceFile);
        }
    }

    /** Empty for a job that saved no trace. */
    private static String digest(Path file) throws IOException {
        return Files.isRegularFile(file) ? Digests.sha256(file) : "";
    }

    private static Optional<Findings> discard(Path file) throws IOException {
        Files.deleteIfExists(file);
        return Optional.empty();
    }

    /** Returns whether each trace got its old path, which a user's file may have taken since. */
    private static boolean saveAgain(Finished finished, Path file, TraceStore store) throws IOException {
        if (finished.names().isEmpty()) {
            return true;
        }
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int index = 0; index < finished.names().size(); index++) {
                if (!store.save(finished.names().get(index), TraceFile.next(in))
                        .equals(finished.paths().get(index))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A store that also keeps each trace here. */
    public TraceStore recording(TraceStore store) {
        Path file = traceFile;
        return file == null
                ? store
                : (name, trace) -> {
                    String path = store.save(name, trace);
                    try {
                        TraceFile.append(file, trace);
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                    names.add(name);
                    paths.add(path);
                    return path;
                };
    }

    /** Keeps the findings. A job that was an error, or whose findings do not read back as they are, is run again. */
    public void finish(Findings findings) throws IOException {
        if (traceFile == null || findings.verdict() == Verdict.ERROR) {
            return;
        }
        try {
            String text = JsonMapper.shared()
                    .writeValueAsString(new Finished(
                            findings.verdict(),
                            findings.message(),
                            findings.simulations(),
                            findings.details().getClass().getName(),
                            JsonMapper.shared().valueToTree(findings.details()),
                            names,
                            paths,
                            digest(traceFile)));
            if (JsonMapper.shared().readValue(text, Finished.class).findings().equals(findings)) {
                journal.note(FINISHED, List.of(text));
            }
        } catch (JacksonException | ClassNotFoundException _) {
            discard(traceFile);
        }
    }
}
