package org.tspec.falsify.internal;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.tspec.falsify.FalsifyDetails.Origin;
import org.tspec.falsify.internal.OpenObjectives.Start;

/**
 * A trust-region method on a {@link Surrogate}: it simulates the predicted minimum, fits again with that trace, and
 * restarts from another point when it stalls.
 */
final class SurrogateSearch implements SearchMethod {
    private static final int MOST_FAILURES = 4;
    /** The share of its score that a step must promise, and must gain so as not to count as a failure. */
    private static final double LEAST_GAIN = 0.03;
    /** On Booleans and whole numbers it takes one of so many turns, and leaves the others to the exploration. */
    private static final int STEPWISE_PERIOD = 6;

    private final UnitHypercube cube;
    private final OpenObjectives objectives;
    private final TrajectoryArchive archive;
    private final RandomGenerator random;
    private final Set<Integer> tried = new HashSet<>();
    private int runs;
    private int failures;
    private double radius;
    private @Nullable Start current;

    SurrogateSearch(
            UnitHypercube cube,
            OpenObjectives objectives,
            TrajectoryArchive archive,
            RandomGenerator random,
            int runs) {
        this.cube = cube;
        this.objectives = objectives;
        this.archive = archive;
        this.random = random;
        this.runs = runs;
    }

    @Override
    public @Nullable Proposal next() {
        if (current == null || failures >= MOST_FAILURES || !objectives.isOpen(current.objective())) {
            radius = runs % 2 == 0 && runs > 0 ? StrictMath.pow(0.1, random.nextDouble()) : 1;
            current = objectives.start(runs++, random).orElse(null);
            failures = 0;
        }
        if (current == null) {
            return null;
        }
        Start start = runs == 1 ? objectives.bestOf(current.objective()) : current;
        if (Objects.requireNonNull(start.at().margins()).isStepwise(start.objective())
                && random.nextInt(STEPWISE_PERIOD) > 0) {
            return null;
        }
        current = start;
        Margins margins = Objects.requireNonNull(start.at().margins());
        for (Surrogate.Prediction prediction :
                new Surrogate(cube, archive, start.point(), margins, start.objective()).minima(radius)) {
            if (prediction.score() < start.score() - LEAST_GAIN * Math.abs(start.score())
                    && !Arrays.equals(prediction.point(), start.point())
                    && tried.add(Arrays.hashCode(prediction.point()))) {
                return new Proposal(prediction.point(), Origin.SURROGATE, result -> learn(start, prediction, result));
            }
        }
        failures = MOST_FAILURES;
        return null;
    }

    private void learn(Start start, Surrogate.Prediction prediction, ScoredPoint result) {
        double score = result.score(start.objective());
        double achieved = (start.score() - score) / (start.score() - Math.max(prediction.score(), Math.min(0, score)));
        failures = score < start.score() - LEAST_GAIN * Math.abs(start.score()) ? 0 : failures + 1;
        radius = achieved > 0.5 ? Math.min(1, 1.5 * radius) : achieved > 0.1 ? radius : radius / 2;
        if (score < start.score() && result.margins() != null) {
            current = new Start(start.objective(), result);
        }
    }
}
