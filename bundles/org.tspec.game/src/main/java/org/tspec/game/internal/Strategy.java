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
    private final List<String> remarks = new ArrayList<>();
    private final int filterSize;

    /** The best reward of any goal, if that does not depend on the turn. */
    private final double ceiling;

    /** Takes an exact solution that wins from the start. */
    Strategy(WinningRegion exact) {
        ConditionLabels labels = exact.arena().labels();
        merge = labels.merge();
        int horizon = merge.settings().horizon();
        WinningRegion covering = horizon == 0 ? exact : WinningRegion.covering(exact.arena(), horizon);
        if (!covering.wins(0)) {
            remarks.add("a horizon of " + GamePhrases.count(horizon, "turn")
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
            remarkOn(optimum, within, measure);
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

    private void remarkOn(ObjectiveSolver best, ObjectiveSolver within, Reward measure) {
        if (!best.exact()) {
            remarks.add(
                    "the objective's dependence on the turn could not be followed to its end, so more may be forced than is guaranteed");
        } else if (Double.isInfinite(best.reward())) {
            remarks.add("the objective has no bound, as the " + (best.reward() > 0 ? "testers" : "subject")
                    + " can draw the game out for any number of turns");
        } else if (within.reward() < best.reward()) {
            remarks.add("the receding-horizon filter makes sure of only "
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
        return solution.arena().labels().names(solution.arena().scenarios());
    }

    List<String> remarks() {
        return remarks;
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
        return reward == null || !solution.arena().isFinal(node)
                ? Optional.empty()
                : Optional.of(Numbers.rounded(
                        reward.objective(reward.at(solution.arena().position(node), turns)), 12));
    }

    /** Plays to the end or through the laps, unless a script goes round in circles. */
    PlayPath run(MergePlan.Subject subject, RandomGenerator random) {
        GameGraph graph = solution.arena().graph();
        var opponent = new SubjectModel(subject, solution, random);
        TreeSearch search = reward == null
                ? null
                : new TreeSearch(solution, filter, reward, subject instanceof MergePlan.Adversary, random);
        var line = new PlayPath(solution.arena());
        int laps = merge.isEndless() ? merge.settings().laps() : 1;
        for (int node = 0; !solution.goals().get(node) || --laps > 0; node = line.last()) {
            if (graph.isSubjectTurn(node)) {
                OptionalInt move = opponent.move(node);
                if (move.isEmpty()) {
                    break;
                }
                line.add(move.getAsInt());
            } else if (search == null || (merge.settings().holdOptimum() && solution.reward(node) >= ceiling)) {
                line.add(solution.straightest(node));
            } else {
                line.add(search.choose(node, line.turns(), merge.settings().rollouts()));
            }
        }
        return line;
    }
}
