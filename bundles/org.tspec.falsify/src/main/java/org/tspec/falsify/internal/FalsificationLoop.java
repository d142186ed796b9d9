package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.trace.Numbers;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.internal.SearchMethod.Proposal;

/** Simulates what the portfolio proposes, until every requirement is violated or the budget is spent. */
public final class FalsificationLoop {
    /** Points in a row that were all known, after which the space counts as used up. */
    private static final int MOST_REPEATS = 20_000;
    /** After so many simulations that did not test a requirement, the search also steers towards its triggers alone. */
    private static final int PATIENCE_WITH_TRIGGERS = 6;
    /** The exploration gets about one in so many simulations, so more of it is not worth simulating ahead. */
    private static final int EXPLORATION_PERIOD = 4;

    private final FalsifyPlan plan;
    private final PointSimulator simulator;
    private final InputSpace space;
    private final JobContext context;
    private final EvaluationHistory history;
    private final int limit;
    /** The scores of each point, so that one which comes again costs no simulation. */
    private final Map<UUID, double[]> known = new HashMap<>();

    /** Those of the first completed simulation. Their objectives and sizes serve for all. */
    private @Nullable Margins first;

    private double[] sizes = {};
    private int repeats;

    public FalsificationLoop(FalsifyPlan plan, SimulatorFactory simulators, JobContext context) {
        this.plan = plan;
        this.context = context;
        simulator = new PointSimulator(plan, simulators, context);
        space = simulator.space();
        history = new EvaluationHistory(simulator.typical().requirements());
        limit = (int) Math.min(plan.budget(), space.size());
    }

    public Findings run() {
        return simulator.unusable().map(Findings::error).orElseGet(this::search);
    }

    private Findings search() {
        try (var portfolio = new Portfolio(space.cube(), context.seed(), plan.uniform())) {
            while (goesOn()) {
                List<Proposal> round = portfolio.propose(openObjectives());
                for (int index = 0; index < round.size() && goesOn(); index++) {
                    context.progress().report(history.simulations(), limit, note());
                    List<Proposal> later = round.subList(index + 1, round.size());
                    round.get(index).listener().accept(scored(round.get(index), later, portfolio));
                }
            }
        }
        context.progress().report(history.simulations(), limit, note());
        var shrinker = new CounterexampleShrinker(simulator, plan, context.progress());
        return new FalsifyResultBuilder(plan, history, shrinker, space, context.traces()).findings(simulator::caveats);
    }

    private boolean goesOn() {
        return history.simulations() < limit
                && repeats < MOST_REPEATS
                && history.objectives().stream()
                        .anyMatch(each -> !each.isViolated() && (each.canFail() || history.simulations() == 0))
                && history.reasonToStop().isEmpty();
    }

    private String note() {
        return history.worst().stream()
                .filter(observation -> observation.status() == RequirementObjective.Status.MET)
                .min(RequirementObjective.Observation.WORST_FIRST)
                .map(observation -> "closest margin " + Numbers.brief(observation.margin()))
                .orElse("searching");
    }

    /** For each requirement that is not violated yet, the objectives to lower; its triggers count as a further one. */
    private List<List<Integer>> openObjectives() {
        List<Margins.Objective> objectives = first == null ? List.of() : first.objectives();
        var open = new LinkedHashMap<Integer, List<Integer>>();
        for (int index = 0; index < objectives.size(); index++) {
            Margins.Objective objective = objectives.get(index);
            RequirementObjective requirement = history.objectives().get(objective.requirement());
            boolean wanted = objective.ofTriggers()
                    ? !requirement.wasTriggered() && history.simulations() >= PATIENCE_WITH_TRIGGERS
                    : requirement.canFail();
            if (wanted && !requirement.isViolated()) {
                int group = 2 * objective.requirement() + (objective.ofTriggers() ? 1 : 0);
                open.computeIfAbsent(group, _ -> new ArrayList<>()).add(index);
            }
        }
        return List.copyOf(open.values());
    }

    private ScoredPoint scored(Proposal proposal, List<Proposal> later, Portfolio portfolio) {
        UUID identity = space.identity(proposal.point());
        double[] earlier = known.get(identity);
        repeats = earlier == null ? 0 : repeats + 1;
        if (earlier != null) {
            return new ScoredPoint(proposal.point(), earlier, null);
        }
        EvaluatedPoint evaluated = simulator.evaluate(proposal.point(), () -> likelyNext(later, portfolio));
        history.record(new Attempt(history.simulations() + 1, proposal.origin(), evaluated));
        ScoredPoint scored = score(evaluated);
        known.put(identity, scored.scores());
        return scored;
    }

    private Stream<double[]> likelyNext(List<Proposal> later, Portfolio portfolio) {
        int left = limit - history.simulations() - 1;
        Stream<Proposal> explored = IntStream.range(
                        0, (int) Math.min(Math.ceilDiv(left, EXPLORATION_PERIOD), simulator.mostInAdvance()))
                .mapToObj(portfolio::upcoming);
        return Stream.concat(later.stream(), explored)
                .map(Proposal::point)
                .filter(point -> !known.containsKey(space.identity(point)))
                .limit(left);
    }

    private ScoredPoint score(EvaluatedPoint evaluated) {
        double[] point = space.cube().snapped(evaluated.point());
        if (evaluated.run().failure() != null) {
            return new ScoredPoint(point, new double[0], null);
        }
        Margins raw = MarginBuilder.of(evaluated.requirements(), evaluated.run().withPeers());
        if (first == null) {
            first = raw;
            sizes = raw.sizes();
        }
        if (!raw.isLike(first)) {
            return new ScoredPoint(point, new double[0], null);
        }
        Margins margins = raw.dividedBy(sizes);
        double[] scores = margins.objectives().stream()
                .mapToDouble(objective ->
                        objective.formula().evaluate(margins.columns()).robustness())
                .toArray();
        return new ScoredPoint(point, scores, margins);
    }
}
