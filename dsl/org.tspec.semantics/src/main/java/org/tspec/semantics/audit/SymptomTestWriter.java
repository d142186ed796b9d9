package org.tspec.semantics.audit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.SymptomSeverity;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Symptom;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.io.table.Table;
import org.tspec.model.Audit;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.TrackingGuard;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemTranslator;

/** Writes the symptoms of an audit as plain tests. */
record SymptomTestWriter(Audit audit, AuditDetails details, FoundTests.Destination destination) {
    /** By how much an accepted symptom may grow before its test fails. */
    private static final double GROWTH_SLACK = 1.25;

    FoundTests writeAll() throws IOException, InputException {
        var tests = new ArrayList<FoundTests.Written>();
        FoundTests.Purpose purpose = destination.purpose();
        for (int number = 1; number <= details.findings().size(); number++) {
            AuditDetails.Finding found = details.findings().get(number - 1);
            AuditDetails.Replay replay = found.replay();
            boolean mayStay =
                    found.severity() == SymptomSeverity.ACCEPTED && purpose != FoundTests.Purpose.REPRODUCTION;
            if (replay == null || (mayStay && !Double.isFinite(replay.measured())) || !destination.wants(number)) {
                continue;
            }
            var expectations = new ArrayList<>(List.of(expectation(
                    "no " + found.name(),
                    replay,
                    mayStay ? Numbers.rounded(GROWTH_SLACK * replay.measured(), 3) : replay.tolerance())));
            if (purpose == FoundTests.Purpose.MUTATION) {
                stillFollows(found, replay).ifPresent(expectations::add);
            }
            tests.add(test(
                    "Symptom" + number,
                    "symptom " + number,
                    replay,
                    expectations,
                    List.of(
                            found.message() + ".",
                            mayStay
                                    ? "The audit accepts this, so the test fails only if it grows by a quarter."
                                    : "The usual cause is " + found.usualCause() + ".")));
        }
        boolean hasDefect = details.symptoms().stream().anyMatch(found -> found.severity() == SymptomSeverity.DEFECT);
        for (int number = 1; number <= details.passing().size() && purpose == FoundTests.Purpose.MUTATION; number++) {
            AuditDetails.Replay replay = details.passing().get(number - 1);
            tests.add(test(
                    "Level" + number,
                    "level " + number,
                    replay,
                    List.of(expectation("follows", replay, replay.tolerance())),
                    List.of()));
        }
        return new FoundTests(
                tests,
                List.of(),
                hasDefect ? List.of() : List.of(audit.getName() + " has no defect, so it gives no failing test"));
    }

    private Optional<String> stillFollows(AuditDetails.Finding found, AuditDetails.Replay replay)
            throws InputException {
        String reference = SystemTranslator.portsOf(audit).outputs().stream()
                .filter(output -> output.name().equals(found.output()))
                .flatMap(output -> Stream.ofNullable(output.tracks()))
                .findFirst()
                .orElse(null);
        if (reference == null
                || found.symptom().equals(Symptom.CRASH.label())
                || found.symptom().equals(Symptom.RUNAWAY.label())) {
            return Optional.empty();
        }
        Table trace = Table.read(destination.results().resolve(found.trace()));
        StepSize step = SystemLookup.stepOf(audit);
        int from = (int) step.nearestRow(found.start() * 1e9);
        var guard = new TrackingGuard(found.output(), reference);
        double limit = guard.allowedError(trace, from, (int) step.nearestRow(found.end() * 1e9) + 1) + found.size() / 2;
        return Optional.of(guard.expectation(step.formatAt(from), replay.duration(), Numbers.brief(limit)));
    }

    private String expectation(String label, AuditDetails.Replay replay, double tolerance)
            throws IOException, InputException {
        String measure = replay.measure();
        for (String table : replay.tables()) {
            measure = measure.replace(SpecPrinter.string(table), SpecPrinter.string(destination.table(table)));
        }
        return SpecPrinter.expect(label, measure + " <= " + Numbers.exact(tolerance));
    }

    private FoundTests.Written test(
            String suffix, String label, AuditDetails.Replay replay, List<String> expectations, List<String> notes)
            throws IOException, InputException {
        String name = destination.claimName(audit.getName() + suffix);
        List<String> statements = FoundTests.replayOf(audit, replay.duration(), destination.table(replay.inputs()));
        statements.addAll(expectations);
        return new FoundTests.Written(
                name,
                audit.getName() + " " + label,
                SpecPrinter.test(name, audit.getSystem().getName(), statements),
                notes,
                !Double.isFinite(replay.measured()));
    }
}
