package org.tspec.game.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import org.tspec.game.MergePlan;

/**
 * The auxiliary graph of some scenarios: a copy of the game for each set of goals that can have been met. In an endless
 * merge, a node that has met all goals completes a lap, and the recurring ones are due again after it.
 */
final class ProductGraph {
    private static final int MAX_GOALS = 30;

    private final ConditionLabels labels;
    private final long scenarios;
    private final long wanted;
    private final GameGraph graph;
    private final int[] positions;
    private final int[] met;
    private final BitSet goals = new BitSet();

    private ProductGraph(ConditionLabels labels, long scenarios, GameGraph graph, int[] positions, int[] met) {
        this.labels = labels;
        this.scenarios = scenarios;
        this.wanted = labels.goalsOf(scenarios);
        this.graph = graph;
        this.positions = positions;
        this.met = met;
        int all = (int) Long.compress(wanted, wanted);
        boolean endless = labels.merge().isEndless();
        for (int node = 0; node < met.length; node++) {
            if (met[node] == all && (endless ? graph.isSubjectTurn(node) : isFinal(node))) {
                goals.set(node);
            }
        }
    }

    /** {@code apartFrom} are the scenarios that must not hold at the moment when another is reached. */
    static ProductGraph of(ConditionLabels labels, long scenarios, long apartFrom) {
        long wanted = labels.goalsOf(scenarios);
        long apartGoals = labels.goalsOf(apartFrom);
        int all = (int) Long.compress(wanted, wanted);
        int lasting = (int) Long.compress(wanted & ~labels.recurring(), wanted);
        BitSet violations = labels.violations(scenarios);
        IntBinaryOperator update = (met, position) -> {
            if (violations.get(position)) {
                return MemoryProduct.LOST;
            }
            long counting = labels.counting(position, apartGoals);
            return (met == all ? lasting : met) | (counting == 0 ? 0 : (int) Long.compress(counting, wanted));
        };
        int limit = labels.merge().settings().maxPositions();
        Optional<MemoryProduct> built = Long.bitCount(wanted) > MAX_GOALS
                ? Optional.empty()
                : MemoryProduct.of(labels.positions().graph(), update.applyAsInt(0, 0), update, limit);
        MemoryProduct memoryProduct = built.orElseThrow(() -> UnsolvableGameException.tooLarge(
                labels.merge().game(),
                "more than " + GamePhrases.count(limit, "position") + " or " + MAX_GOALS
                        + " goals, with a copy for each set of the " + Long.bitCount(wanted)
                        + " goals that may have been met",
                "merge fewer scenarios, set split = true, or raise maxPositions"));
        return new ProductGraph(
                labels, scenarios, memoryProduct.graph(), memoryProduct.origins(), memoryProduct.memories());
    }

    /** This graph with the further memory of a product of it. */
    ProductGraph refinedBy(MemoryProduct memoryProduct) {
        return new ProductGraph(
                labels,
                scenarios,
                memoryProduct.graph(),
                Arrays.stream(memoryProduct.origins())
                        .map(node -> positions[node])
                        .toArray(),
                Arrays.stream(memoryProduct.origins()).map(node -> met[node]).toArray());
    }

    ConditionLabels labels() {
        return labels;
    }

    MergePlan merge() {
        return labels.merge();
    }

    CompiledGame rules() {
        return labels.positions().rules();
    }

    long scenarios() {
        return scenarios;
    }

    GameGraph graph() {
        return graph;
    }

    /** The nodes that win the game, or complete a lap. The caller must not change it. */
    BitSet goals() {
        return goals;
    }

    int position(int node) {
        return positions[node];
    }

    double[] values(int node) {
        return labels.positions().values(positions[node]);
    }

    /** Who does what on each edge of a node. */
    List<String> moves(int node) {
        return labels.positions().labels(positions[node]);
    }

    String move(int node, int edge) {
        return moves(node).get(edge - graph.first(node));
    }

    boolean isFinal(int node) {
        return labels.positions().isFinal(positions[node]);
    }

    boolean violatesKeep(int node) {
        return met[node] == MemoryProduct.LOST;
    }

    int goalsMet(int node) {
        return violatesKeep(node) ? 0 : Integer.bitCount(met[node]);
    }

    /** The scenarios that have goals, and have met them all. */
    long reached(int node) {
        long goalsMet = violatesKeep(node) ? 0 : Long.expand(met[node], wanted);
        return ConditionLabels.singletons(scenarios)
                .filter(scenario -> labels.goalsOf(scenario) != 0 && (labels.goalsOf(scenario) & ~goalsMet) == 0)
                .sum();
    }

    /** The number of the subject's liveness assumptions. The first is that it does not stall for ever. */
    int assumptionCount() {
        return 1 + labels.assumptions().size();
    }

    /** Whether a move of the subject does nothing for an assumption, so that an endless play of such moves violates it. */
    boolean avoids(int assumption, int node, int edge) {
        return assumption == 0
                ? graph.stalls(edge)
                : !labels.assumptions().get(assumption - 1).get(positions[node]);
    }
}
