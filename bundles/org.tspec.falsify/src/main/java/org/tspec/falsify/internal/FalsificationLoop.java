package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.test.InputSignals;

/** Simulates what the portfolio proposes, until every requirement is violated or the budget is spent. */
public final class FalsificationLoop {
    /** The values of one batch's traces, in memory at once: 400 MB. */
    private static final long MOST_SAMPLES = 50_000_000;
    /** Batches in a row without a new point, after which the space counts as used up. */
    private static final int MOST_IDLE_BATCHES = 20_000;

    private final FalsifyPlan plan;
    private final Simulator simulator;
    private final InputSpace space;
    private final JobContext context;
    private final EvaluationHistory history;
    /** A point that comes again costs no simulation. */
    private final Map<UUID, double[]> known = new HashMap<>();

    private FalsificationLoop(FalsifyPlan plan, Simulator simulator, InputSpace space, JobContext context) {
        this.plan = plan;
        this.simulator = simulator;
        this.space = space;
        this.context = context;
        history = new EvaluationHistory(plan.requirements());
    }

    public static Findings run(FalsifyPlan plan, Simulator simulator, JobContext context) {
        Trace fixed = InputSpace.fixedInputs(plan, simulator.ports());
        return InputSignals.unusable(simulator.ports(), fixed)
                .map(Findings::error)
                .orElseGet(
                        () -> new FalsificationLoop(plan, simulator, new InputSpace(fixed, plan.variations()), context)
                                .search());
    }

    private Findings search() {
        int limit = (int) Math.min(plan.budget(), space.size());
        int idle = 0;
        try (var portfolio = new Portfolio(space.cube(), context.seed(), plan.uniform())) {
            while (history.simulations() < limit
                    && idle < MOST_IDLE_BATCHES
                    && !history.openObjectives().isEmpty()
                    && history.reasonToStop().isEmpty()) {
                int before = history.simulations();
                context.progress().report(before, limit, note());
                portfolio.observe(scores(portfolio.propose(history.openObjectives()), limit));
                idle = history.simulations() == before ? idle + 1 : 0;
            }
        }
        context.progress().report(history.simulations(), limit, note());
        return new FalsifyResultBuilder(plan, history, context.traces()).findings(simulator.caveat());
    }

    private String note() {
        return history.objectives().stream()
                .map(RequirementObjective::worst)
                .filter(Objects::nonNull)
                .filter(observation -> observation.status() == RequirementObjective.Status.MET)
                .min(RequirementObjective.Observation.WORST_FIRST)
                .map(observation -> "closest margin " + Numbers.brief(observation.margin()))
                .orElse("searching");
    }

    /** Fewer than the proposals if the budget ends among them. */
    private List<double[]> scores(List<SearchMethod.Proposal> proposals, int limit) {
        var identities = new ArrayList<UUID>();
        var fresh = new LinkedHashMap<UUID, SearchMethod.Proposal>();
        for (SearchMethod.Proposal proposal : proposals) {
            if (history.simulations() + fresh.size() < limit) {
                identities.add(space.identity(proposal.point()));
                if (!known.containsKey(identities.getLast())) {
                    fresh.putIfAbsent(identities.getLast(), proposal);
                }
            }
        }
        Ports ports = simulator.ports();
        long samples = (long) space.grid().rows()
                * (ports.inputs().size() + ports.outputs().size() + 1);
        int together = Math.clamp(MOST_SAMPLES / samples, 1, proposals.size());
        var waiting = List.copyOf(fresh.entrySet());
        for (int from = 0; from < waiting.size(); from += together) {
            simulate(waiting.subList(from, Math.min(from + together, waiting.size())));
        }
        return identities.stream()
                .map(identity -> Objects.requireNonNull(known.get(identity)))
                .toList();
    }

    private void simulate(List<Map.Entry<UUID, SearchMethod.Proposal>> batch) {
        List<Stimulus> stimuli = batch.stream()
                .map(entry -> space.stimulus(entry.getValue().point()))
                .toList();
        List<Outcome> outcomes = simulator.simulate(stimuli);
        for (int index = 0; index < batch.size(); index++) {
            known.put(
                    batch.get(index).getKey(),
                    history.record(batch.get(index).getValue().origin(), stimuli.get(index), outcomes.get(index)));
        }
    }
}
