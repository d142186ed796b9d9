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
import org.tspec.falsify.FalsificationProblem;

/** Simulates what the portfolio proposes, until every requirement is violated or the budget is spent. */
public final class FalsificationLoop {
    /** The values of one batch's traces, in memory at once: 400 MB. */
    private static final long MOST_SAMPLES = 50_000_000;
    /** Batches in a row without a new point, after which the space counts as used up. */
    private static final int MOST_IDLE_BATCHES = 20_000;

    private final FalsificationProblem task;
    private final Simulator simulator;
    private final InputSpace space;
    private final JobContext context;
    private final EvaluationHistory ledger;
    /** A point that comes again costs no simulation. */
    private final Map<UUID, double[]> known = new HashMap<>();

    public FalsificationLoop(FalsificationProblem task, Simulator simulator, InputSpace space, JobContext context) {
        this.task = task;
        this.simulator = simulator;
        this.space = space;
        this.context = context;
        ledger = new EvaluationHistory(task.requirements());
    }

    public Findings run() {
        int limit = (int) Math.min(task.budget(), space.size());
        int idle = 0;
        try (var portfolio = new Portfolio(space.cube(), context.seed(), task.uniform())) {
            while (ledger.simulations() < limit
                    && idle < MOST_IDLE_BATCHES
                    && !ledger.openGoals().isEmpty()
                    && ledger.reasonToGiveUp().isEmpty()) {
                int before = ledger.simulations();
                context.progress().report(before, limit, note());
                portfolio.observe(scores(portfolio.propose(ledger.openGoals()), limit));
                idle = ledger.simulations() == before ? idle + 1 : 0;
            }
        }
        context.progress().report(ledger.simulations(), limit, note());
        return new FalsifyResultBuilder(task, ledger, context.traces()).findings(simulator.caveat());
    }

    private String note() {
        return ledger.quarries().stream()
                .map(RequirementObjective::worst)
                .filter(Objects::nonNull)
                .filter(sighting -> sighting.standing() == RequirementObjective.Standing.MET)
                .min(RequirementObjective.Sighting.WORST_FIRST)
                .map(sighting -> "closest margin " + Numbers.brief(sighting.margin()))
                .orElse("searching");
    }

    /** Fewer than the proposals if the budget ends among them. */
    private List<double[]> scores(List<SearchMethod.Proposal> proposals, int limit) {
        var identities = new ArrayList<UUID>();
        var fresh = new LinkedHashMap<UUID, SearchMethod.Proposal>();
        for (SearchMethod.Proposal proposal : proposals) {
            if (ledger.simulations() + fresh.size() < limit) {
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
                    ledger.enter(batch.get(index).getValue().origin(), stimuli.get(index), outcomes.get(index)));
        }
    }
}
