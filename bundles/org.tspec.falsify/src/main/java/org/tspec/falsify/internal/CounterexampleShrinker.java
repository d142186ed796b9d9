package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.job.Progress;
import org.tspec.core.trace.Grid;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.SearchVariable;
import org.tspec.falsify.internal.UnitHypercube.Axis;
import org.tspec.falsify.internal.UnitHypercube.Block;

/**
 * Makes a counterexample small: first fewer switches, then an earlier violation, then round values nearer to rest. It
 * takes each simpler point that still violates, until none does or its budget is spent.
 */
final class CounterexampleShrinker {
    private static final int BISECTIONS = 4;
    private static final int MOST_DIGITS = 4;

    private final PointSimulator simulator;
    private final InputSpace space;
    private final int budget;
    private final boolean mayCut;
    private final Progress progress;

    /** A counterexample, and how many simulations it took to shrink it. */
    record Shrunk(EvaluatedPoint point, int simulations) {}

    CounterexampleShrinker(PointSimulator simulator, FalsifyPlan plan, Progress progress) {
        this.simulator = simulator;
        budget = plan.shrinkBudget();
        mayCut = plan.replay().canBeShorter();
        this.progress = progress;
        space = simulator.space();
    }

    /** {@code violated} has the places of the requirements that must stay violated. */
    Shrunk shrink(EvaluatedPoint found, List<Integer> violated) {
        simulator.forgetWaiting();
        var run = new Run(found, violated);
        run.removeSwitches(budget * 3 / 5);
        run.advance(budget * 3 / 4);
        run.reduceExcursions();
        run.removeSwitches(budget);
        return new Shrunk(mayCut ? ShortestRun.of(run.smallest, violated) : run.smallest, run.simulations);
    }

    private final class Run {
        private final List<Integer> violated;
        private final Set<UUID> tried = new HashSet<>();
        private EvaluatedPoint smallest;
        private int simulations;
        private int limit;

        Run(EvaluatedPoint found, List<Integer> violated) {
            this.violated = violated;
            smallest = found;
            tried.add(space.identity(found.point()));
        }

        /** Takes the first of the candidates that violates. */
        private boolean takeFirst(List<double[]> candidates) {
            for (int index = 0; index < candidates.size() && simulations < limit; index++) {
                if (tried.add(space.identity(candidates.get(index)))) {
                    progress.report(simulations++, budget, "shrinking the counterexample");
                    List<double[]> later = candidates.subList(index + 1, candidates.size());
                    EvaluatedPoint result = simulator.evaluate(
                            candidates.get(index),
                            () -> later.stream()
                                    .filter(point -> !tried.contains(space.identity(point)))
                                    .limit((long) limit - simulations));
                    if (result.violates(violated)) {
                        smallest = result;
                        return true;
                    }
                }
            }
            return false;
        }

        private void repeat(Function<double[], List<double[]>> candidates) {
            boolean taken = true;
            while (taken) {
                taken = takeFirst(candidates.apply(point()));
            }
        }

        private double[] point() {
            return space.cube().snapped(smallest.point());
        }

        private static double[] filled(double[] point, Block block, double value) {
            double[] changed = point.clone();
            block.fill(changed, value);
            return changed;
        }

        private IntStream inputs() {
            return IntStream.range(0, space.variations().size())
                    .filter(axis -> space.variations().get(axis) instanceof SearchVariable.Input);
        }

        private double rest(int axis) {
            return space.scale(axis).coordinate(space.rest((SearchVariable.Input)
                    space.variations().get(axis)));
        }

        private Block pieces(int axis) {
            return space.cube().axes().get(axis).pieces();
        }

        /** The share of the run that the violation needs. */
        private double needed() {
            Grid grid = smallest.run().trace().grid();
            return (ShortestRun.rowsToViolation(smallest, violated) - 1.0) / Math.max(1, grid.rows() - 1);
        }

        /** With each axis held from the moment of the violation. */
        private double[] heldAfterViolation() {
            double[] point = point();
            double needed = needed();
            for (Axis axis : space.cube().axes()) {
                int last = axis.until(needed).to() - 1;
                new Block(last, axis.pieces().to()).fill(point, point[last]);
            }
            return point;
        }

