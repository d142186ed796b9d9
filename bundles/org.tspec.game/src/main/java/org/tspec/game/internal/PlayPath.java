package org.tspec.game.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/** A play on an arena, from its start. */
final class PlayPath {
    private final ProductGraph arena;
    private final IntList nodes = new IntList();
    private final IntList edges = new IntList();

    PlayPath(ProductGraph arena) {
        this.arena = arena;
        nodes.add(0);
    }

    void add(int edge) {
        edges.add(edge);
        nodes.add(arena.graph().target(edge));
    }

    int turns() {
        return edges.size();
    }

    /** The node after so many turns. */
    int node(int turn) {
        return nodes.get(turn);
    }

    /** The edge that leaves {@link #node} of the same turn. */
    int edge(int turn) {
        return edges.get(turn);
    }

    int last() {
        return node(turns());
    }

    /** A row for each turn, a second apart, with a column for each variable and two for each piece. */
    Trace trace() {
        CompiledGame rules = arena.labels().positions().rules();
        List<double[]> rows = IntStream.rangeClosed(0, turns())
                .mapToObj(turn -> arena.values(node(turn)))
                .toList();
        return new Trace(new Grid(StepSize.of(1), rows.size()), PieceLocator.columns(rules, rows, name -> name));
    }

    /** For each row of the trace, who moved how, and what that achieved. */
    List<String> steps() {
        return IntStream.rangeClosed(0, turns())
                .mapToObj(turn -> (turn == 0 ? "start" : arena.move(node(turn - 1), edge(turn - 1)))
                        + news(arena, turn == 0 ? 0 : arena.reached(node(turn - 1)), node(turn)))
                .toList();
    }

    /** Names the scenarios that a node has reached beyond those before it, if any. */
    static String news(ProductGraph arena, long before, int node) {
        long reached = arena.reached(node) & ~before;
        return reached == 0 ? "" : "; reached " + GamePhrases.all(arena.labels().names(reached));
    }
}
