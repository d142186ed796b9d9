package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.expression.monitor.MarginUnit;
import org.tspec.expression.monitor.Requirement;
import org.tspec.expression.monitor.TestEvaluator;
import org.tspec.falsify.FalsifyDetails;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.internal.RequirementObjective.Observation;
import org.tspec.falsify.internal.RequirementObjective.Status;
import org.tspec.test.CaseRun;

/** The verdict, the cases and the message at the end of a search. */
final class FalsifyResultBuilder {
    private final FalsifyPlan plan;
    private final EvaluationHistory history;
    private final CounterexampleShrinker shrinker;
    private final InputSpace space;
    private final TraceStore traces;
    /** Of each requirement, worst first. */
    private final List<Observation> observations;

    FalsifyResultBuilder(
            FalsifyPlan plan,
            EvaluationHistory history,
            CounterexampleShrinker shrinker,
            InputSpace space,
            TraceStore traces) {
        this.shrinker = shrinker;
        this.space = space;
        this.plan = plan;
        this.history = history;
        this.traces = traces;
        Comparator<Observation> byVerdict =
                Comparator.comparing(worst -> worst.result().verdict());
        observations = history.worst().stream()
                .sorted(byVerdict.reversed().thenComparingDouble(Observation::margin))
                .toList();
    }

    /** {@code caveats} is asked after the last simulation. */
    Findings findings(Supplier<Set<String>> caveats) {
        List<Attempt> simulations = reportedSimulations();
        var cases = new ArrayList<CaseResult>();
        var inputs = new ArrayList<FalsifyDetails.Input>();
        for (Attempt simulation : simulations) {
            String name = cases.isEmpty() ? plan.name() : plan.name() + "-" + (cases.size() + 1);
            EvaluatedPoint shown = simulation.evaluated();
            List<Integer> violated = violatedWorstBy(simulation);
            FalsifyDetails.Shrinking shrinking = null;
            if (!violated.isEmpty() && plan.shrinkBudget() > 0) {
                CounterexampleShrinker.Shrunk shrunk = shrinker.shrink(shown, violated);
                shrinking = new FalsifyDetails.Shrinking(
                        shrunk.simulations(),
                        traces.save(name + ".found", shown.run().trace()),
                        shown.parameters());
                shown = shrunk.point();
            }
            cases.add(judged(name, simulation, shown.run()));
            inputs.add(input(
                    simulation, shown, Objects.requireNonNull(cases.getLast().trace()), shrinking));
        }
        var crashed = new ArrayList<FalsifyDetails.Crash>();
        for (Attempt simulation : history.crashed()) {
            CaseRun run = simulation.evaluated().run();
            String trace = simulation.number() == simulations.getFirst().number()
                    ? inputs.getFirst().trace()
                    : traces.save("crash-" + (crashed.size() + 1), run.trace());
            crashed.add(new FalsifyDetails.Crash(
                    Objects.requireNonNull(run.failure()).message(),
                    input(simulation, simulation.evaluated(), trace, null)));
        }
        CaseResult first = cases.getFirst();
        var lines = new ArrayList<>(List.of(headline(first.verdict(), inputs.getFirst())));
        Optional.ofNullable(first.message()).ifPresent(lines::add);
        // A violation must not hide the expectations that held, nor the simulations that crashed.
        if (first.verdict() == Verdict.FAILED && atRisk().findAny().isPresent()) {
            lines.add("of the rest, " + nothingFound() + "; " + closest());
        }
        if (first.verdict() == Verdict.FAILED && !crashed.isEmpty()) {
            lines.add(history.crashes() + " of " + history.simulations() + " simulations did not complete, the first: "
                    + crashed.getFirst().message());
        }
        history.objectives().stream()
                .filter(objective -> !objective.isViolated())
                .flatMap(objective -> remark(objective).stream())
                .forEach(lines::add);
        lines.addAll(caveats.get());
        String message = String.join("\n", lines);
        cases.set(0, new CaseResult(first.name(), first.verdict(), message, first.trace(), first.expectations()));
        List<FalsifyDetails.Margins> progress =
                history.objectives().stream().map(RequirementObjective::margins).toList();
        List<String> declared = plan.declared().isEmpty() ? null : plan.declared();
        var details = new FalsifyDetails(cases, plan.budget(), inputs, progress, history.crashes(), crashed, declared);
        return new Findings(first.verdict(), message, history.simulations(), details);
    }

    /**
     * The simulations to show, worst first. A violation answers the question whatever else crashed. Without one, a
     * crash leaves it open, and so is the worst.
     */
    private List<Attempt> reportedSimulations() {
        var shown = new LinkedHashSet<Attempt>();
        observed(Status.VIOLATED).map(Observation::simulation).forEach(shown::add);
        history.undefined().ifPresent(shown::add);
        if (shown.isEmpty() && history.crashes() > 0) {
            shown.add(history.crashed().getFirst());
        }
        for (Observation observation : observations) {
            if (observation.status() != Status.MET
                    || objectiveOf(observation).canFail()
                    || history.objectives().stream().noneMatch(RequirementObjective::canFail)) {
                shown.add(observation.simulation());
            }
        }
        return List.copyOf(shown);
    }

