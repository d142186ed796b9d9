package org.tspec.game.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The test policy filter: the moves that the testers may choose from. A move passes if it stays among the won nodes, and
 * either lowers the rank or can never be undone. A play has only so many moves of the second kind, so whatever is chosen,
 * no live-lock is possible.
 */
final class PolicyFilter {
    private final WinningRegion solution;
    private final GameGraph graph;
    private final boolean holdOptimum;
    private int @Nullable [] components;

    /** With {@code holdOptimum}, a move must also keep the reward that can be forced. */
    PolicyFilter(WinningRegion solution, boolean holdOptimum) {
        this.solution = solution;
        this.graph = solution.product().graph();
        this.holdOptimum = holdOptimum;
    }

    /** The edges of a won node that may be played: at least one, and all of them if it is the subject's. */
    int[] moves(int node) {
        int[] moves = new int[graph.degree(node)];
        int count = 0;
        for (int edge = graph.first(node); edge < graph.end(node); edge++) {
            if (graph.isSubjectTurn(node) || passes(node, edge)) {
                moves[count++] = edge;
            }
        }
        return count == moves.length ? moves : Arrays.copyOf(moves, count);
    }

    private boolean passes(int node, int edge) {
        int next = graph.target(edge);
        if (!solution.wins(next)
                || (holdOptimum && solution.reward(next) + solution.rewardPerTurn() < solution.reward(node))) {
            return false;
        }
        if (solution.lowersRank(node, edge)) {
            return true;
        }
        if (components == null) {
            components = graph.components();
        }
        return components[next] != components[node];
    }
}
