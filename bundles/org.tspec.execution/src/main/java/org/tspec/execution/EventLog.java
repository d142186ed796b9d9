package org.tspec.execution;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.Progress;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.results.EventFile;
import org.tspec.results.OutputFolder;

/** Writes the course of a run to a file for another program, and passes it on to a listener. */
public final class EventLog implements RunListener, Closeable {
    private static final byte[] OPENING = "{\"event\":\"opened\",".getBytes(StandardCharsets.UTF_8);

    private final EventFile events;
    private final RunListener next;
    private int job = -1;

    /** {@code file} must be new or empty. */
    public EventLog(Path file, RunListener next) throws InputException {
        this.events = EventFile.open(file);
        this.next = next;
    }

    /**
     * For a resumed run, which tells its whole course again: {@code file} may also hold the events of an earlier run, unless
     * that is still writing to {@code out}.
     */
    public static EventLog replacing(Path file, Path out, RunListener next) throws InputException, IOException {
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                if (Arrays.equals(in.readNBytes(OPENING.length), OPENING)) {
                    try (var _ = OutputFolder.open(out)) {
                        Files.write(file, new byte[0]);
                    }
                }
            }
        }
        return new EventLog(file, next);
    }

    @Override
    public void diagnosed(Diagnostic diagnostic) {
        events.diagnosed(diagnostic);
        next.diagnosed(diagnostic);
    }

    @Override
    public void planned(List<PlannedJob> jobs, Path traces) {
        events.planned(jobs, traces);
        next.planned(jobs, traces);
    }

    @Override
    public Progress started(String jobName) {
        int index = ++job;
        events.started(index);
        Progress shown = next.started(jobName);
        return (done, total, note) -> {
            events.progressed(index, done, total, note);
            shown.report(done, total, note);
        };
    }

    @Override
    public void finished(JobResult result) {
        events.finished(job, result);
        next.finished(result);
    }

    @Override
    public void published(RunResult result, Path report) {
        events.published(report);
        next.published(result, report);
    }

    @Override
    public void close() throws IOException {
        events.close();
    }
}
