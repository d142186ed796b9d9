package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the testers' move by Monte Carlo tree search with upper confidence bounds (UCT, Kocsis and Szepesvári), among
 * the moves of a filter. Each rollout adds one node to the tree, and plays on at random.
 */
final class TreeSearch {
    private static final double EXPLORATION = Math.sqrt(2);

    /** After so many turns a rollout goes straight for the goal, as a random subject may take very long. */
    private static final int RANDOM_TURNS = 1000;

    private final WinningRegion solution;
    private final GameGraph graph;
    private final PolicyFilter filter;
    private final Reward reward;
    private final boolean adversarial;
    private final RandomGenerator random;
    private double lowestReward = Double.POSITIVE_INFINITY;
    private double highestReward = Double.NEGATIVE_INFINITY;

    private static final class Branch {
        private final int[] moves;
        private final @Nullable Branch[] children;
        private int visits;
        private double sum;

        Branch(int[] moves) {
            this.moves = moves;
            this.children = new Branch[moves.length];
        }
    }

    /** The subject is expected to play against the reward if {@code adversarial}, and otherwise at random. */
    TreeSearch(
            WinningRegion solution, PolicyFilter filter, Reward reward, boolean adversarial, RandomGenerator random) {
        this.solution = solution;
        this.graph = solution.product().graph();
        this.filter = filter;
        this.reward = reward;
        this.adversarial = adversarial;
        this.random = random;
    }

    /** The edge with the best mean reward, at a node that was reached after so many turns. */
    int choose(int node, int turns, int rollouts) {
        var root = new Branch(filter.moves(node));
        if (root.moves.length == 1) {
            return root.moves[0];
        }
        for (int rollout = 0; rollout < rollouts; rollout++) {
            descend(root, node, turns);
        }
        int best = 0;
        double bestMean = Double.NaN;
        for (int index = 0; index < root.moves.length; index++) {
            Branch child = root.children[index];
            if (child != null && !(child.sum / child.visits <= bestMean)) {
                best = index;
                bestMean = child.sum / child.visits;
            }
        }
        return root.moves[best];
    }

    private void descend(Branch root, int start, int turns) {
        var path = new ArrayList<>(List.of(root));
        int node = start;
        boolean grown = false;
        while (!grown && path.getLast().moves.length > 0) {
            Branch branch = path.getLast();
            int index = select(branch, graph.isSubjectTurn(node));
            node = graph.target(branch.moves[index]);
            Branch child = branch.children[index];
            grown = child == null;
            if (child == null) {
                child = new Branch(filter.moves(node));
                branch.children[index] = child;
            }
            path.add(child);
        }
        double outcome = playOut(node, turns + path.size() - 1);
        lowestReward = Math.min(lowestReward, outcome);
        highestReward = Math.max(highestReward, outcome);
        for (Branch branch : path) {
            branch.visits++;
            branch.sum += outcome;
        }
    }

    /** An untried move comes first. Means are scaled to the rewards seen, so the objective's unit does not matter. */
    private int select(Branch branch, boolean subject) {
        int offset = random.nextInt(branch.moves.length);
        if (subject && !adversarial) {
            return offset;
        }
        int best = offset;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int step = 0; step < branch.moves.length; step++) {
            int index = (offset + step) % branch.moves.length;
            Branch child = branch.children[index];
            if (child == null) {
                return index;
            }
            double mean = highestReward > lowestReward
                    ? (child.sum / child.visits - lowestReward) / (highestReward - lowestReward)
                    : 0;
            double score =
                    (subject ? -mean : mean) + EXPLORATION * Math.sqrt(StrictMath.log(branch.visits) / child.visits);
            if (score > bestScore) {
                best = index;
                bestScore = score;
            }
        }
        return best;
    }

    private double playOut(int start, int turns) {
        int node = start;
        int taken = 0;
        for (; graph.degree(node) > 0; taken++) {
            int[] moves = taken < RANDOM_TURNS ? filter.moves(node) : new int[] {solution.mostDirectEdge(node)};
            node = graph.target(moves[random.nextInt(moves.length)]);
        }
        return reward.at(solution.product().position(node), (long) turns + taken);
    }
}
