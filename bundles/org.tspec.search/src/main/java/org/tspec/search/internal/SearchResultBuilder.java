package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.search.SearchBaseline;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchFinding;

/** Writes up a search. */
public final class SearchResultBuilder {
    private static final String UNFINISHED = "the search was not completed";

    private final String name;
    private final SearchConfiguration plan;
    private final ProbedSettings tuning;
    private final SearchLog logbook;
    private final SearchState harvest;
    private final LoopCheck check;

    SearchResultBuilder(
            String name,
            SearchConfiguration plan,
            ProbedSettings tuning,
            SearchLog logbook,
            SearchState harvest,
            LoopCheck check) {
        this.name = name;
        this.plan = plan;
        this.tuning = tuning;
        this.logbook = logbook;
        this.harvest = harvest;
        this.check = check;
    }

    /** The findings of a search that did not get past its probes. */
    public static Findings ofFalseStart(
            String name, SearchConfiguration plan, SearchLog logbook, SimulationBudget meter, String message) {
        List<ExpectationResult> results = logbook.watches().stream()
                .map(watch -> watch.resultShortOfPass(Verdict.ERROR, UNFINISHED))
                .toList();
        var whole = new CaseResult(name, Verdict.ERROR, message, null, results);
        return new Findings(
                Verdict.ERROR,
                message,
                meter.simulations(),
                new SearchDetails(
                        List.of(),
                        0,
                        logbook.crashes(),
                        logbook.crashed(),
                        0,
                        List.of(whole),
                        List.of(),
                        List.of(),
                        settingsByName(plan, plan.given())));
    }

    Findings findings(@Nullable SearchBaseline baseline, boolean interrupted) {
        List<String> warnings = tuning.probes().warnings(harvest.largest());
        List<SearchDetails.ArchivedTest> archive = archive();
        CaseResult whole = judgement(obstacle(interrupted), baseline != null, warnings);
        var details = new SearchDetails(
                archive,
                SearchStatistics.mean(harvest.evaluated(), SearchDetails.Evaluated::fitness),
                logbook.crashes(),
                logbook.crashed(),
                logbook.outOfRange(),
                List.of(whole),
                harvest.generations(),
                harvest.evaluated(),
                settingsByName(plan, SearchConfiguration.Given.all(tuning.settings())),
                harvest.findings(),
                tuning.pins().orElse(null),
                warnings,
                logbook.skipped(),
                logbook.tracking().count(Tracking.TRIVIAL),
                logbook.tracking().losses(),
                tuning.bench().usesSnapshots(),
                harvest.rSquared().orElse(null),
                baseline == null ? null : harvest.archive().distances(),
                baseline,
                harvest.repeats().orElse(null));
        return new Findings(
                whole.verdict(), whole.message(), tuning.bench().meter().simulations(), details);
    }

    /** What makes the search an error. */
    private Optional<String> obstacle(boolean interrupted) {
        if (interrupted) {
            return Optional.of("the search was interrupted; this is what it had found");
        }
        if (logbook.undefined().isPresent()) {
            return logbook.undefined()
                    .map(program ->
                            "a rule's 'expect' clause is not a finite number; look for a division by zero or the root of a negative number in: "
                                    + program);
        }
        if (!harvest.evaluated().isEmpty()) {
            return Optional.empty();
        }
        if (logbook.crashes() > 0) {
            return Optional.of("no program could be evaluated; the first failure: "
                    + logbook.crashed().getFirst().message());
        }
        return Optional.of(
                logbook.outOfRange() > 0
                        ? "every program left the range of an input, so none was simulated; lower amplitude, or scale with headroom"
                        : "the budget does not cover one program and its initial tests; raise it");
    }

    private CaseResult judgement(Optional<String> obstacle, boolean hasBaseline, List<String> warnings) {
        var judge = new SearchVerdict(plan, tuning, logbook, check, hasBaseline);
        Verdict verdict = obstacle.isPresent() ? Verdict.ERROR : judge.verdict();
        List<ExpectationResult> results = obstacle.isPresent()
                ? logbook.watches().stream()
                        .map(watch -> watch.resultShortOfPass(Verdict.ERROR, UNFINISHED))
                        .toList()
                : judge.results();
        String counterexample = logbook.counterexamples().stream()
                .findFirst()
                .flatMap(test -> save("counterexample", test))
                .orElse(null);
        var remarks = new ArrayList<String>();
        obstacle.ifPresent(remarks::add);
        if (verdict == Verdict.COMPLETED) {
            remarks.add(headline());
        }
        if (logbook.crashes() > 0) {
            SearchDetails.Crash first = logbook.crashed().getFirst();
            remarks.add(logbook.crashes() + " of " + tuning.bench().meter().simulations()
                    + " simulations failed; the first (" + first.trace() + "): " + first.message());
        }
        if (obstacle.isEmpty()) {
            remarks.addAll(judge.remarks());
        }
        unshrunkLoss().ifPresent(remarks::add);
        tuning.bench().caveat().ifPresent(remarks::add);
        warnings.forEach(warning -> remarks.add("warning: " + warning));
        if (logbook.outOfRange() > 0) {
            remarks.add(logbook.outOfRange() + " programs left the range of an input and were not simulated");
        }
        return new CaseResult(
                name, verdict, remarks.isEmpty() ? null : String.join("\n", remarks), counterexample, results);
    }

