package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.game.MergePlan;

/** How the testers cover some scenarios in one run. */
final class Strategy {
    private final MergePlan merge;
    private final WinningRegion solution;
    private final PolicyFilter filter;
    private final @Nullable Reward reward;
    private final @Nullable ObjectiveSolver optimum;
    private final List<String> warnings = new ArrayList<>();
    private final int filterSize;

    /** The best reward of any goal, if that does not depend on the turn. */
    private final double ceiling;

    /** Takes an exact solution that wins from the start. */
    Strategy(WinningRegion exact) {
        ConditionLabels labels = exact.product().labels();
        merge = labels.merge();
        int horizon = merge.settings().horizon();
        WinningRegion covering = horizon == 0 ? exact : WinningRegion.covering(exact.product(), horizon);
        if (!covering.wins(0)) {
            warnings.add("a horizon of " + GamePhrases.count(horizon, "turn")
                    + " is too short to win from the start, so the exact filter is used");
        }
        WinningRegion used = covering.wins(0) ? covering : exact;
        filterSize = used.winning().cardinality();
        Reward measure = merge.objective() == null ? null : new Reward(merge.objective(), labels.positions());
        reward = measure;
        optimum = measure == null ? null : ObjectiveSolver.of(exact, measure);
        if (measure == null || optimum == null) {
            solution = used;
            ceiling = 0;
        } else {
            ObjectiveSolver within = horizon > 0 && covering.wins(0) ? ObjectiveSolver.of(covering, measure) : optimum;
            warnAbout(optimum, within, measure);
            solution = within.solution();
            ceiling = measure.readsTurn()
                    ? Double.NaN
                    : solution.goals().stream()
                            .mapToDouble(solution::reward)
                            .max()
                            .orElseThrow();
        }
        filter = new PolicyFilter(solution, merge.settings().holdOptimum());
    }

    private void warnAbout(ObjectiveSolver best, ObjectiveSolver within, Reward measure) {
        if (!best.exact()) {
            warnings.add(
                    "the objective's dependence on the turn could not be solved exactly, so the testers may be able to force more than is guaranteed");
        } else if (Double.isInfinite(best.reward())) {
            warnings.add("the objective has no bound, as the " + (best.reward() > 0 ? "testers" : "subject")
                    + " can prolong the game by any number of turns");
        } else if (within.reward() < best.reward()) {
            warnings.add("the receding-horizon filter guarantees only "
                    + Numbers.brief(measure.objective(within.reward())) + "; lengthen the horizon");
        }
    }

    WinningRegion solution() {
        return solution;
    }

    PolicyFilter filter() {
        return filter;
    }

    List<String> scenarios() {
        return solution.product().labels().names(solution.product().scenarios());
    }

    List<String> warnings() {
        return warnings;
    }

    int filterSize() {
        return filterSize;
    }

    /** The best objective that the testers can force; empty if there is none, or no bound. */
    Optional<Double> guaranteed() {
        return reward == null || optimum == null || Double.isInfinite(optimum.reward())
                ? Optional.empty()
                : Optional.of(Numbers.rounded(reward.objective(optimum.reward()), 12));
    }

    /** The objective of a run that has come to a node, if it is final. */
    Optional<Double> objective(int node, int turns) {
        return reward == null || !solution.product().isFinal(node)
                ? Optional.empty()
                : Optional.of(Numbers.rounded(
                        reward.objective(reward.at(solution.product().position(node), turns)), 12));
    }

    /** Plays to the end or through the laps, unless a script loops for ever. */
    PlayPath run(MergePlan.Subject subject, RandomGenerator random) {
        GameGraph graph = solution.product().graph();
        var opponent = new SubjectModel(subject, solution, random);
        TreeSearch search = reward == null
                ? null
                : new TreeSearch(solution, filter, reward, subject instanceof MergePlan.Adversary, random);
        var path = new PlayPath(solution.product());
        int laps = merge.isEndless() ? merge.settings().laps() : 1;
        for (int node = 0; !solution.goals().get(node) || --laps > 0; node = path.last()) {
            if (graph.isSubjectTurn(node)) {
                OptionalInt move = opponent.move(node);
                if (move.isEmpty()) {
                    break;
                }
                path.add(move.getAsInt());
            } else if (search == null || (merge.settings().holdOptimum() && solution.reward(node) >= ceiling)) {
                path.add(solution.mostDirectEdge(node));
            } else {
                path.add(search.choose(node, path.turns(), merge.settings().rollouts()));
            }
        }
        return path;
    }
}
