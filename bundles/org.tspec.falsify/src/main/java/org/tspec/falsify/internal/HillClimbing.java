package org.tspec.falsify.internal;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.tspec.falsify.FalsifyDetails.Origin;
import org.tspec.falsify.internal.OpenObjectives.Start;
import org.tspec.falsify.internal.UnitHypercube.Axis;
import org.tspec.falsify.internal.UnitHypercube.Block;

/**
 * Moves a switch, changes a level or adds a pulse before the critical time, and keeps what is no worse. It crosses the
 * plateaus and jumps of switching systems, on which the optimisers stall.
 */
final class HillClimbing implements SearchMethod {
    private static final int MOST_FAILURES = 40;
    private static final int WIDTH = 4;

    private final UnitHypercube cube;
    private final OpenObjectives objectives;
    private final RandomGenerator random;
    private int runs;
    private int failures;
    private @Nullable Start current;
    private double horizon;

    HillClimbing(UnitHypercube cube, OpenObjectives objectives, RandomGenerator random, int runs) {
        this.cube = cube;
        this.objectives = objectives;
        this.random = random;
        this.runs = runs;
    }

    @Override
    public int width() {
        return WIDTH;
    }

    @Override
    public @Nullable Proposal next() {
        if (current == null || failures >= MOST_FAILURES || !objectives.isOpen(current.objective())) {
            current = null;
            objectives.start(runs++, random).ifPresent(this::moveTo);
            failures = 0;
        }
        if (current == null) {
            return null;
        }
        double[] tried = current.point().clone();
        do {
            change(cube.axes().get(random.nextInt(cube.axes().size())), tried);
        } while (random.nextInt(4) == 0);
        int run = runs;
        return new Proposal(tried, Origin.HILL_CLIMBING, result -> {
            if (run == runs && current != null) {
                double score = result.score(current.objective());
                failures = OpenObjectives.isClearlyBelow(score, current.score()) ? 0 : failures + 1;
                if (score <= current.score() && result.margins() != null) {
                    moveTo(new Start(current.objective(), result));
                }
            }
        });
    }

    private void moveTo(Start start) {
        current = start;
        horizon = start.criticalTime();
    }

    private void change(Axis axis, double[] point) {
        Block early = random.nextInt(8) == 0 ? axis.pieces() : axis.until(horizon);
        List<Block> stretches = axis.pieces().stretches(point).stream()
                .filter(stretch -> stretch.from() < early.to())
                .toList();
        int move = random.nextInt(stretches.size() > 1 ? 0 : 2, 5);
        if (move < 2) {
            int from = stretches.get(random.nextInt(1, stretches.size())).from();
            moveSwitch(axis.pieces(), from, length(early) / 2 + 1, move == 0, point);
        } else if (move == 2) {
            changeLevel(axis, stretches.get(random.nextInt(stretches.size())), point);
        } else {
            int length = length(early);
            int from = early.from() + random.nextInt(1 - length, early.size());
            int to = from + length >= early.to() ? axis.pieces().to() : from + length;
            changeLevel(axis, new Block(Math.max(from, early.from()), to), point);
        }
    }

    /** Lengths from a small part to all are equally likely on a logarithmic scale. */
    private int length(Block whole) {
        double shortest = Math.max(1, whole.size() / (random.nextInt(4) == 0 ? 1000.0 : 30.0));
        return (int) (shortest * StrictMath.pow(1.5 * whole.size() / shortest, random.nextDouble()));
    }

    /** {@code withLater} moves all later switches as far. */
    private void moveSwitch(Block whole, int at, int distance, boolean withLater, double[] point) {
        double[] before = point.clone();
        int to = Math.clamp(at + (random.nextBoolean() ? distance : -distance), whole.from(), whole.to());
        new Block(Math.min(at, to), Math.max(at, to)).fill(point, before[to < at ? at : at - 1]);
        for (int index = to; withLater && index < whole.to(); index++) {
            point[index] = before[Math.min(index - to + at, whole.to() - 1)];
        }
    }

    private void changeLevel(Axis axis, Block block, double[] point) {
        double mean = block.mean(point);
        switch (random.nextInt(axis.levels() <= 2 ? 1 : Double.isFinite(axis.levels()) ? 3 : 4)) {
            case 0 -> block.fill(point, random.nextDouble() < mean ? 0 : 1);
            case 1 -> block.fill(point, random.nextDouble());
            default -> {
                double step = Math.max(1 / axis.levels(), 0.5 * StrictMath.pow(0.05, random.nextDouble()));
                block.shift(point, mean == 1 || (mean > 0 && random.nextBoolean()) ? -step : step);
            }
        }
    }
}
