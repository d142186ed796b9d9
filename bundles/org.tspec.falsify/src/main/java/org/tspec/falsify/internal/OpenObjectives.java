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
    /** By objective: the best points of the global methods that no local one has started from, best first. */
    private final Map<Integer, List<Start>> unused = new HashMap<>();

    private List<Integer> open = List.of();

    /** A point with its finite score for one objective. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Start(int objective, double[] point, double score) {}

    void setOpen(List<Integer> objectives) {
        open = objectives;
    }

    boolean isOpen(int objective) {
        return open.contains(objective);
    }

    /** Returns whether the point is clearly the best so far for an open objective. */
    boolean record(double[] point, double[] scores, boolean global) {
        boolean progress = false;
        for (int objective = 0; objective < scores.length; objective++) {
            if (!Double.isFinite(scores[objective])) {
                continue;
            }
            var start = new Start(objective, point, scores[objective]);
            Start bestStart = best.get(objective);
            progress |= bestStart != null && isOpen(objective) && isClearlyBelow(start.score(), bestStart.score());
            best.merge(objective, start, (old, fresh) -> fresh.score() < old.score() ? fresh : old);
            if (global) {
                List<Start> starts = unused.computeIfAbsent(objective, _ -> new ArrayList<>());
                starts.add(start);
                starts.sort(Comparator.comparingDouble(each -> each.score()));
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

    /** The best point of the open objective whose turn it is. Empty while no open objective has a finite score. */
    Optional<Start> best(int turn) {
        List<Integer> scored = scored();
        return scored.isEmpty() ? Optional.empty() : Optional.ofNullable(best.get(scored.get(turn % scored.size())));
    }

    private List<Integer> scored() {
        return open.stream().filter(best::containsKey).toList();
    }

    /**
     * Where a local method's run number {@code turn} begins. The open objectives take turns, and for each, so do its best
     * point and a new one.
     */
    Optional<Start> start(int turn) {
        return best(turn).map(bestStart -> {
            List<Start> fresh = unused.getOrDefault(bestStart.objective(), List.of());
            return turn / scored().size() % 2 == 0 || fresh.isEmpty() ? bestStart : fresh.removeFirst();
        });
    }
}
