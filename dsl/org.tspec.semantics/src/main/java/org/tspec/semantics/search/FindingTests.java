package org.tspec.semantics.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.io.table.Table;
import org.tspec.model.Search;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchFinding;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.syntax.ValueConverters;

/** Writes the findings of a search as plain tests. */
final class FindingTests {
    /** By how much a finding that its search accepts may grow before its test fails. */
    private static final double GROWTH_SLACK = 1.25;

    /** By how much a mutant may track worse than the original, where that is over the search's threshold. */
    private static final double TRACKING_SLACK = 1.25;

    private FindingTests() {}

    static FoundTests of(Search search, SearchDetails details, FoundTests.Destination destination)
            throws IOException, InputException {
        var tests = new ArrayList<FoundTests.Written>();
        var tooLarge = new ArrayList<String>();
        for (int number = 1; number <= details.findings().size(); number++) {
            SearchFinding.Replay replay = details.findings().get(number - 1).replay();
            if (replay == null) {
                tooLarge.add(label(search, number));
                continue;
            }
            var tables = new HashMap<String, String>();
            for (String table : Stream.concat(Stream.of(replay.inputs()), replay.tables().stream())
                    .toList()) {
                tables.put(table, destination.table(table));
            }
            tests.add(write(
                    new FindingSpecWriter(
                            search,
                            number,
                            details.findings().get(number - 1),
                            table -> Objects.requireNonNull(tables.get(table))),
                    details,
                    destination));
        }
        if (details.findings().isEmpty()) {
            return new FoundTests(
                    tests, tooLarge, List.of(search.getName() + " has no findings, so it gives no tests"));
        }
        return new FoundTests(
                tests,
                tooLarge,
                isAccepted(details)
                        ? List.of("the findings of " + search.getName()
                                + " meet its expectations, so they are no failing tests")
                        : List.of());
    }

    private static String label(Search search, int number) {
        return search.getName() + " finding " + number;
    }

    /** Whether a search has expectations, and its findings meet them. Those findings are then no failures. */
    private static boolean isAccepted(SearchDetails details) {
        return details.cases().stream()
                .allMatch(result -> !result.expectations().isEmpty() && result.verdict() == Verdict.PASSED);
    }

    private static FoundTests.Written write(
            FindingSpecWriter test, SearchDetails details, FoundTests.Destination destination) throws InputException {
        boolean accepted = isAccepted(details);
        SearchFinding finding = test.finding();
        List<String> expectations = switch (destination.purpose()) {
            case REGRESSION ->
                accepted
                        ? test.relation(Math.max(finding.tolerance(), GROWTH_SLACK * Math.abs(finding.deviation())))
                        : test.relation();
            case MUTATION ->
                Stream.concat(
                                test.relation().stream().filter(_ -> !accepted),
                                tracking(test.search(), details, finding, destination.results()))
                        .toList();
        };
        String name = destination.claimName(test.name());
        return new FoundTests.Written(
                name,
                label(test.search(), test.number()),
                test.text(name, expectations),
                accepted
                        ? List.of("The search accepts this finding, so the test fails only if it grows by a quarter.")
                        : List.of());
    }

    /** A loop that ignores its input keeps every relation, so a mutant must also go on following the reference. */
    private static Stream<String> tracking(Search search, SearchDetails details, SearchFinding finding, Path results)
            throws InputException {
        var lines = new ArrayList<String>();
        Table trace = Table.read(results.resolve(finding.trace()));
        for (Ports.Out output : SystemTranslator.portsOf(search).outputs()) {
            if (output.tracks() != null) {
                double[] actual = trace.numbers(trace.column(output.name()).orElseThrow());
                double[] reference = trace.numbers(trace.column(output.tracks()).orElseThrow());
                double error = Math.sqrt(IntStream.range(0, actual.length)
                        .mapToDouble(row -> Math.pow(actual[row] - reference[row], 2))
                        .average()
                        .orElseThrow());
                lines.add("expect \"" + output.name().replace('"', '\'') + " still tracks\": rms("
                        + ValueConverters.quoteIfNeeded(output.name()) + " - "
                        + ValueConverters.quoteIfNeeded(output.tracks()) + ", "
                        + Times.format(Times.nanos(details.settings().getOrDefault("warmup", 0.0))) + ", "
                        + Objects.requireNonNull(finding.replay()).duration() + ") <= "
                        + Numbers.exact(Math.max(
                                TRACKING_SLACK * error,
                                details.settings().getOrDefault(SearchDetails.ERROR_THRESHOLD, 0.0))));
            }
        }
        return lines.stream();
    }
}
