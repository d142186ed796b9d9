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
 * A play that shows how the testers lose. They head for the best that there is, and the subject never lets them into a
 * winning position.
 *
 * @param outcome how it ends, as a clause of a sentence
 */
record Counterexample(PlayPath line, String outcome) {
    private static final int MOST_VISITS = 8;

    /** Takes a solution that does not win from the start. */
    static Counterexample of(WinningRegion solution) {
        ProductGraph arena = solution.arena();
        GameGraph graph = arena.graph();
        int[] distances = graph.distancesTo(bestNodes(arena));
        // In an endless merge, the subject prefers the nodes from which not even one more lap can be forced.
        int[] ranks = arena.labels().merge().isEndless()
                ? WinningRegion.exactly(arena, arena.goals()).ranks()
                : solution.ranks();
        var line = new PlayPath(arena);
        Map<Integer, List<Integer>> visits = new HashMap<>();
        while (graph.degree(line.last()) > 0) {
            int node = line.last();
            List<Integer> earlier = visits.computeIfAbsent(node, _ -> new ArrayList<>());
            Optional<Integer> loop = earlier.stream()
                    .filter(turn -> isFairLoop(arena, line, turn))
                    .findFirst();
            if (loop.isPresent() || earlier.size() == MOST_VISITS) {
                return new Counterexample(
                        line, endless(arena, line, loop.orElse(earlier.getFirst()), loop.isPresent()));
            }
            earlier.add(line.turns());
            Comparator<Integer> fresh = Comparator.comparingInt(
                    edge -> visits.getOrDefault(graph.target(edge), List.of()).size());
            Comparator<Integer> near = Comparator.comparingInt(edge -> distances[graph.target(edge)]);
            Comparator<Integer> preference = graph.isSubjectTurn(node)
                    ? Comparator.<Integer, Boolean>comparing(edge -> ranks[graph.target(edge)] != GameSolver.LOST)
                            .thenComparing(graph::stalls)
                            .thenComparing(fresh)
                            .thenComparing(near.reversed())
                    : near.thenComparing(fresh);
            line.add(graph.edgesOf(node)
                    .filter(edge -> !solution.wins(graph.target(edge)))
                    .boxed()
                    .min(preference)
                    .orElseThrow());
        }
        return new Counterexample(line, stop(arena, line));
    }

    /** The goals; if there are none, the final nodes, or else any, that have met the most. */
    private static BitSet bestNodes(ProductGraph arena) {
        if (!arena.goals().isEmpty()) {
            return arena.goals();
        }
        IntUnaryOperator merit =
                node -> arena.isBreach(node) ? 0 : 1 + 2 * arena.goalsMet(node) + (arena.isFinal(node) ? 1 : 0);
        int most = IntStream.range(0, arena.graph().nodes()).map(merit).max().orElseThrow();
        var best = new BitSet();
        IntStream.range(0, arena.graph().nodes())
                .filter(node -> merit.applyAsInt(node) == most)
                .forEach(best::set);
        return best;
    }

    /** Whether the play since a turn completes no lap, and does something for each assumption. */
    private static boolean isFairLoop(ProductGraph arena, PlayPath line, int from) {
        return IntStream.range(from, line.turns())
                        .noneMatch(turn -> arena.goals().get(line.node(turn)))
                && IntStream.range(0, arena.excuses())
                        .allMatch(assumption -> IntStream.range(from, line.turns())
                                .anyMatch(turn -> arena.graph().isSubjectTurn(line.node(turn))
                                        && !arena.excuses(assumption, line.node(turn), line.edge(turn))));
    }

    private static String endless(ProductGraph arena, PlayPath line, int from, boolean fair) {
        return "the turns after turn " + from + " repeat for ever"
                + (fair ? "" : ", and holding the subject up is no win") + missing(arena, line.last());
    }

    private static String missing(ProductGraph arena, int node) {
        ConditionLabels labels = arena.labels();
        List<String> names = ConditionLabels.members(arena.scenarios() & ~arena.reached(node))
                .filter(index -> labels.goalsOf(1L << index) != 0)
                .mapToObj(index -> labels.merge().scenarios().get(index).name())
                .toList();
        return names.isEmpty() ? "" : ", with " + GamePhrases.all(names) + " not reached";
    }

    private static String stop(ProductGraph arena, PlayPath line) {
        int node = line.last();
        ConditionLabels labels = arena.labels();
        String where = " at " + labels.positions().rules().describe(arena.values(node));
        if (arena.isBreach(node)) {
            long broken = ConditionLabels.members(arena.scenarios())
                    .mapToLong(index -> 1L << index)
                    .filter(scenario -> labels.breaches(scenario).get(arena.position(node)))
                    .sum();
            return "what " + GamePhrases.all(labels.names(broken)) + " must keep is broken" + where;
        }
        return arena.isFinal(node)
                ? "the game ends" + where + missing(arena, node)
                : (arena.graph().isSubjectTurn(node) ? "the subject has" : "the testers have") + " no move on offer"
                        + where;
    }
}
