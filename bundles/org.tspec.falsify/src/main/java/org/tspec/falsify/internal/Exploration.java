package org.tspec.falsify.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.tspec.falsify.FalsifyDetails.Origin;
import org.tspec.falsify.internal.UnitHypercube.Axis;
import org.tspec.falsify.internal.UnitHypercube.Block;

/**
 * The points that depend on the seed alone: corners, switches between them, periodic and random signals, and
 * quasi-random points. So they can be simulated before their turn.
 */
final class Exploration implements SearchMethod {
    private static final int MOST_CORNERS = 16;
    private static final int FEWEST_STEPS = 10;
    private static final int MOST_STEPS = 40;
    private static final int MOST_HALF_PERIODS = 200;

    private static final List<Origin> OPENING =
            List.of(Origin.RANDOM_STEPS, Origin.CORNER, Origin.RANDOM_STEPS, Origin.CORNER);
    private static final List<Origin> CYCLE = List.of(
            Origin.SWITCHING,
            Origin.CORNER,
            Origin.RANDOM_STEPS,
            Origin.CORNER,
            Origin.PERIODIC,
            Origin.SWITCHING,
            Origin.QUASI_RANDOM);

    private final UnitHypercube cube;
    private final SplittableRandom random;
    private final boolean uniform;
    private final Deque<double[]> corners;
    private final SobolSampler sampler;
    private final List<Proposal> drawn = new ArrayList<>();
    private int turn;

    /** With {@code uniform}, every coordinate is drawn at random instead: the baseline that a search should beat. */
    Exploration(UnitHypercube cube, SplittableRandom random, boolean uniform) {
        this.cube = cube;
        this.random = random;
        this.uniform = uniform;
        corners = new ArrayDeque<>(corners());
        sampler = new SobolSampler(cube, random.split());
    }

    @Override
    public Proposal next() {
        return drawn.isEmpty() ? draw() : drawn.removeFirst();
    }

    @Override
    public int width() {
        return Integer.MAX_VALUE;
    }

    /** What {@link #next} will give after so many other points. */
    Proposal upcoming(int skipped) {
        while (drawn.size() <= skipped) {
            drawn.add(draw());
        }
        return drawn.get(skipped);
    }

    private Proposal draw() {
        if (uniform) {
            return new Proposal(random.doubles(cube.dimensions()).toArray(), Origin.UNIFORM);
        }
        Origin due = turn < OPENING.size() ? OPENING.get(turn) : CYCLE.get((turn - OPENING.size()) % CYCLE.size());
        turn++;
        if (due == Origin.CORNER) {
            return corners.isEmpty() ? draw() : new Proposal(corners.remove(), due);
        }
        if (due == Origin.QUASI_RANDOM || cube.longest() == 1) {
            return new Proposal(sampler.next(), Origin.QUASI_RANDOM);
        }
        return new Proposal(due == Origin.SWITCHING ? switching() : due == Origin.PERIODIC ? periodic() : steps(), due);
    }

    private double[] point(BiConsumer<Axis, double[]> filler) {
        double[] point = new double[cube.dimensions()];
        cube.axes().forEach(axis -> filler.accept(axis, point));
        return point;
    }

    private double end() {
        return random.nextBoolean() ? 1 : 0;
    }

    /** Lengths from the lowest to the highest are equally likely on a logarithmic scale. */
    private double logUniform(double lowest, double highest) {
        return lowest * StrictMath.pow(highest / lowest, random.nextDouble());
    }

    /** Each axis rests at an end: the first alone high, all low, all high, then others in random order. */
    private List<double[]> corners() {
        var found = new ArrayList<double[]>();
        for (int tried = 0;
                found.size()
                        < Math.min(MOST_CORNERS, Math.scalb(1.0, cube.axes().size()));
                tried++) {
            int number = tried;
            double[] corner = point((axis, point) -> axis.pieces()
                    .fill(
                            point,
                            switch (number) {
                                case 0 -> axis.pieces().from() == 0 ? 1 : 0;
                                case 1, 2 -> number - 1;
                                default -> end();
                            }));
            if (found.stream().noneMatch(earlier -> Arrays.equals(earlier, corner))) {
                found.add(corner);
            }
        }
        return found;
    }

    /** From one corner to another, once or twice. Early switches are likelier, as they leave more time to act. */
    private double[] switching() {
        double[] times = random.doubles(random.nextInt(1, 3))
                .map(share -> share * Math.sqrt(share))
                .sorted()
                .toArray();
        double[] point;
        do {
            point = point((axis, values) -> {
                Block pieces = axis.pieces();
                pieces.fill(values, end());
                for (double time : times) {
                    int from = Math.max(pieces.from() + 1, axis.until(time).to() - 1);
                    new Block(from, pieces.to()).fill(values, end());
                }
            });
        } while (isCorner(point));
        return point;
    }

    private boolean isCorner(double[] point) {
        return cube.axes().stream()
                .allMatch(axis -> axis.pieces().stretches(point).size() == 1);
    }

    /** Square waves of one period between the ends, beside axes that rest at one. */
    private double[] periodic() {
        double halfPeriods = logUniform(Math.min(3, cube.longest()), Math.min(MOST_HALF_PERIODS, cube.longest()));
        double phase = random.nextDouble();
        double[] point;
        do {
            point = point((axis, values) -> {
                double first = end();
                boolean swings = random.nextInt(3) > 0;
                for (int index = axis.pieces().from(); index < axis.pieces().to(); index++) {
                    boolean second = (int) (axis.timeOf(index) * halfPeriods + phase) % 2 == 1;
                    values[index] = swings && second ? 1 - first : first;
                }
            });
        } while (isCorner(point) && random.nextInt(8) > 0);
        return point;
    }

    /** Steps at random times, most of them from one end to the other. They also show the dynamics best. */
    private double[] steps() {
        int steps = (int) logUniform(FEWEST_STEPS, MOST_STEPS);
        return point((axis, values) -> {
            double level = random.nextDouble();
            for (Block block : axis.cut(steps, 1, random)) {
                level = random.nextInt(3) == 0 ? random.nextDouble() : level < 0.5 ? 1 : 0;
                block.fill(values, level);
            }
        });
    }
}
