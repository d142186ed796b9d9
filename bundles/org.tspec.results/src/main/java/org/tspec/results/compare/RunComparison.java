package org.tspec.results.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import org.tspec.results.ResultsFile;
import org.tspec.results.StoredJob;
import org.tspec.results.internal.ResultsJson;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.node.ObjectNode;

/**
 * What changed from one run to another.
 *
 * @param changes the worst first
 * @param stillNotPassed how many parts have the same verdict in both runs, other than passed or completed
 * @param withinThreshold how many margins moved too little to be listed
 */
public record RunComparison(
        Side before, Side after, List<RunDifference> changes, int stillNotPassed, int withinThreshold) {
    private static final int JSON_FORMAT = 1;

    /**
     * One of the two runs.
     *
     * @param hasDefinitions false for results of TSpec 0.1, which record neither constants nor inputs
     */
    public record Side(long seed, Verdict verdict, boolean hasDefinitions) {
        private static Side of(long seed, List<ComparedJob> jobs) {
            return new Side(
                    seed,
                    Verdict.worst(jobs.stream().map(job -> job.root().verdict())),
                    jobs.stream().allMatch(job -> job.definition() != null));
        }
    }

    public RunComparison {
        changes = List.copyOf(changes);
    }

    /** Each path is an output folder, or its results.json under any name. */
    public static RunComparison of(Path before, Path after, MarginThreshold threshold) throws InputException {
        ResultsFile oldRun = ResultsFile.read(before);
        ResultsFile newRun = ResultsFile.read(after);
        List<ComparedJob> oldJobs = jobsOf(oldRun);
        List<ComparedJob> newJobs = jobsOf(newRun);
        var finder = new DifferenceFinder(threshold);
        finder.compareRuns(oldJobs, newJobs, flagsOf(oldRun), flagsOf(newRun));
        return new RunComparison(
                Side.of(oldRun.seed(), oldJobs),
                Side.of(newRun.seed(), newJobs),
                finder.changes(),
                finder.stillNotPassed(),
                finder.withinThreshold());
    }

    private static List<ComparedJob> jobsOf(ResultsFile run) throws InputException {
        var jobs = new ArrayList<ComparedJob>();
        for (StoredJob job : run.jobs()) {
            jobs.add(ComparedJob.of(job));
        }
        return jobs;
    }

    private static List<String> flagsOf(ResultsFile run) {
        return run.overrides().entrySet().stream()
                .map(override -> "--set " + override.getKey() + "=" + override.getValue())
                .toList();
    }

    /** Whether something got worse, or is no longer tested as it was. */
    public boolean hasRegression() {
        return changes.stream().anyMatch(RunDifference::isRegression);
    }

    public long count(RunDifference.Kind kind) {
        return changes.stream().filter(change -> change.kind() == kind).count();
    }

    /** By the conventions of results.json; in ASCII, which survives any encoding of standard output. */
    public String toJson() {
        ObjectNode root = ResultsJson.MAPPER.createObjectNode().put("format", JSON_FORMAT);
        root.putObject("old").put("seed", before.seed()).putPOJO("verdict", before.verdict());
        root.putObject("new").put("seed", after.seed()).putPOJO("verdict", after.verdict());
        root.put("regression", hasRegression())
                .put("stillNotPassed", stillNotPassed)
                .put("withinThreshold", withinThreshold)
                .putPOJO(
                        "changes", changes.stream().map(RunComparison::fieldsOf).toList());
        return ResultsJson.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(root);
    }

    private static ObjectNode fieldsOf(RunDifference change) {
        boolean finding =
                change.kind() == RunDifference.Kind.NEW_FINDING || change.kind() == RunDifference.Kind.LOST_FINDING;
        return ResultsJson.MAPPER
                .createObjectNode()
                .put("kind", change.kind().storedName())
                .put("job", change.place().job())
                .put("case", change.place().testCase())
                .put(finding ? "finding" : "expectation", change.place().item())
                .set("old", ResultsJson.MAPPER.valueToTree(change.before()))
                .set("new", ResultsJson.MAPPER.valueToTree(change.after()))
                .removeNulls();
    }
}