        /** Joins neighbouring stretches: all, then halves, then ever fewer. */
        void removeSwitches(int until) {
            limit = until;
            takeFirst(List.of(heldAfterViolation()));
            repeat(point -> inputs().mapToObj(axis -> filled(point, pieces(axis), rest(axis)))
                    .toList());
            int most = inputs().map(axis -> pieces(axis).stretches(point()).size())
                    .max()
                    .orElse(1);
            for (int count = most; count > 1; count = count > 4 ? Math.ceilDiv(count, 2) : count - 1) {
                int together = count;
                repeat(point -> inputs().boxed()
                        .flatMap(axis -> joined(point, pieces(axis), together).stream())
                        .toList());
            }
        }

        /** Each group of so many stretches at the value of its first, of its last, and at its mean. */
        private static List<double[]> joined(double[] point, Block pieces, int together) {
            List<Block> stretches = pieces.stretches(point);
            var candidates = new ArrayList<double[]>();
            for (int first = 0;
                    first < stretches.size() - 1 && candidates.size() < 100;
                    first += Math.max(1, together - 1)) {
                int last = Math.min(first + together, stretches.size()) - 1;
                var group = new Block(
                        stretches.get(first).from(), stretches.get(last).to());
                double one = point[group.from()];
                double other = point[group.to() - 1];
                boolean firstIsLonger =
                        stretches.get(first).size() >= stretches.get(last).size();
                candidates.add(filled(point, group, firstIsLonger ? one : other));
                candidates.add(filled(point, group, firstIsLonger ? other : one));
                if (together > 2) {
                    candidates.add(filled(point, group, group.mean(point)));
                }
            }
            return candidates;
        }

        /** Cuts time out where no input changes, the longest such stretch first. */
        void advance(int until) {
            limit = until;
            for (double share : List.of(1.0, 0.5)) {
                repeat(point -> {
                    double needed = needed();
                    double[] times = inputs().boxed()
                            .flatMapToDouble(axis -> pieces(axis).stretches(point).stream()
                                    .mapToDouble(stretch ->
                                            space.cube().axes().get(axis).timeOf(stretch.from())))
                            .filter(time -> time < needed)
                            .sorted()
                            .distinct()
                            .toArray();
                    return IntStream.range(1, times.length)
                            .boxed()
                            .filter(index -> share * (times[index] - times[index - 1]) > needed / 10)
                            .sorted(Comparator.comparingDouble(index -> times[index - 1] - times[index]))
                            .map(index -> without(point, times[index - 1], share * (times[index] - times[index - 1])))
                            .toList();
                });
            }
        }

        private double[] without(double[] point, double from, double length) {
            double[] changed = point.clone();
            for (Axis axis : space.cube().axes()) {
                int shift = (int) (length / axis.period() + 1e-9);
                for (int index = axis.pieces().from(); index < axis.pieces().to(); index++) {
                    if (axis.timeOf(index) >= from) {
                        changed[index] =
                                point[Math.min(index + shift, axis.pieces().to() - 1)];
                    }
                }
            }
            return changed;
        }

        /** Scales each input towards rest, and then rounds. The last simulations are kept for that. */
        void reduceExcursions() {
            limit = budget - Math.min(MOST_DIGITS, budget / 4);
            inputs().forEach(axis -> {
                double[] full = point();
                double rest = rest(axis);
                double enough = 1;
                for (double step = 0.5; step >= Math.scalb(1.0, -BISECTIONS); step /= 2) {
                    double[] scaled = full.clone();
                    for (int index = pieces(axis).from(); index < pieces(axis).to(); index++) {
                        scaled[index] = Scale.between(rest, full[index], enough - step);
                    }
                    enough -= takeFirst(List.of(rounded(scaled, axis, 2))) ? step : 0;
                }
            });
            limit = budget;
            List<double[]> round = IntStream.rangeClosed(1, MOST_DIGITS)
                    .mapToObj(digits -> {
                        double[] point = point();
                        for (int axis = 0; axis < space.variations().size(); axis++) {
                            point = rounded(point, axis, digits + 1);
                        }
                        return point;
                    })
                    .takeWhile(point -> !Arrays.equals(point, point()))
                    .toList();
            takeFirst(round);
        }

        private double[] rounded(double[] point, int axis, int digits) {
            double[] rounded = point.clone();
            Scale scale = space.scale(axis);
            for (Block stretch : pieces(axis).stretches(point)) {
                double coordinate = point[stretch.from()];
                if (coordinate > 0 && coordinate < 1 && scale.domain().items().isEmpty()) {
                    stretch.fill(rounded, scale.coordinate(scale.rounded(scale.value(coordinate), digits)));
                }
            }
            return rounded;
        }
    }
}
