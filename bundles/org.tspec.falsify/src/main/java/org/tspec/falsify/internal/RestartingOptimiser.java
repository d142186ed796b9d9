package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.OptimizationData;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.MultivariateOptimizer;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.BOBYQAOptimizer;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;
import org.apache.commons.math3.random.Well19937c;
import org.jspecify.annotations.Nullable;
import org.tspec.falsify.FalsifyDetails.Origin;

/**
 * Runs of commons-math's optimisers, one after another. Each moves blocks of neighbouring pieces as one, as it would
 * spend a budget on its first step in all the dimensions of a signal, and ends when it stalls.
 */
final class RestartingOptimiser implements SearchMethod {
    private static final int FEWEST_BLOCKS = 6;
    private static final int MOST_BLOCKS = 48;
    private static final double FIRST_STEP = 0.25;
    private static final double LAST_STEP = 1e-9;
    /** Relative to the score at the start. It keeps the optimisers' arithmetic from overflowing. */
    private static final double LARGEST_VALUE = 1e9;

    private final UnitHypercube cube;
    private final OpenObjectives objectives;

    private final RandomGenerator random;
    private final List<Origin> optimisers;
    private int turn;
    private int runs;
    private @Nullable Run run;

    /** {@code optimisers} take turns. */
    RestartingOptimiser(
            UnitHypercube cube, OpenObjectives objectives, RandomGenerator random, int turn, List<Origin> optimisers) {

        this.cube = cube;
        this.objectives = objectives;

        this.random = random;
        this.turn = turn;
        this.optimisers = optimisers;
    }

    @Override
    public @Nullable Proposal next() {
        Proposal proposal = run == null ? null : run.next();
        if (proposal == null) {
            close();
            run = objectives.start(turn++, random).map(Run::new).orElse(null);
            proposal = run == null ? null : run.next();
        }
        if (proposal == null) {
            close();
        }
        return proposal;
    }

    @Override
    public void close() {
        if (run != null) {
            run.optimiser.close();
            run = null;
        }
    }

    /** One optimiser from one start. Its variables are the means of the blocks. */
    private final class Run {
        private final OpenObjectives.Start start;
        private final List<UnitHypercube.Block> blocks;
        private final double[] guess;
        private final Origin origin;
        private final AskTellAdapter optimiser;
        private double best;
        private double worst;
        private int failures;

        Run(OpenObjectives.Start start) {
            this.start = start;
            best = start.score();
            worst = start.score();
            // Later runs belong to a larger budget, which pays for finer blocks.
            int wanted = Math.min(FEWEST_BLOCKS + 2 * runs, MOST_BLOCKS);
            wanted = cube.dimensions() <= 2 * wanted ? MOST_BLOCKS : wanted;
            int signals = (int) cube.axes().stream()
                    .filter(axis -> axis.pieces().size() > 1)
                    .count();
            int each = Math.ceilDiv(wanted, Math.max(1, signals));
            blocks = new ArrayList<>(cube.cut(each, start.criticalTime(), random));
            while (blocks.size() > MOST_BLOCKS) {
                blocks.remove(random.nextInt(blocks.size()));
            }
            guess = blocks.stream()
                    .mapToDouble(block -> block.mean(start.point()))
                    .toArray();
            Origin due = optimisers.get(runs++ % optimisers.size());
            origin = due == Origin.BOBYQA && guess.length < BOBYQAOptimizer.MINIMUM_PROBLEM_DIMENSION
                    ? Origin.NELDER_MEAD
                    : due;
            long seed = random.nextLong();
            optimiser = new AskTellAdapter(function -> optimise(function, seed));
        }

        private void optimise(MultivariateFunction function, long seed) {
            int size = guess.length;
            var settings = new ArrayList<OptimizationData>(List.of(
                    MaxEval.unlimited(), new ObjectiveFunction(function), GoalType.MINIMIZE, new InitialGuess(guess)));
            var bounds = new SimpleBounds(new double[size], each(_ -> 1));
            MultivariateOptimizer method = switch (origin) {
                case BOBYQA -> {
                    settings.add(bounds);
                    yield new BOBYQAOptimizer(2 * size + 1, FIRST_STEP, LAST_STEP);
                }
                case CMA_ES -> {
                    settings.add(bounds);
                    settings.add(new CMAESOptimizer.Sigma(each(_ -> FIRST_STEP)));
                    settings.add(new CMAESOptimizer.PopulationSize(4 + (int) (2 * StrictMath.log(size))));
                    yield new CMAESOptimizer(Integer.MAX_VALUE, 0, true, 0, 0, new Well19937c(seed), false, null);
                }
                case NELDER_MEAD -> {
                    settings.add(new NelderMeadSimplex(each(mean -> mean > 0.5 ? -FIRST_STEP : FIRST_STEP)));
                    yield new SimplexOptimizer((_, _, _) -> false);
                }
                default -> throw new IllegalArgumentException(origin + " is no optimiser");
            };
            method.optimize(settings.toArray(OptimizationData[]::new));
        }

        /** A value for each variable, from its first guess. */
        private double[] each(DoubleUnaryOperator value) {
            return Arrays.stream(guess).map(value).toArray();
        }

        /** Null once the run is over. */
        @Nullable
        Proposal next() {
            boolean stalled = failures > (origin == Origin.CMA_ES ? 5 : 3) * guess.length + 8;
            double[] means = stalled || !objectives.isOpen(start.objective()) ? null : optimiser.ask();
            if (means == null || !Arrays.stream(means).allMatch(Double::isFinite)) {
                return null;
            }
            double[] point = start.point().clone();
            for (int index = 0; index < means.length; index++) {
                blocks.get(index).shift(point, means[index] - guess[index]);
            }
            return new Proposal(point, origin, result -> tell(result.score(start.objective())));
        }

        /** An optimiser cannot model infinity, so a point without a score is a little worse than the worst. */
        void tell(double score) {
            failures = OpenObjectives.isClearlyBelow(score, best) ? 0 : failures + 1;
            if (Double.isFinite(score)) {
                best = Math.min(best, score);
                worst = Math.max(worst, score);
            }
            double scale = start.score() == 0 ? 1 : Math.abs(start.score());
            double value = (Double.isFinite(score) ? score : worst + Math.abs(worst)) / scale;
            optimiser.tell(Math.clamp(value, -LARGEST_VALUE, LARGEST_VALUE));
        }
    }
}
