package org.tspec.results.compare;

import java.nio.file.Path;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;

/**
 * What changed from one run to another.
 *
 * @param changes the worst first
 * @param stillNotPassed how many parts have the same verdict in both runs, other than passed or completed
 * @param withinThreshold how many margins moved too little to be listed
 */
public record RunComparison(
        Side before, Side after, List<RunDifference> changes, int stillNotPassed, int withinThreshold) {
    /**
     * One of the two runs.
     *
     * @param hasDefinitions false for results of TSpec 0.1, which record neither constants nor inputs
     */
    public record Side(long seed, Verdict verdict, boolean hasDefinitions) {}

    public RunComparison {
        changes = List.copyOf(changes);
    }

    /** Each path is an output folder, or its results.json under any name. */
    public static RunComparison of(Path before, Path after, MarginThreshold threshold) throws InputException {
        return DifferenceFinder.between(StoredRun.read(before), StoredRun.read(after), threshold);
    }

    /** Whether something got worse, or is no longer tested as it was. */
    public boolean hasRegression() {
        return changes.stream().anyMatch(RunDifference::isRegression);
    }

    public long count(RunDifference.Kind kind) {
        return changes.stream().filter(change -> change.kind() == kind).count();
    }

    /** In ASCII, as docs/compare.md describes it. */
    public String toJson() {
        return ComparisonJson.render(this);
    }
}
