package org.tspec.runner.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.tspec.core.result.SearchDetails;
import org.tspec.core.result.SearchFinding;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.ValueConverters;
import org.tspec.model.Assignment;
import org.tspec.model.Fault;
import org.tspec.model.Search;

/**
 * Spells a search's finding, which must have a replay, as a plain test.
 *
 * @param tables gives the path by which the test names a table of the results
 */
record FindingTest(Search search, int number, SearchFinding finding, UnaryOperator<String> tables) {
    /** Whether a search has expectations, and its findings meet them. Those findings are then no failures. */
    static boolean accepted(SearchDetails details) {
        return details.cases().stream()
                .allMatch(result -> !result.expectations().isEmpty() && result.verdict() == Verdict.PASSED);
    }

    private SearchFinding.Replay replay() {
        return Objects.requireNonNull(finding.replay());
    }

    /** The lines of the expectation that the finding breaks. */
    List<String> relation() {
        return relation(finding.tolerance());
    }

    /** The same with another bound on the deviation. */
    List<String> relation(double tolerance) {
        String expected = replay().expected();
        for (String table : replay().tables()) {
            expected = expected.replace('"' + table + '"', '"' + tables.apply(table) + '"');
        }
        return List.of(
                "expect \"" + (finding.relation() + " holds in " + finding.output()).replace('"', '\'')
                        + "\": always abs(" + ValueConverters.quoteIfNeeded(finding.output()) + " - (",
                "    " + expected.replace(" + (", "\n        + ("),
                ")) <= " + Numbers.exact(tolerance));
    }

    String name() {
        return search.getName() + "Finding" + number;
    }

    String text(List<String> expectations) {
        return text(name(), expectations);
    }

    String text(String name, List<String> expectations) {
        var lines = new ArrayList<>(List.of("duration " + replay().duration()));
        search.getStatements().stream()
                .filter(statement -> statement instanceof Assignment || statement instanceof Fault)
                .forEach(statement -> lines.add(Sources.text(statement)));
        lines.add("drive from \"" + tables.apply(replay().inputs()) + '"');
        lines.addAll(expectations);
        return "test " + ValueConverters.quoteIfNeeded(name) + " on "
                + ValueConverters.quoteIfNeeded(search.getSystem().getName()) + " {\n"
                + lines.stream().map(line -> "    " + line + "\n").collect(Collectors.joining()) + "}\n";
    }
}
