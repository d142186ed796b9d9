package org.tspec.semantics.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.io.table.Table;
import org.tspec.model.Search;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchFinding;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.TrackingGuard;
import org.tspec.semantics.system.SystemTranslator;

/** Writes the findings of a search as plain tests. */
record FindingTestWriter(Search search, SearchDetails details, FoundTests.Destination destination) {
    /** By how much a finding that its search accepts may grow before its test fails. */
    private static final double GROWTH_SLACK = 1.25;

    /** Whether the search has expectations, and its findings meet them. Those findings are then no failures. */
    private boolean accepted() {
        return details.cases().stream()
                .allMatch(result -> !result.expectations().isEmpty() && result.verdict() == Verdict.PASSED);
    }

    FoundTests writeAll() throws IOException, InputException {
        var tests = new ArrayList<FoundTests.Written>();
        var tooLarge = new ArrayList<String>();
        for (int number = 1; number <= details.findings().size(); number++) {
            if (!destination.wants(number)) {
                continue;
            }
            SearchFinding finding = details.findings().get(number - 1);
            SearchFinding.Replay replay = finding.replay();
            String label = search.getName() + " finding " + number;
            if (replay == null) {
                tooLarge.add(label);
            } else {
                String name = destination.claimName(search.getName() + "Finding" + number);
                tests.add(new FoundTests.Written(name, label, text(name, finding, replay), notes(finding)));
            }
        }
        var notes = new ArrayList<String>();
        if (details.findings().isEmpty()) {
            notes.add(search.getName() + " has no findings, so it gives no tests");
        } else if (accepted()) {
            notes.add("the findings of " + search.getName() + " meet its expectations, so they are no failing tests");
        }
        return new FoundTests(tests, tooLarge, notes);
    }

    private String text(String name, SearchFinding finding, SearchFinding.Replay replay)
            throws IOException, InputException {
        List<String> statements = FoundTests.replayOf(search, replay.duration(), destination.table(replay.inputs()));
        String expected = replay.expected();
        for (String table : replay.tables()) {
            expected = expected.replace(SpecPrinter.string(table), SpecPrinter.string(destination.table(table)));
        }
        double tolerance = finding.tolerance();
        double grown = Math.max(tolerance, Numbers.rounded(GROWTH_SLACK * Math.abs(finding.deviation()), 3));
        statements.addAll(
                switch (destination.purpose()) {
                    case REPRODUCTION -> relation(finding, expected, tolerance);
                    case REGRESSION -> relation(finding, expected, accepted() ? grown : tolerance);
                    case MUTATION ->
                        Stream.concat(
                                        accepted() ? Stream.empty() : relation(finding, expected, tolerance).stream(),
                                        tracking(finding, replay))
                                .toList();
                });
        return SpecPrinter.test(name, search.getSystem().getName(), statements);
    }

    private List<String> notes(SearchFinding finding) {
        if (destination.purpose() == FoundTests.Purpose.REPRODUCTION) {
            return List.of(
                    finding.message() + ".",
                    "Those times count from the end of the warm-up, which the tables include. The input:",
                    "    " + finding.program(),
                    "What is expected comes from fresh simulations, so it follows the model when that is fixed.");
        }
        return accepted()
                ? List.of("The search accepts this finding, so the test fails only if it grows by a quarter.")
                : List.of();
    }

    /** The lines of the expectation that the finding breaks. */
    private static List<String> relation(SearchFinding finding, String expected, double tolerance) {
        return List.of(
                SpecPrinter.expect(
                        finding.relation() + " holds in " + finding.output(),
                        "always abs(" + SpecPrinter.name(finding.output()) + " - ("),
                "    " + expected.replace(" + (", "\n        + ("),
                ")) <= " + SpecPrinter.number(tolerance));
    }

    private Stream<String> tracking(SearchFinding finding, SearchFinding.Replay replay) throws InputException {
        var lines = new ArrayList<String>();
        Table trace = Table.read(destination.results().resolve(finding.trace()));
        String warmup = Times.format(Times.nanos(details.settings().getOrDefault("warmup", 0.0)));
        double threshold = details.settings().getOrDefault(SearchDetails.ERROR_THRESHOLD, 0.0);
        for (Ports.Out output : SystemTranslator.portsOf(search).outputs()) {
            if (output.tracks() != null) {
                var guard = new TrackingGuard(output.name(), output.tracks());
                double limit = Math.max(Numbers.rounded(guard.allowedError(trace, 0, trace.rows()), 4), threshold);
                lines.add(guard.expectation(warmup, replay.duration(), SpecPrinter.number(limit)));
            }
        }
        return lines.stream();
    }
}
