package org.tspec.ui.internal.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.core.runtime.CoreException;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.io.text.TextFiles;
import org.tspec.ui.internal.TSpecPlugin;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the output folder of an earlier run, from the workbench or from the command line. */
public final class StoredRuns {
    private static final int FORMAT = 1;
    private static final long MOST_BYTES = 256L << 20;

    private StoredRuns() {}

    /** Reads a results.json. It names a spec without its folder; of {@code specs}, the nearest of that name is taken. */
    public static RunState read(Path file, List<Path> specs) throws CoreException {
        String name = "'" + file + "'";
        JsonNode root;
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw TSpecPlugin.failure(name + " is larger than 256 MB; open the report beside it instead.");
            }
            root = JsonMapper.shared().readTree(TextFiles.decode(Files.readAllBytes(file)));
        } catch (IOException failure) {
            throw TSpecPlugin.failure(name + " cannot be read: " + Hints.cause(failure));
        } catch (JacksonException failure) {
            throw TSpecPlugin.failure(
                    name + " is not JSON: " + failure.getOriginalMessage() + "; choose the results.json of a run.");
        }
        if (!root.path("format").isInt()
                || (root.path("format").asInt() == FORMAT && root.path("jobs").isEmpty())) {
            throw TSpecPlugin.failure(name + " holds no results of TSpec; choose the results.json of a run.");
        }
        if (root.path("format").asInt() != FORMAT) {
            throw TSpecPlugin.failure(
                    name + " has format " + root.path("format") + ", which is from a later TSpec; update the plug-in.");
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        List<ResultNode> jobs = root.path("jobs")
                .valueStream()
                .map(job -> new JobReader(job, nearest(job.path("file").asString(""), folder, specs)).read())
                .toList();
        return new RunState(false, jobs, 1, "loaded, seed " + root.path("seed").asString(""), folder, true);
    }

    private static @Nullable Path nearest(String name, Path folder, List<Path> specs) {
        return specs.stream()
                .filter(spec -> String.valueOf(spec.getFileName()).equals(name))
                .min(Comparator.comparingInt(spec -> Objects.equals(spec.getRoot(), folder.getRoot())
                        ? folder.relativize(spec).getNameCount()
                        : Integer.MAX_VALUE))
                .orElse(null);
    }
}
