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
import org.tspec.falsify.FalsifyDetails;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.internal.RequirementObjective.Observation;
import org.tspec.falsify.internal.RequirementObjective.Status;

/** The verdict, the cases and the message at the end of a search. */
final class FalsifyResultBuilder {
    private final FalsifyPlan plan;
    private final EvaluationHistory history;
    private final TraceStore traces;
    /** Of each requirement, worst first. */
    private final List<Observation> observations;

    FalsifyResultBuilder(FalsifyPlan plan, EvaluationHistory history, TraceStore traces) {
        this.plan = plan;
        this.history = history;
        this.traces = traces;
        observations = history.objectives().stream()
                .map(RequirementObjective::worst)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(
                                (Observation observation) ->
                                        observation.result().verdict(),
                                Comparator.reverseOrder())
                        .thenComparingDouble(Observation::margin))
                .toList();
    }

    Findings findings(Optional<String> caveat) {
        List<EvaluatedPoint> simulations = reportedSimulations();
        var cases = new ArrayList<CaseResult>();
        var inputs = new ArrayList<FalsifyDetails.Input>();
        for (EvaluatedPoint simulation : simulations) {
            cases.add(judged(cases.isEmpty() ? plan.name() : plan.name() + "-" + (cases.size() + 1), simulation));
            inputs.add(input(simulation, Objects.requireNonNull(cases.getLast().trace())));
        }
        var crashed = new ArrayList<FalsifyDetails.Crash>();
        for (EvaluatedPoint simulation : history.crashed()) {
            crashed.add(new FalsifyDetails.Crash(
                    failure(simulation),
                    simulation.number() == simulations.getFirst().number()
                            ? inputs.getFirst()
                            : input(
                                    simulation,
                                    traces.save(
                                            "crash-" + (crashed.size() + 1),
                                            simulation.stimulus().inputs()))));
        }
        CaseResult first = cases.getFirst();
        String message = Stream.of(
                        Optional.of(headline(first.verdict(), simulations.getFirst())),
                        Optional.ofNullable(first.message()),
                        first.verdict() == Verdict.FAILED ? remainder() : Optional.<String>empty(),
                        caveat)
                .flatMap(Optional::stream)
                .collect(Collectors.joining("\n"));
        cases.set(0, new CaseResult(first.name(), first.verdict(), message, first.trace(), first.expectations()));
        return new Findings(
                first.verdict(),
                message,
                history.simulations(),
                new FalsifyDetails(
                        List.copyOf(cases),
                        plan.budget(),
                        List.copyOf(inputs),
                        history.objectives().stream()
                                .map(RequirementObjective::margins)
                                .toList(),
                        history.crashes(),
                        List.copyOf(crashed),
                        plan.declared().isEmpty() ? null : plan.declared()));
    }

    /**
     * The simulations to show, worst first. A violation answers the question whatever else crashed. Without one, a
     * crash leaves it open, and so is the worst.
     */
    private List<EvaluatedPoint> reportedSimulations() {
        var byNumber = new LinkedHashMap<Integer, EvaluatedPoint>();
        observations.stream()
                .filter(observation -> observation.status() == Status.VIOLATED)
                .forEach(observation -> byNumber.put(observation.simulation().number(), observation.simulation()));
        history.undefined().ifPresent(simulation -> byNumber.putIfAbsent(simulation.number(), simulation));
        if (byNumber.isEmpty()) {
            history.crashed().stream().limit(1).forEach(simulation -> byNumber.put(simulation.number(), simulation));
        }
        observations.forEach(
                observation -> byNumber.putIfAbsent(observation.simulation().number(), observation.simulation()));
        return List.copyOf(byNumber.values());
    }

    /** As a test would judge it, but for the expectations that it leaves untested and other inputs speak for. */
    private CaseResult judged(String name, EvaluatedPoint simulation) {
        Trace inputs = simulation.stimulus().inputs();
        if (!(simulation.outcome() instanceof Outcome.Completed(Trace outputs))) {
            return TestEvaluator.aborted(name, failure(simulation), inputs, plan.requirements(), traces);
        }
        CaseResult whole = TestEvaluator.completed(name, inputs.with(outputs), plan.requirements(), traces);
        List<ExpectationResult> kept = IntStream.range(0, whole.expectations().size())
                .filter(index -> whole.expectations().get(index).verdict() != Verdict.UNTESTED
                        || isWorst(simulation, history.objectives().get(index)))
                .mapToObj(whole.expectations()::get)
                .toList();
        Verdict verdict = whole.verdict() == Verdict.UNTESTED
                ? Verdict.worst(kept.stream().map(ExpectationResult::verdict))
                : whole.verdict();
        return new CaseResult(name, verdict, whole.message(), whole.trace(), kept);
    }

    private static boolean isWorst(EvaluatedPoint simulation, RequirementObjective objective) {
        Observation worst = objective.worst();
        return worst != null && worst.simulation().number() == simulation.number();
    }

    private static String failure(EvaluatedPoint simulation) {
        return ((Outcome.Aborted) simulation.outcome()).message();
    }

    private FalsifyDetails.Input input(EvaluatedPoint simulation, String trace) {
        Map<String, Double> parameters = simulation.stimulus().parameters();
        FalsifyPlan.Replay replay = plan.replay();
        return new FalsifyDetails.Input(
                trace,
                simulation.number(),
                simulation.origin().label(),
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
                "falsified (budget " + plan.budget() + "); the worst input is that of simulation " + worst.number()
                        + parameters;
            case ERROR ->
                nothingFound() + ", but " + history.crashes() + " of them did not complete, the first being simulation "
                        + worst.number() + parameters;
            case UNTESTED ->
                nothingFound() + ", but "
                        + observations.stream()
                                .filter(observation -> observation.result().verdict() == Verdict.UNTESTED)
                                .map(observation -> quoted(observation)
                                        + (observation.status() == Status.CUT_OFF
                                                ? " was still unmet when one of them ended"
                                                : " was tested by none of them"))
                                .collect(Collectors.joining(", and "));
            case COMPLETED, PASSED -> nothingFound() + "; " + closest() + ". That is no proof";
        };
    }

    private String nothingFound() {
        int count = history.simulations();
        String early = count == plan.budget()
                ? ""
                : "; stopped as " + history.reasonToStop().orElse("it ran out of new inputs");
        return "no violation found in " + count + (count == 1 ? " simulation" : " simulations") + " (budget "
                + plan.budget() + early + ")";
    }

    private String closest() {
        return "closest margin "
                + observations.stream()
                        .filter(observation -> observation.status() == Status.MET)
                        .map(observation -> Numbers.brief(observation.margin()) + " for " + quoted(observation)
                                + share(observation))
                        .collect(Collectors.joining(", "));
    }

    private String share(Observation observation) {
        return history.objectives().stream()
                .filter(objective -> observation.equals(objective.worst()))
                .map(objective -> objective.margins().tested())
                .filter(tested -> tested < history.simulations())
                .map(tested -> " (tested by " + tested + ")")
                .findFirst()
                .orElse("");
    }

    /** What a violation must not hide: the expectations that held, and the simulations that crashed. */
    private Optional<String> remainder() {
        var remarks = new ArrayList<String>();
        if (observations.stream().anyMatch(observation -> observation.status() == Status.MET)) {
            remarks.add("of the rest, " + nothingFound() + "; " + closest());
        }
        if (history.crashes() > 0) {
            remarks.add(
                    history.crashes() + " of " + history.simulations() + " simulations did not complete, the first: "
                            + failure(history.crashed().getFirst()));
        }
        return remarks.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", remarks));
    }

    private static String quoted(Observation observation) {
        return '"' + observation.result().name() + '"';
    }
}
