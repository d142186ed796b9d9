package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jgrapht.alg.clique.PivotBronKerboschCliqueFinder;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

/**
 * The fewest groups of scenarios such that each can share a run. Any part of a group that merges also merges, but pairs
 * that merge prove nothing about a triple, so each group is solved as a whole.
 *
 * @param groups masks of scenarios
 * @param least no split has fewer groups than this
 */
record ScenarioPartition(List<Long> groups, int least) {
    /** Up to so many scenarios, all splits are tried. */
    static final int EXHAUSTIVE = 12;

    /** Each of the scenarios must merge on its own. */
    static ScenarioPartition of(long scenarios, LongPredicate merges) {
        long[] singletons = ConditionLabels.singletons(scenarios).toArray();
        Map<Long, Boolean> known = new LinkedHashMap<>();
        LongPredicate remembered = group -> known.computeIfAbsent(
                group,
                _ -> known.entrySet().stream()
                        .filter(other -> (other.getValue() ? group & ~other.getKey() : other.getKey() & ~group) == 0)
                        .findFirst()
                        .map(Map.Entry::getValue)
                        .orElseGet(() -> merges.test(group)));
        int least = mutualConflicts(singletons, remembered);
        var best = new ArrayList<Long>();
        place(singletons, 0, best, singletons.length, remembered);
        while (best.size() > least && singletons.length <= EXHAUSTIVE) {
            var fewer = new ArrayList<Long>();
            if (place(singletons, 0, fewer, best.size() - 1, remembered)) {
                best = fewer;
            } else {
                least = best.size();
            }
        }
        return new ScenarioPartition(best, least);
    }

    /** The size of the largest set in which no two merge. */
    private static int mutualConflicts(long[] singletons, LongPredicate merges) {
        var conflicts = new SimpleGraph<Long, DefaultEdge>(DefaultEdge.class);
        for (long one : singletons) {
            conflicts.addVertex(one);
            Arrays.stream(singletons)
                    .filter(other -> other < one && !merges.test(one | other))
                    .forEach(other -> conflicts.addEdge(one, other));
        }
        // Among many scenarios there can be billions of cliques, so the bound then comes from a part of them.
        Arrays.stream(singletons).skip(3 * EXHAUSTIVE).forEach(conflicts::removeVertex);
        return singletons.length == 0
                ? 0
                : new PivotBronKerboschCliqueFinder<>(conflicts)
                        .maximumIterator()
                        .next()
                        .size();
    }

    /** Puts each scenario from an index on into the first group that takes it, and backtracks past {@code limit} groups. */
    private static boolean place(long[] singletons, int index, List<Long> groups, int limit, LongPredicate merges) {
        if (index == singletons.length) {
            return true;
        }
        for (int place = 0; place < groups.size(); place++) {
            long group = groups.get(place);
            if (merges.test(group | singletons[index])) {
                groups.set(place, group | singletons[index]);
                if (place(singletons, index + 1, groups, limit, merges)) {
                    return true;
                }
                groups.set(place, group);
            }
        }
        groups.add(singletons[index]);
        if (groups.size() <= limit && place(singletons, index + 1, groups, limit, merges)) {
            return true;
        }
        groups.removeLast();
        return false;
    }
}
