package org.tspec.semantics.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.tspec.core.trace.Numbers;
import org.tspec.model.Assignment;
import org.tspec.model.Fault;
import org.tspec.model.Search;
import org.tspec.search.SearchFinding;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.ValueConverters;

/**
 * Spells a search's finding, which must have a replay, as a plain test.
 *
 * @param tables gives the path by which the test names a table of the results
 */
public record FindingSpecWriter(Search search, int number, SearchFinding finding, UnaryOperator<String> tables) {
    private SearchFinding.Replay replay() {
        return Objects.requireNonNull(finding.replay());
    }

    /** The lines of the expectation that the finding breaks. */
    public List<String> relation() {
        return relation(finding.tolerance());
    }

    /** The same with another bound on the deviation. */
    public List<String> relation(double tolerance) {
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

    public String name() {
        return search.getName() + "Finding" + number;
    }

    public String text(List<String> expectations) {
        return text(name(), expectations);
    }

    public String text(String name, List<String> expectations) {
        var lines = new ArrayList<>(List.of("duration " + replay().duration()));
        search.getStatements().stream()
                .filter(statement -> statement instanceof Assignment || statement instanceof Fault)
                .forEach(statement -> lines.add(SourceText.text(statement)));
        lines.add("drive from \"" + tables.apply(replay().inputs()) + '"');
        lines.addAll(expectations);
        return "test " + ValueConverters.quoteIfNeeded(name) + " on "
                + ValueConverters.quoteIfNeeded(search.getSystem().getName()) + " {\n"
                + lines.stream().map(line -> "    " + line + "\n").collect(Collectors.joining()) + "}\n";
    }
}
