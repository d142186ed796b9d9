package org.tspec.results;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobResult;
import org.tspec.results.internal.ResultsJson;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tells another program what a run is doing: one JSON object a line, each flushed as it happens. Jobs are numbered from
 * 0 in the order of the {@code planned} event, because specs may give two jobs one name.
 */
public final class EventFile implements Closeable {
    private static final int FORMAT = 1;

    private final Writer out;

    private EventFile(Writer out) {
        this.out = out;
    }

    /** Starts a file that is new or empty. */
    public static EventFile open(Path file) throws InputException {
        try {
            if (Files.isRegularFile(file) && Files.size(file) > 0) {
                throw new InputException(
                        "events",
                        "'" + file + "' is not empty, and will not be overwritten",
                        "give --events a new file");
            }
            var events =
                    new EventFile(Files.newBufferedWriter(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
            events.write(event("opened").put("format", FORMAT));
            return events;
        } catch (IOException failure) {
            throw new InputException(
                    "events", "cannot write to '" + file + "': " + Hints.cause(failure), "give --events another file");
        }
    }

    public void diagnosed(Diagnostic diagnostic) {
        ObjectNode event = event("diagnosed")
                .put("severity", diagnostic.isError() ? "error" : "warning")
                .put("code", diagnostic.code())
                .put("message", diagnostic.message())
                .put("hint", diagnostic.hint());
        SourcePosition position = diagnostic.position();
        write(position == null ? event : placed(event, position));
    }

    /** {@code traces} is the folder that the paths of traces are relative to until the results are published. */
    public void planned(List<PlannedJob> jobs, Path traces) {
        ObjectNode event = event("planned").put("traces", absolute(traces));
        ArrayNode list = event.putArray("jobs");
        jobs.forEach(job -> placed(list.addObject().put("name", job.name()).put("kind", job.kind()), job.position()));
        write(event);
    }

    public void started(int job) {
        write(event("started").put("job", job));
    }

    public void progressed(int job, long done, long total, String note) {
        write(event("progressed")
                .put("job", job)
                .put("done", done)
                .put("total", total)
                .put("note", note));
    }

    public void finished(int job, JobResult result) {
        write(event("finished")
                .put("job", job)
                .put("seconds", result.elapsed().toMillis() / 1000.0)
                .set("result", ResultsJson.tree(result)));
    }

    public void published(Path report) {
        write(event("published").put("report", absolute(report)));
    }

    private static ObjectNode event(String name) {
        return JsonMapper.shared().createObjectNode().put("event", name);
    }

    private static ObjectNode placed(ObjectNode node, SourcePosition position) {
        return node.put("file", absolute(position.file()))
                .put("line", position.line())
                .put("column", position.column());
    }

    private static String absolute(Path path) {
        return path.toAbsolutePath().normalize().toString();
    }

    private void write(ObjectNode event) {
        try {
            out.write(event + "\n");
            out.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
