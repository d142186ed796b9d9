package org.tspec.results.internal;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;

/** The traces of a run. The first of each job keep their previews; the others are read back if the report wants them. */
public final class SavedTraces {
    /** More than a search saves, and few enough that a large sweep takes no more memory than a small one. */
    private static final int PREVIEWS_PER_JOB = 200;

    private final Path folder;
    private final Map<String, Shape> shapes = new LinkedHashMap<>();
    private final Map<String, TracePreview> previews = new HashMap<>();
    private final Map<String, Integer> countsByJob = new HashMap<>();

    private record Shape(Grid grid, List<String> names) {}

    public SavedTraces(Path folder) {
        this.folder = folder;
    }

    /** Writes a trace to a path inside its job's folder. */
    public void save(String jobFolder, String path, Trace trace) throws IOException {
        int count = countsByJob.merge(jobFolder, 1, Integer::sum);
        Files.createDirectories(folder.resolve(jobFolder));
        try (Writer out = Files.newBufferedWriter(folder.resolve(path))) {
            TraceCsv.write(trace, out);
        }
        shapes.put(path, new Shape(trace.grid(), trace.names()));
        if (count <= PREVIEWS_PER_JOB) {
            previews.put(path, TracePreview.of(trace));
        }
    }

    /** In the order in which they were saved. */
    public Stream<String> paths() {
        return shapes.keySet().stream();
    }

    /** The previews of all but some. */
    public Map<String, TracePreview> previewsWithout(Set<String> omitted) throws IOException {
        var chosen = new LinkedHashMap<String, TracePreview>();
        for (Map.Entry<String, Shape> entry : shapes.entrySet()) {
            String path = entry.getKey();
            if (!omitted.contains(path)) {
                TracePreview kept = previews.get(path);
                chosen.put(path, kept != null ? kept : TracePreview.of(read(path, entry.getValue())));
            }
        }
        return chosen;
    }

    private Trace read(String path, Shape shape) throws IOException {
        return TraceCsv.read(folder.resolve(path), shape.grid(), shape.names());
    }
}
