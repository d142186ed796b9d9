package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The scores that are still to be lowered, and the points from which local methods may start on each. */
final class OpenObjectives {
    private static final int MOST_STARTS = 32;

    private final Map<Integer, Start> best = new HashMap<>();
    /** By goal: the best points of the global methods that no local one has started from, best first. */
    private final Map<Integer, List<Start>> unused = new HashMap<>();

    private List<Integer> open = List.of();

    /** A point with its finite score for one goal. */
    static final class Start {
        final int goal;
        final double[] point;
        final double score;

        Start(int goal, double[] point, double score) {
            this.goal = goal;
            this.point = point;
            this.score = score;
        }
    }

    void pursue(List<Integer> goals) {
        open = goals;
    }

    boolean isOpen(int goal) {
        return open.contains(goal);
    }

    /** Returns whether the point is clearly the best so far for an open goal. */
    boolean record(double[] point, double[] scores, boolean global) {
        boolean progress = false;
        for (int goal = 0; goal < scores.length; goal++) {
            if (!Double.isFinite(scores[goal])) {
                continue;
            }
            var start = new Start(goal, point, scores[goal]);
            Start leader = best.get(goal);
            progress |= leader != null && isOpen(goal) && isClearlyBelow(start.score, leader.score);
            best.merge(goal, start, (old, fresh) -> fresh.score < old.score ? fresh : old);
            if (global) {
                List<Start> starts = unused.computeIfAbsent(goal, _ -> new ArrayList<>());
                starts.add(start);
                starts.sort(Comparator.comparingDouble(each -> each.score));
                if (starts.size() > MOST_STARTS) {
                    starts.removeLast();
                }
            }
        }
        return progress;
    }

    /** Whether a score has fallen by enough to reach zero some day. */
    static boolean isClearlyBelow(double score, double former) {
        return score < former - 2e-3 * Math.abs(former);
    }

    /** The best point of the open goal whose turn it is. Empty while no open goal has a finite score. */
    Optional<Start> best(int turn) {
        List<Integer> scored = scored();
        return scored.isEmpty() ? Optional.empty() : Optional.ofNullable(best.get(scored.get(turn % scored.size())));
    }

    private List<Integer> scored() {
        return open.stream().filter(best::containsKey).toList();
    }

    /**
     * Where a local method's run number {@code turn} begins. The open goals take turns, and for each, so do its best
     * point and a new one.
     */
    Optional<Start> start(int turn) {
        return best(turn).map(leader -> {
            List<Start> fresh = unused.getOrDefault(leader.goal, List.of());
            return turn / scored().size() % 2 == 0 || fresh.isEmpty() ? leader : fresh.removeFirst();
        });
    }
}