    /** The places of the requirements for which a simulation is the worst violation. */
    private List<Integer> violatedWorstBy(Attempt simulation) {
        List<Observation> worst = history.worst();
        return IntStream.range(0, worst.size())
                .filter(place -> worst.get(place).status() == Status.VIOLATED
                        && worst.get(place).simulation().equals(simulation))
                .boxed()
                .toList();
    }

    /** As a test would judge it, but for the expectations that it leaves untested and other inputs speak for. */
    private CaseResult judged(String name, Attempt simulation, CaseRun run) {
        List<Requirement> requirements = run.testCase().requirements();
        if (run.failure() != null) {
            return TestEvaluator.aborted(name, run.failure().message(), run.trace(), requirements, traces);
        }
        CaseResult whole = TestEvaluator.completed(
                name,
                run.trace(),
                run.withPeers(),
                run.testCase().derived(),
                requirements,
                traces,
                TestEvaluator.Retention.TRACE_AND_BANDS);
        List<ExpectationResult> kept = IntStream.range(0, whole.expectations().size())
                .filter(index -> whole.expectations().get(index).verdict() != Verdict.UNTESTED
                        || history.worst().get(index).simulation().equals(simulation))
                .mapToObj(whole.expectations()::get)
                .toList();
        Verdict verdict = whole.verdict() == Verdict.UNTESTED
                ? Verdict.worst(kept.stream().map(ExpectationResult::verdict))
                : whole.verdict();
        return new CaseResult(name, verdict, whole.message(), whole.trace(), kept);
    }

    private FalsifyDetails.Input input(
            Attempt simulation, EvaluatedPoint shown, String trace, FalsifyDetails.@Nullable Shrinking shrinking) {
        Grid grid = shown.run().trace().grid();
        String duration = grid.equals(simulation.evaluated().run().trace().grid())
                ? null
                : grid.step().formatAt(grid.rows() - 1L);
        return new FalsifyDetails.Input(
                trace,
                simulation.number(),
                simulation.origin().label(),
                shown.parameters(),
                plan.replay().text(trace.substring(trace.lastIndexOf('/') + 1), shown.parameters(), duration),
                InputWording.of(space, shown.point(), grid.nanosAt(grid.rows() - 1)),
                duration,
                shrinking);
    }

    private String headline(Verdict verdict, FalsifyDetails.Input worst) {
        FalsifyDetails.Shrinking shrinking = worst.shrinking();
        return switch (verdict) {
            case FAILED ->
                "falsified by simulation " + worst.simulation() + " (budget " + plan.budget() + ")"
                        + (shrinking == null ? "" : ", and simplified in " + shrinking.simulations() + " more")
                        + "\nwhen " + worst.description();
            case ERROR ->
                nothingFound() + ", but " + history.crashes() + " of them did not complete, the first being simulation "
                        + worst.simulation() + "\nwhen " + worst.description();
            case UNTESTED -> nothingFound() + ", but " + untested();
            case COMPLETED, PASSED -> nothingFound() + "; " + closest() + ". That is no proof";
        };
    }

    private String untested() {
        return observations.stream()
                .filter(worst -> worst.result().verdict() == Verdict.UNTESTED)
                .map(worst -> quoted(worst)
                        + (worst.status() == Status.CUT_OFF
                                ? " was still unmet when one of them ended"
                                : " was tested by none of them"))
                .collect(Collectors.joining(", and "));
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
                + atRisk().map(observation ->
                                marginText(observation) + " for " + quoted(observation) + share(observation))
                        .collect(Collectors.joining(", "));
    }

    private String marginText(Observation observation) {
        CaseRun run = observation.simulation().evaluated().run();
        Requirement requirement =
                run.testCase().requirements().get(history.worst().indexOf(observation));
        return Numbers.brief(observation.margin())
                + MarginUnit.of(requirement, run.withPeers(), observation.margin())
                        .map(unit -> " " + unit)
                        .orElse("");
    }

    /** The requirements that held and could have failed. */
    private Stream<Observation> atRisk() {
        return observed(Status.MET)
                .filter(observation -> objectiveOf(observation).canFail());
    }

    private RequirementObjective objectiveOf(Observation observation) {
        return history.objectives().get(history.worst().indexOf(observation));
    }

    /** What the user should know of a requirement that held. */
    private Optional<String> remark(RequirementObjective objective) {
        FalsifyDetails.Margins margins = objective.margins();
        if (objective.canFail()) {
            return MarginTrend.of(margins, history.simulations(), plan.budget());
        }
        return Optional.of("\"" + margins.name() + "\" held in only " + margins.tested() + " of the "
                        + history.simulations() + " simulations")
                .filter(_ -> margins.tested() > 0 && margins.tested() < history.simulations());
    }

    private String share(Observation observation) {
        long tested = objectiveOf(observation).margins().tested();
        return tested < history.simulations() ? " (tested by " + tested + ")" : "";
    }

    /** The worst observations that have a status. */
    private Stream<Observation> observed(Status status) {
        return observations.stream().filter(observation -> observation.status() == status);
    }

    private static String quoted(Observation observation) {
        return '"' + observation.result().name() + '"';
    }
}
