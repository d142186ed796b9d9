package org.tspec.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.TextFiles;
import org.tspec.results.internal.RecordBinder;
import org.tspec.results.internal.ResultsJson;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A results.json of format 1, from this release or an earlier one.
 *
 * @param overrides the values that {@code --set} gave to constants, spelt as in a spec
 */
public record ResultsFile(long seed, Map<String, String> overrides, List<StoredJob> jobs) {
    private record Overrides(Map<String, String> set) {}

    /** Reads an output folder's results, or a file of results under any name. Those of an unfinished run are refused. */
    public static ResultsFile read(Path place) throws InputException {
        Path file = Files.isDirectory(place) ? place.resolve(OutputFolder.RESULTS) : place;
        ResultsFile results = readEvenIfUnfinished(file);
        if (results.jobs().stream().anyMatch(job -> job.header().kind().equals(OutputFolder.UNFINISHED))) {
            throw new InputException(
                    "results",
                    "'" + file + "' has no results: its run was refused or stopped, or is still going",
                    "repeat that run; the results of an earlier one are in '"
                            + file.resolveSibling(OutputFolder.PREVIOUS_RESULTS) + "'");
        }
        return results;
    }

    /** Reads the last results of an output folder. They outlast a later run that was refused or killed. */
    public static ResultsFile readLastFinished(Path folder) throws InputException, IOException {
        Path latest = folder.resolve(OutputFolder.RESULTS);
        Path previous = folder.resolve(OutputFolder.PREVIOUS_RESULTS);
        return read(OutputFolder.isUnfinished(latest) && Files.exists(previous) ? previous : latest);
    }

    /** Reads a file of results. An unfinished run has one job, whose message says why. */
    public static ResultsFile readEvenIfUnfinished(Path file) throws InputException {
        JsonNode root = parse(file);
        JsonNode format = root.path("format");
        if (!format.isInt() || format.intValue() < 1) {
            throw RecordBinder.damaged(file.toString(), "it has no 'format'");
        }
        if (format.intValue() > ResultsJson.FORMAT) {
            throw new InputException(
                    "results",
                    "'" + file + "' has format " + format + ", and this TSpec reads only format " + ResultsJson.FORMAT,
                    "use the newer TSpec that wrote it");
        }
        if (!root.path("seed").canConvertToLong() || !root.path("jobs").isArray()) {
            throw RecordBinder.damaged(file.toString(), "it lacks its 'seed' or its 'jobs'");
        }
        var jobs = new ArrayList<StoredJob>();
        for (JsonNode job : root.path("jobs")) {
            jobs.add(new StoredJob(job, file.toString()));
        }
        return new ResultsFile(
                root.path("seed").longValue(),
                RecordBinder.bind(root, Overrides.class, file.toString()).set(),
                List.copyOf(jobs));
    }

    private static JsonNode parse(Path file) throws InputException {
        if (!Files.exists(file)) {
            throw RecordBinder.refusal("there is no '" + file + "'");
        }
        try {
            return JsonMapper.shared().readTree(TextFiles.decode(Files.readAllBytes(file)));
        } catch (IOException failure) {
            throw RecordBinder.refusal("cannot read '" + file + "': " + Hints.cause(failure));
        } catch (JacksonException _) {
            throw RecordBinder.refusal("'" + file + "' is not JSON, or is cut short");
        }
    }

    /** Two specs of one run may each have a job of the name. That of {@code spec} is taken if there is one. */
    public Optional<StoredJob> job(String name, Path spec) {
        return jobs.stream()
                .filter(job -> job.header().name().equals(name))
                .min(Comparator.comparing(job -> !job.header().file().equals(String.valueOf(spec.getFileName()))));
    }
}