    /** What a search without expectations has found. */
    private String headline() {
        List<SearchFinding> findings = harvest.findings();
        if (!findings.isEmpty()) {
            return findings.size()
                    + (findings.size() == 1 ? " finding: " : " findings: ")
                    + findings.stream().map(SearchFinding::name).collect(Collectors.joining("; "));
        }
        double largest = logbook.tracking()
                .largest()
                .map(Candidate.Measured::falsification)
                .orElse(0.0);
        return largest <= tuning.bench().negligible()
                ? "no finding: the relations held in all " + logbook.tracking().judged() + " tests that were judged"
                : "found a falsification of up to " + Numbers.brief(largest) + ", which was not shrunk to a finding";
    }

    /** A loss of the reference is reported also where no finding shows it, as with {@code findings = 0}. */
    private Optional<String> unshrunkLoss() {
        return logbook.tracking()
                .worstLoss()
                .flatMap(test -> FailureKind.of(test, tuning)
                        .filter(kind -> harvest.findings().stream()
                                .noneMatch(finding -> finding.name().equals(kind.name())))
                        .map(kind -> kind.name() + " (" + save("loss", test).orElseThrow() + "): "
                                + FindingWriter.worstMoment(test, kind, tuning.bench())));
    }

    private List<SearchDetails.ArchivedTest> archive() {
        var archived = new ArrayList<SearchDetails.ArchivedTest>();
        String digits = "%0" + String.valueOf(plan.evolution().population()).length() + "d";
        for (Candidate.Measured test : harvest.shown()) {
            archived.add(new SearchDetails.ArchivedTest(
                    test.program().toString(),
                    test.fitness(),
                    test.falsification(),
                    test.controlError(),
                    save("test-" + String.format(Locale.ROOT, digits, archived.size() + 1), test)
                            .orElseThrow(),
                    FailureKind.of(test, tuning).map(FailureKind::name).orElse(null)));
        }
        return archived;
    }

    private Optional<String> save(String fileName, Candidate.Measured test) {
        return test.traces().map(evidence -> logbook.traces().save(fileName, tuning.trace(test, evidence)));
    }

    private static Map<String, Double> settingsByName(SearchConfiguration plan, SearchConfiguration.Given known) {
        var named = new LinkedHashMap<String, Double>();
        named.put("duration", Times.seconds(plan.durationNanos()));
        known.warmupNanos().ifPresent(nanos -> named.put("warmup", Times.seconds(nanos)));
        known.amplitudes().forEach((channel, amplitude) -> named.put("amplitude." + channel, amplitude));
        known.errorThreshold().ifPresent(value -> named.put(SearchDetails.ERROR_THRESHOLD, value));
        known.similarity().ifPresent(value -> named.put("similarity", value));
        named.put("penaltyBase", known.penaltyBase().orElse(Math.E));
        known.penaltyRate().ifPresent(value -> named.put("penaltyRate", value));
        named.put("population", (double) plan.evolution().population());
        named.put("offspring", (double) plan.evolution().offspring());
        named.put("generations", (double) plan.evolution().generations());
        named.put("crossover", plan.evolution().crossover());
        named.put("mutation", plan.evolution().mutation());
        named.put("paper", plan.method().paper() ? 1.0 : 0.0);
        named.put("reuseInitial", plan.method().reuseInitial() ? 1.0 : 0.0);
        named.put("skipTried", plan.method().skipTried() ? 1.0 : 0.0);
        named.put("snapshots", plan.method().snapshots() ? 1.0 : 0.0);
        named.put("baseline", plan.study().baseline() ? 1.0 : 0.0);
        named.put("repeats", (double) plan.study().repeats());
        named.put("findings", (double) plan.study().findings());
        named.put("allowedCrashes", (double) plan.limits().allowedCrashes());
        plan.limits().simulations().ifPresent(most -> named.put("budget", (double) most));
        plan.limits().wallNanos().ifPresent(most -> named.put("timeLimit", Times.seconds(most)));
        return named;
    }
}
