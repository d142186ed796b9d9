package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.tspec.falsify.FalsifyDetails.Origin;
import org.tspec.falsify.internal.OpenObjectives.Start;
import org.tspec.falsify.internal.UnitHypercube.Block;

/**
 * Moves one block of the best point at a time: first to the ends of its range, then by ever smaller steps. Where the
 * pieces add up, as in a linear system, one sweep finds the worst input.
 */
final class CoordinateSearch implements SearchMethod {
    private static final double LEAST_STEP = 1e-6;
    private static final int MOST_BLOCKS = 24;

    private final UnitHypercube cube;
    private final OpenObjectives objectives;
    private final RandomGenerator random;
    /** The rest of the present sweep. */
    private final List<Block> blocks = new ArrayList<>();

    private int objective;
    private double step;
    private boolean reversed;
    private double direction;

    CoordinateSearch(UnitHypercube cube, OpenObjectives objectives, RandomGenerator random) {
        this.cube = cube;
        this.objectives = objectives;
        this.random = random;
    }

    @Override
    public @Nullable Proposal next() {
        if (blocks.isEmpty() || !objectives.isOpen(objective)) {
            Start start = objectives.best(random).orElse(null);
            if (start == null) {
                return null;
            }
            objective = start.objective();
            step = step < LEAST_STEP ? 1 : step / 3;
            blocks.clear();
            blocks.addAll(cube.cut(MOST_BLOCKS, start.criticalTime(), random));
            Collections.shuffle(blocks, random);
        }
        Start base = objectives.bestOf(objective);
        double[] point = base.point().clone();
        double from = blocks.getLast().mean(point);
        direction = reversed ? -direction : from > 0.5 ? -1 : 1;
        blocks.getLast().shift(point, direction * step);
        return new Proposal(point, Origin.COORDINATE_SEARCH, result -> {
            reversed = !reversed && !(result.score(objective) < base.score()) && from > 0 && from < 1;
            if (!reversed) {
                blocks.removeLast();
            }
        });
    }
}
