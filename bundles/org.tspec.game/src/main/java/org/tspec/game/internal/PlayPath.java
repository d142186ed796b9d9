package org.tspec.game.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/** A play on a product graph, from its start. */
final class PlayPath {
    private final ProductGraph product;
    private final IntList nodes = new IntList();
    private final IntList edges = new IntList();

    PlayPath(ProductGraph product) {
        this.product = product;
        nodes.add(0);
    }

    void add(int edge) {
        edges.add(edge);
        nodes.add(product.graph().target(edge));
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

    /** A sample for each turn, a second apart, with a column for each variable and two for each piece. */
    Trace trace() {
        CompiledGame rules = product.rules();
        List<double[]> rows = IntStream.rangeClosed(0, turns())
                .mapToObj(turn -> product.values(node(turn)))
                .toList();
        return new Trace(new Grid(StepSize.of(1), rows.size()), PieceLocator.columns(rules, rows, name -> name));
    }

    /** For each sample of the trace, who moved how, and what that achieved. */
    List<String> steps() {
        return IntStream.rangeClosed(0, turns())
                .mapToObj(turn -> (turn == 0 ? "start" : product.move(node(turn - 1), edge(turn - 1)))
                        + newlyReached(product, turn == 0 ? 0 : product.reached(node(turn - 1)), node(turn)))
                .toList();
    }

    /** Names the scenarios that a node has reached beyond those before it, if any. */
    static String newlyReached(ProductGraph product, long before, int node) {
        long reached = product.reached(node) & ~before;
        return reached == 0
                ? ""
                : "; reached " + GamePhrases.all(product.labels().names(reached));
    }
}
