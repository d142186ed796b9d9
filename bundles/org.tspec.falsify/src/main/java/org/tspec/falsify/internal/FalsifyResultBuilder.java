package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.TestEvaluator;
import org.tspec.falsify.FalsificationProblem;
import org.tspec.falsify.FalsifyDetails;
import org.tspec.falsify.internal.RequirementObjective.Sighting;
import org.tspec.falsify.internal.RequirementObjective.Standing;

/** The verdict, the cases and the message at the end of a search. */
final class FalsifyResultBuilder {
    private final FalsificationProblem task;
    private final EvaluationHistory ledger;
    private final TraceStore traces;
    /** Of each requirement, worst first. */
    private final List<Sighting> sightings;

    FalsifyResultBuilder(FalsificationProblem task, EvaluationHistory ledger, TraceStore traces) {
        this.task = task;
        this.ledger = ledger;
        this.traces = traces;
        sightings = ledger.quarries().stream()
                .map(RequirementObjective::worst)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(
                                (Sighting sighting) -> sighting.result().verdict(), Comparator.reverseOrder())
                        .thenComparingDouble(Sighting::margin))
                .toList();
    }

    Findings findings(Optional<String> caveat) {
        List<EvaluatedPoint> trials = trials();
        var cases = new ArrayList<CaseResult>();
        var inputs = new ArrayList<FalsifyDetails.Input>();
        for (EvaluatedPoint trial : trials) {
            cases.add(judged(cases.isEmpty() ? task.name() : task.name() + "-" + (cases.size() + 1), trial));
            inputs.add(input(trial, Objects.requireNonNull(cases.getLast().trace())));
        }
        var crashed = new ArrayList<FalsifyDetails.Crash>();
        for (EvaluatedPoint trial : ledger.crashed()) {
            crashed.add(new FalsifyDetails.Crash(
                    failure(trial),
                    trial.number() == trials.getFirst().number()
                            ? inputs.getFirst()
                            : input(
                                    trial,
                                    traces.save(
                                            "crash-" + (crashed.size() + 1),
                                            trial.stimulus().inputs()))));
        }
        CaseResult first = cases.getFirst();
        String message = Stream.of(
                        Optional.of(headline(first.verdict(), trials.getFirst())),
                        Optional.ofNullable(first.message()),
                        first.verdict() == Verdict.FAILED ? remainder() : Optional.<String>empty(),
                        caveat)
                .flatMap(Optional::stream)
                .collect(Collectors.joining("\n"));
        cases.set(0, new CaseResult(first.name(), first.verdict(), message, first.trace(), first.expectations()));
        return new Findings(
                first.verdict(),
                message,
                ledger.simulations(),
                new FalsifyDetails(
                        List.copyOf(cases),
                        task.budget(),
                        List.copyOf(inputs),
                        ledger.quarries().stream()
                                .map(RequirementObjective::margins)
                                .toList(),
                        ledger.crashes(),
                        List.copyOf(crashed),
                        task.declared().isEmpty() ? null : task.declared()));
    }

    /**
     * The simulations to show, worst first. A violation answers the question whatever else crashed. Without one, a
     * crash leaves it open, and so is the worst.
     */
    private List<EvaluatedPoint> trials() {
        var byNumber = new LinkedHashMap<Integer, EvaluatedPoint>();
        sightings.stream()
                .filter(sighting -> sighting.standing() == Standing.VIOLATED)
                .forEach(sighting -> byNumber.put(sighting.trial().number(), sighting.trial()));
        ledger.undefined().ifPresent(trial -> byNumber.putIfAbsent(trial.number(), trial));
        if (byNumber.isEmpty()) {
            ledger.crashed().stream().limit(1).forEach(trial -> byNumber.put(trial.number(), trial));
        }
        sightings.forEach(sighting -> byNumber.putIfAbsent(sighting.trial().number(), sighting.trial()));
        return List.copyOf(byNumber.values());
    }

    /** As a test would judge it, but for the expectations that it leaves untested and other inputs speak for. */
    private CaseResult judged(String name, EvaluatedPoint trial) {
        Trace inputs = trial.stimulus().inputs();
        if (!(trial.outcome() instanceof Outcome.Completed(Trace outputs))) {
            return TestEvaluator.aborted(name, failure(trial), inputs, task.requirements(), traces);
        }
        CaseResult whole = TestEvaluator.completed(name, inputs.with(outputs), task.requirements(), traces);
        List<ExpectationResult> kept = IntStream.range(0, whole.expectations().size())
                .filter(index -> whole.expectations().get(index).verdict() != Verdict.UNTESTED
                        || isWorst(trial, ledger.quarries().get(index)))
                .mapToObj(whole.expectations()::get)
                .toList();
        Verdict verdict = whole.verdict() == Verdict.UNTESTED
                ? Verdict.worst(kept.stream().map(ExpectationResult::verdict))
                : whole.verdict();
        return new CaseResult(name, verdict, whole.message(), whole.trace(), kept);
    }

    private static boolean isWorst(EvaluatedPoint trial, RequirementObjective quarry) {
        Sighting worst = quarry.worst();
        return worst != null && worst.trial().number() == trial.number();
    }

    private static String failure(EvaluatedPoint trial) {
        return ((Outcome.Aborted) trial.outcome()).message();
    }

    private FalsifyDetails.Input input(EvaluatedPoint trial, String trace) {
        Map<String, Double> parameters = trial.stimulus().parameters();
        FalsificationProblem.Replay replay = task.replay();
        return new FalsifyDetails.Input(
                trace,
                trial.number(),
                trial.origin().label(),
                parameters,
                replay == null ? null : replay.text(trace.substring(trace.lastIndexOf('/') + 1), parameters));
    }

    private String headline(Verdict verdict, EvaluatedPoint worst) {
        String parameters = worst.stimulus().parameters().entrySet().stream()
                .map(parameter -> ", " + parameter.getKey() + " = " + Numbers.exact(parameter.getValue()))
                .collect(Collectors.joining())
                .replaceFirst("^, ", ", with ");
        return switch (verdict) {
            case FAILED ->
                "falsified (budget " + task.budget() + "); the worst input is that of simulation " + worst.number()
                        + parameters;
            case ERROR ->
                nothingFound() + ", but " + ledger.crashes() + " of them did not complete, the first being simulation "
                        + worst.number() + parameters;
            case UNTESTED ->
                nothingFound() + ", but "
                        + sightings.stream()
                                .filter(sighting -> sighting.result().verdict() == Verdict.UNTESTED)
                                .map(sighting -> quoted(sighting)
                                        + (sighting.standing() == Standing.CUT_OFF
                                                ? " was still unmet when one of them ended"
                                                : " was tested by none of them"))
                                .collect(Collectors.joining(", and "));
            case COMPLETED, PASSED -> nothingFound() + "; " + closest() + ". That is no proof";
        };
    }

    private String nothingFound() {
        int count = ledger.simulations();
        String early = count == task.budget()
                ? ""
                : "; stopped as " + ledger.reasonToGiveUp().orElse("it ran out of new inputs");
        return "no violation found in " + count + (count == 1 ? " simulation" : " simulations") + " (budget "
                + task.budget() + early + ")";
    }

    private String closest() {
        return "closest margin "
                + sightings.stream()
                        .filter(sighting -> sighting.standing() == Standing.MET)
                        .map(sighting ->
                                Numbers.brief(sighting.margin()) + " for " + quoted(sighting) + share(sighting))
                        .collect(Collectors.joining(", "));
    }

    private String share(Sighting sighting) {
        return ledger.quarries().stream()
                .filter(quarry -> sighting.equals(quarry.worst()))
                .map(quarry -> quarry.margins().tested())
                .filter(tested -> tested < ledger.simulations())
                .map(tested -> " (tested by " + tested + ")")
                .findFirst()
                .orElse("");
    }

    /** What a violation must not hide: the expectations that held, and the simulations that crashed. */
    private Optional<String> remainder() {
        var remarks = new ArrayList<String>();
        if (sightings.stream().anyMatch(sighting -> sighting.standing() == Standing.MET)) {
            remarks.add("of the rest, " + nothingFound() + "; " + closest());
        }
        if (ledger.crashes() > 0) {
            remarks.add(ledger.crashes() + " of " + ledger.simulations() + " simulations did not complete, the first: "
                    + failure(ledger.crashed().getFirst()));
        }
        return remarks.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", remarks));
    }

    private static String quoted(Sighting sighting) {
        return '"' + sighting.result().name() + '"';
    }
}
