package org.tspec.game.internal;

import java.util.BitSet;
import java.util.List;
import org.tspec.core.job.Progress;
import org.tspec.game.Game;

/** The positions that can be reached from the start of a game, and the moves between them. */
final class PositionGraph {
    private static final int REPORT_MASK = (1 << 16) - 1;
    private static final int TRIES_PER_NODE = 2 * GameGraph.EDGES_PER_NODE;

    /** A game is wide if its variables' ranges allow more combinations than this. Few of them may be reachable. */
    private static final long WIDE_COMBINATIONS = 100_000_000_000L;

    /** How far a wide game is explored, so that one that is far too large is refused quickly. */
    private static final int WIDE_BUDGET = 1_000_000;

    /** The default of maxPositions. Who asks for more is willing to wait, so a wide game is explored in full. */
    private static final int USUAL_LIMIT = 10_000_000;

    private final CompiledGame rules;
    private final long[] states;
    private final GameGraph graph;
    private final BitSet finals = new BitSet();

    /** Explores breadth first, and throws a {@link UnsolvableGameException} as soon as there are more positions than the limit. */
    PositionGraph(Game game, int limit, Progress progress) {
        rules = new CompiledGame(game);
        int budget = limit <= USUAL_LIMIT && isWide(game) ? Math.min(limit, WIDE_BUDGET) : limit;
        var numbering = new KeyIndex();
        numbering.numberOf(rules.start());
        var offsets = new IntList();
        var targets = new IntList();
        var subjectTurns = new BitSet();
        var stalls = new BitSet();
        List<Game.Move> subjectMoves = game.subject().moves();
        CompiledGame.MoveConsumer consumer = (next, moves) -> {
            if (!CompiledGame.isSubjectTurn(next) && subjectMoves.get(moves[0]).stalls()) {
                stalls.set(targets.size());
            }
            targets.add(numbering.numberOf(next));
        };
        for (int node = 0; node < numbering.size(); node++) {
            long state = numbering.key(node);
            offsets.add(targets.size());
            if (CompiledGame.isSubjectTurn(state)) {
                subjectTurns.set(node);
            }
            if (!rules.expand(state, consumer)) {
                finals.set(node);
            }
            if (targets.size() == offsets.get(node) + 1 && stalls.get(targets.size() - 1)) {
                stalls.clear(targets.size() - 1); // A subject that has no other move is blocked, and does not stall.
            }
            requireWithin(budget, budget < limit, numbering.size(), targets.size());
            if ((node & REPORT_MASK) == 0) {
                progress.report(0, 1, "exploring: " + GamePhrases.count(numbering.size(), "position"));
            }
        }
        offsets.add(targets.size());
        states = numbering.keys();
        graph = new GameGraph(offsets.toArray(), targets.toArray(), subjectTurns, stalls);
    }

    private static boolean isWide(Game game) {
        return game.variables().stream().mapToDouble(Game.Variable::size).reduce(1, (left, right) -> left * right)
                > WIDE_COMBINATIONS;
    }

    private void requireWithin(long limit, boolean forWidth, int nodes, int edges) {
        if (nodes > limit || edges > limit * GameGraph.EDGES_PER_NODE || rules.tried() > limit * TRIES_PER_NODE) {
            throw UnsolvableGameException.tooLarge(
                    rules.game(),
                    "more than "
                            + (nodes > limit
                                    ? GamePhrases.count(limit, "position")
                                    : GamePhrases.count(limit * GameGraph.EDGES_PER_NODE, "move"))
                            + (forWidth
                                    ? ", and ranges that allow more than "
                                            + GamePhrases.count(WIDE_COMBINATIONS, "combination")
                                    : ""),
                    "or raise maxPositions" + (forWidth ? " above " + USUAL_LIMIT : ""));
        }
    }

    int count() {
        return states.length;
    }

    int moves() {
        return graph.edges();
    }

    CompiledGame rules() {
        return rules;
    }

    GameGraph graph() {
        return graph;
    }

    boolean isFinal(int position) {
        return finals.get(position);
    }

    /** Fills in the variables' slots, and returns the array. */
    double[] values(int position, double[] slots) {
        return rules.unpack(states[position], slots);
    }

    double[] values(int position) {
        return values(position, rules.newSlots());
    }

    /** Who does what on each edge of a position. */
    List<String> labels(int position) {
        return rules.labels(states[position]);
    }
}
