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
        long[] singles = ConditionLabels.members(scenarios)
                .mapToLong(index -> 1L << index)
                .toArray();
        Map<Long, Boolean> known = new LinkedHashMap<>();
        LongPredicate remembered = group -> known.computeIfAbsent(
                group,
                _ -> known.entrySet().stream()
                        .filter(other -> (other.getValue() ? group & ~other.getKey() : other.getKey() & ~group) == 0)
                        .findFirst()
                        .map(Map.Entry::getValue)
                        .orElseGet(() -> merges.test(group)));
        int least = mutualConflicts(singles, remembered);
        var best = new ArrayList<Long>();
        place(singles, 0, best, singles.length, remembered);
        while (best.size() > least && singles.length <= EXHAUSTIVE) {
            var fewer = new ArrayList<Long>();
            if (place(singles, 0, fewer, best.size() - 1, remembered)) {
                best = fewer;
            } else {
                least = best.size();
            }
        }
        return new ScenarioPartition(best, least);
    }

    /** The size of the largest set in which no two merge. */
    private static int mutualConflicts(long[] singles, LongPredicate merges) {
        var conflicts = new SimpleGraph<Long, DefaultEdge>(DefaultEdge.class);
        for (long one : singles) {
            conflicts.addVertex(one);
            Arrays.stream(singles)
                    .filter(other -> other < one && !merges.test(one | other))
                    .forEach(other -> conflicts.addEdge(one, other));
        }
        // Among many scenarios there can be billions of cliques, so the bound then comes from a part of them.
        Arrays.stream(singles).skip(3 * EXHAUSTIVE).forEach(conflicts::removeVertex);
        return singles.length == 0
                ? 0
                : new PivotBronKerboschCliqueFinder<>(conflicts)
                        .maximumIterator()
                        .next()
                        .size();
    }

    /** Puts each scenario from an index on into the first group that takes it, and backtracks past {@code most} groups. */
    private static boolean place(long[] singles, int index, List<Long> groups, int most, LongPredicate merges) {
        if (index == singles.length) {
            return true;
        }
        for (int place = 0; place < groups.size(); place++) {
            long group = groups.get(place);
            if (merges.test(group | singles[index])) {
                groups.set(place, group | singles[index]);
                if (place(singles, index + 1, groups, most, merges)) {
                    return true;
                }
                groups.set(place, group);
            }
        }
        groups.add(singles[index]);
        if (groups.size() <= most && place(singles, index + 1, groups, most, merges)) {
            return true;
        }
        groups.removeLast();
        return false;
    }
}
