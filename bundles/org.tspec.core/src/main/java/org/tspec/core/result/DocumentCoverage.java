package org.tspec.core.result;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run has covered of an imported document of requirements.
 *
 * @param file its path as the spec has it, or its name if that is absolute
 * @param uncovered the identifiers of those that nothing covers
 * @param requirements all of them, in the document's order
 */
public record DocumentCoverage(String file, List<String> uncovered, List<Item> requirements) {
    private static final int MOST_LISTED = 10;

    /**
     * A requirement of the document.
     *
     * @param verdict the worst of what covers it; null if nothing does
     */
    public record Item(String id, String text, @Nullable Verdict verdict, List<Cover> coveredBy) {
        public static Item of(String id, String text, List<Cover> covers) {
            return new Item(
                    id,
                    text,
                    covers.isEmpty() ? null : Verdict.worst(covers.stream().map(Cover::verdict)),
                    covers);
        }
    }

    /**
     * A {@code requirement} or a named {@code expect} in one job.
     *
     * @param name as the job's results have it
     * @param job null if no job of the run expects it, and it is untested for that reason
     */
    public record Cover(String name, @Nullable String job, Verdict verdict) {}

    public static DocumentCoverage of(String file, List<Item> requirements) {
        return new DocumentCoverage(
                file,
                requirements.stream()
                        .filter(item -> item.verdict() == null)
                        .map(Item::id)
                        .toList(),
                requirements);
    }

    /** As in "cruise.csv: 18 of 20 requirements are covered (17 passed, 1 failed); not covered: REQ-7, REQ-9". */
    public String sentence() {
        String tally = Verdict.tally(requirements.stream().flatMap(item -> Stream.ofNullable(item.verdict())));
        int listed = Math.min(uncovered.size(), MOST_LISTED);
        return file + ": " + (requirements.size() - uncovered.size()) + " of " + requirements.size()
                + " requirements are covered"
                + (tally.isEmpty() ? "" : " (" + tally + ")")
                + (listed == 0 ? "" : "; not covered: " + String.join(", ", uncovered.subList(0, listed)))
                + (listed == uncovered.size() ? "" : " and " + (uncovered.size() - listed) + " more");
    }
}
