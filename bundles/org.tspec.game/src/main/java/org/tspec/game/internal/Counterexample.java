package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A play that shows how the testers lose. They steer towards the best nodes, and the subject never lets them into a
 * winning position.
 *
 * @param outcome how it ends, as a clause of a sentence
 */
record Counterexample(PlayPath path, String outcome) {
    private static final int MAX_VISITS = 8;

    /** Takes a solution that does not win from the start. */
    static Counterexample of(WinningRegion solution) {
        ProductGraph product = solution.product();
        GameGraph graph = product.graph();
        int[] distances = graph.distancesTo(bestNodes(product));
        // In an endless merge, the subject prefers the nodes from which not even one more lap can be forced.
        int[] ranks = product.merge().isEndless()
                ? WinningRegion.exactly(product, product.goals()).ranks()
                : solution.ranks();
        var path = new PlayPath(product);
        Map<Integer, List<Integer>> visits = new HashMap<>();
        while (graph.degree(path.last()) > 0) {
            int node = path.last();
            List<Integer> earlier = visits.computeIfAbsent(node, _ -> new ArrayList<>());
            Optional<Integer> loop = earlier.stream()
                    .filter(turn -> isFairLoop(product, path, turn))
                    .findFirst();
            if (loop.isPresent() || earlier.size() == MAX_VISITS) {
                return new Counterexample(
                        path, endless(product, path, loop.orElse(earlier.getFirst()), loop.isPresent()));
            }
            earlier.add(path.turns());
            Comparator<Integer> leastVisited = Comparator.comparingInt(
                    edge -> visits.getOrDefault(graph.target(edge), List.of()).size());
            Comparator<Integer> near = Comparator.comparingInt(edge -> distances[graph.target(edge)]);
            Comparator<Integer> preference = graph.isSubjectTurn(node)
                    ? Comparator.<Integer, Boolean>comparing(edge -> ranks[graph.target(edge)] != GameSolver.LOST)
                            .thenComparing(graph::stalls)
                            .thenComparing(leastVisited)
                            .thenComparing(near.reversed())
                    : near.thenComparing(leastVisited);
            path.add(graph.edgesOf(node)
                    .filter(edge -> !solution.wins(graph.target(edge)))
                    .boxed()
                    .min(preference)
                    .orElseThrow());
        }
        return new Counterexample(path, stop(product, path));
    }

    /** The goals; if there are none, the final nodes, or else any, that have met the most. */
    private static BitSet bestNodes(ProductGraph product) {
        if (!product.goals().isEmpty()) {
            return product.goals();
        }
        IntUnaryOperator score = node ->
                product.violatesKeep(node) ? 0 : 1 + 2 * product.goalsMet(node) + (product.isFinal(node) ? 1 : 0);
        int highest =
                IntStream.range(0, product.graph().nodes()).map(score).max().orElseThrow();
        var best = new BitSet();
        IntStream.range(0, product.graph().nodes())
                .filter(node -> score.applyAsInt(node) == highest)
                .forEach(best::set);
        return best;
    }

    /** Whether the play since a turn completes no lap, and does something for each assumption. */
    private static boolean isFairLoop(ProductGraph product, PlayPath path, int from) {
        return IntStream.range(from, path.turns())
                        .noneMatch(turn -> product.goals().get(path.node(turn)))
                && IntStream.range(0, product.assumptionCount())
                        .allMatch(assumption -> IntStream.range(from, path.turns())
                                .anyMatch(turn -> product.graph().isSubjectTurn(path.node(turn))
                                        && !product.avoids(assumption, path.node(turn), path.edge(turn))));
    }

    private static String endless(ProductGraph product, PlayPath path, int from, boolean fair) {
        return "the turns after turn " + from + " repeat for ever"
                + (fair ? "" : ", and blocking the subject is no win") + missing(product, path.last());
    }

    private static String missing(ProductGraph product, int node) {
        ConditionLabels labels = product.labels();
        List<String> names = ConditionLabels.members(product.scenarios() & ~product.reached(node))
                .filter(index -> labels.goalsOf(1L << index) != 0)
                .mapToObj(index -> labels.merge().scenarios().get(index).name())
                .toList();
        return names.isEmpty() ? "" : ", with " + GamePhrases.all(names) + " not reached";
    }

    private static String stop(ProductGraph product, PlayPath path) {
        int node = path.last();
        ConditionLabels labels = product.labels();
        String where = " at " + product.rules().describe(product.values(node));
        if (product.violatesKeep(node)) {
            long broken = ConditionLabels.singletons(product.scenarios())
                    .filter(scenario -> labels.violations(scenario).get(product.position(node)))
                    .sum();
            return "a 'keep' of " + GamePhrases.all(labels.names(broken)) + " is violated" + where;
        }
        return product.isFinal(node)
                ? "the game ends" + where + missing(product, node)
                : (product.graph().isSubjectTurn(node) ? "the subject has" : "the testers have") + " no allowed move"
                        + where;
    }
}
