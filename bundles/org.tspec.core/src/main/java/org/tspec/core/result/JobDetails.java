package org.tspec.core.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a result that depends on the kind of job. Each is a record, whose components join the job's fields in
 * results.json, and implement the methods of their names. A component that a later release adds must be a number, a
 * text, a list or nullable, so that older results still read.
 */
public interface JobDetails {
    /** The result as test cases. */
    List<CaseResult> asCases();

    /** The cases that it stores. Unlike {@link #asCases}, they do not stand in for other items. */
    default List<? extends ResultItem> cases() {
        return List.of();
    }

    /** The kinds of failure that it found, in the order in which {@code tspec save} numbers them. */
    default List<? extends ResultItem> findings() {
        return List.of();
    }

    /** What it lists beside its cases and findings. A comparison takes the items that have a verdict for cases. */
    default List<Group> groups() {
        return List.of();
    }

    /** How many simulations failed, in a job that goes on after such a failure. */
    default long crashes() {
        return 0;
    }

    default @Nullable ReplayBoard board() {
        return null;
    }

    /** Whether its cases are examples from one search, which a test framework counts as one test. */
    default boolean isOneTest() {
        return false;
    }

    /** Texts for the output folder, each by the end of its file's name, such as ".dot"; the job's name comes before. */
    default Map<String, String> attachments() {
        return Map.of();
    }

    /** The names of the requirements that are declared on the job's system; null if there is none. */
    default @Nullable List<String> requirements() {
        return null;
    }

    /** What the job warns of, for the run's list of warnings. */
    default List<String> warnings() {
        return List.of();
    }

    /** A few lines for the terminal, beyond the verdicts. */
    default List<String> summary() {
        return List.of();
    }

    /** One line on the expectations that passed with a message: the first message, and how many have one. */
    default Optional<String> noteOnPasses() {
        List<CaseResult> all = asCases();
        List<CaseResult> noted = all.stream()
                .filter(result -> !result.qualifiedPasses().isEmpty())
                .toList();
        if (noted.isEmpty()) {
            return Optional.empty();
        }
        ExpectationResult first = noted.getFirst().qualifiedPasses().getFirst();
        Map<String, Long> cases = noted.stream()
                .flatMap(result -> result.qualifiedPasses().stream()
                        .map(ExpectationResult::name)
                        .distinct())
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        var more = new StringJoiner("; ", " (", ")").setEmptyValue("");
        if (all.size() > 1) {
            more.add("at " + noted.getFirst().name() + "; " + cases.get(first.name()) + " of " + all.size()
                    + " cases have such a note");
        }
        if (cases.size() > 1) {
            more.add("the report has notes on " + cases.size() + " expectations");
        }
        return Optional.of('"' + first.name() + "\" passed: " + first.message() + more);
    }

    /** A list of items, under the name of its field in results.json. */
    record Group(String name, List<? extends ResultItem> items) {}
}
