package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The scores that are still to be lowered, and the points from which local methods may start on each. */
final class OpenObjectives {
    private static final int MOST_STARTS = 16;
    /** Unless its score falls by a tenth. More would only confirm a local minimum. */
    private static final int MOST_RUNS_FROM_BEST = 4;
    /** Of a part of a requirement, beside the nearest one. */
    private static final double LEAST_WEIGHT = 0.15;

    private final Map<Integer, Start> best = new HashMap<>();
    /** By objective: the best points of the exploration that no local method has started from, best first. */
    private final Map<Integer, List<Start>> unused = new HashMap<>();

    /** By objective: how many runs have begun at its best point since that last fell by a tenth. */
    private final Map<Integer, Integer> runsFromBest = new HashMap<>();

    private List<List<Integer>> open = List.of();
    private int turn;

    /** A point with a finite score for one objective. */
    record Start(int objective, ScoredPoint at) {
        double[] point() {
            return at.point();
        }

        double score() {
            return at.score(objective);
        }

        double criticalTime() {
            return at.criticalTime(objective);
        }
    }

    /** {@code objectives} has a list for each requirement. */
    void setOpen(List<List<Integer>> objectives) {
        open = objectives;
    }

    boolean isOpen(int objective) {
        return open.stream().anyMatch(parts -> parts.contains(objective));
    }

    /** Returns the largest share of an open objective's best score by which the point is below it, from 0 to 1. */
    double record(ScoredPoint point, boolean explored) {
        double gain = 0;
        for (int objective = 0; objective < point.scores().length; objective++) {
            if (point.margins() == null || !Double.isFinite(point.score(objective))) {
                continue;
            }
            var start = new Start(objective, point);
            Start former = best.get(objective);
            if (former != null && isOpen(objective) && isClearlyBelow(start.score(), former.score())) {
                gain = Math.max(gain, Math.min(1, (former.score() - start.score()) / Math.abs(former.score())));
            }
            if (former != null && start.score() < former.score() - 0.1 * Math.abs(former.score())) {
                runsFromBest.remove(objective);
            }
            best.merge(objective, start, (old, fresh) -> fresh.score() < old.score() ? fresh : old);
            if (explored) {
                List<Start> starts = unused.computeIfAbsent(objective, _ -> new ArrayList<>());
                starts.addFirst(start);
                starts.sort(Comparator.comparingDouble(Start::score));
                if (starts.size() > MOST_STARTS) {
                    starts.removeLast();
                }
            }
        }
        return gain;
    }

    /** Whether a score has fallen by enough to reach zero some day. */
    static boolean isClearlyBelow(double score, double former) {
        return score < former - 2e-3 * Math.abs(former);
    }

    Start bestOf(int objective) {
        return Objects.requireNonNull(best.get(objective));
    }

    /**
     * The best point of an open objective. The requirements take turns, and of their parts the nearer ones come up more
     * often. Empty while no open objective has a finite score.
     */
    Optional<Start> best(RandomGenerator random) {
        List<List<Start>> scored = open.stream()
                .map(parts -> parts.stream()
                        .filter(best::containsKey)
                        .map(this::bestOf)
                        .sorted(Comparator.comparingDouble(Start::score))
                        .toList())
                .filter(parts -> !parts.isEmpty())
                .toList();
        if (scored.isEmpty()) {
            return Optional.empty();
        }
        List<Start> parts = scored.get(turn++ % scored.size());
        if (turn <= scored.size()) {
            return Optional.of(parts.getFirst());
        }
        double nearest = parts.getFirst().score();
        double[] weights = parts.stream()
                .mapToDouble(part -> part.score() == nearest ? 1 : Math.max(LEAST_WEIGHT, nearest / part.score()))
                .map(weight -> Math.min(1, weight))
                .toArray();
        double draw = random.nextDouble(Arrays.stream(weights).sum());
        int chosen = 0;
        while (chosen + 1 < weights.length && draw >= weights[chosen]) {
            draw -= weights[chosen++];
        }
        return Optional.of(parts.get(chosen));
    }

    /** Where a local method's run of a number begins. The best point and a new one take turns, until the best is used up. */
    Optional<Start> start(int run, RandomGenerator random) {
        return best(random).map(start -> {
            List<Start> starts = unused.getOrDefault(start.objective(), List.of());
            boolean fromBest = starts.isEmpty()
                    || (run % 2 == 0 && runsFromBest.merge(start.objective(), 1, Integer::sum) <= MOST_RUNS_FROM_BEST);
            return fromBest ? start : starts.removeFirst();
        });
    }
}
