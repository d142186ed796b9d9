package org.tspec.falsify.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.SobolSequenceGenerator;

/**
 * Quasi-random points. A slow system averages out pieces that are drawn one by one, so the points take turns at
 * signals of 1, 2, 4 and more steps, and at keeping away from the ends of the ranges or leaning on them.
 */
final class SobolSampler {
    /** As far as commons-math has direction numbers. Further coordinates are pseudo-random. */
    private static final int MOST_SOBOL_DIMENSIONS = 1000;

    private static final int MOST_STEPS = 64;

    /** The factors by which the sequence is stretched about the middle, before it is clipped to the range. */
    private static final double[] STRETCHES = {1, 1.5, 1, 4};

    private final UnitHypercube cube;
    private final RandomGenerator random;
    private final int levels;
    private final Map<Kind, Supplier<double[]>> sequences = new HashMap<>();
    private int drawn;

    private record Kind(int level, double stretch) {}

    SobolSampler(UnitHypercube cube, RandomGenerator random) {
        this.cube = cube;
        this.random = random;
        int longest = Math.min(cube.longest(), MOST_STEPS);
        levels = Integer.SIZE - Integer.numberOfLeadingZeros(longest - 1) + 1;
    }

    double[] next() {
        int level = drawn % levels;
        // Where nothing but parameters vary, the corners have had their turn, and an even cover is worth more.
        double stretch = levels == 1 ? 1 : STRETCHES[(drawn / levels + level) % STRETCHES.length];
        drawn++;
        List<UnitHypercube.Block> blocks = cube.cut(1 << level, 1, random);
        double[] values = sequences
                .computeIfAbsent(new Kind(level, stretch), _ -> sequence(blocks.size()))
                .get();
        double[] point = new double[cube.dimensions()];
        for (int index = 0; index < values.length; index++) {
            blocks.get(index).fill(point, 0.5 + stretch * (values[index] - 0.5));
        }
        return point;
    }

    /** A Sobol sequence, moved round the cube by a random offset so that the seed matters. */
    private Supplier<double[]> sequence(int dimensions) {
        var sobol = new SobolSequenceGenerator(Math.min(dimensions, MOST_SOBOL_DIMENSIONS));
        double[] offset = random.doubles(dimensions).toArray();
        return () -> {
            double[] even = sobol.nextVector();
            return IntStream.range(0, dimensions)
                    .mapToDouble(index -> index < even.length ? (even[index] + offset[index]) % 1 : random.nextDouble())
                    .toArray();
        };
    }
}
