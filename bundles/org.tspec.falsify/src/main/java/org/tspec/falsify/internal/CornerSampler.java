package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Points at which each thing that varies rests at an end of its range. */
final class CornerSampler {
    private static final int MOST = 16;

    private CornerSampler() {}

    /** All low, all high, then the others in random order, or as many of them as are allowed. */
    static List<double[]> of(UnitHypercube cube, RandomGenerator random) {
        int count = cube.axes() < Integer.SIZE - 1 ? Math.min(MOST, 1 << cube.axes()) : MOST;
        var chosen = new LinkedHashSet<List<Boolean>>();
        while (chosen.size() < count) {
            int index = chosen.size();
            chosen.add(IntStream.range(0, cube.axes())
                    .mapToObj(_ -> index < 2 ? index == 1 : random.nextBoolean())
                    .toList());
        }
        var points = new ArrayList<double[]>();
        for (List<Boolean> high : chosen) {
            double[] point = new double[cube.dimensions()];
            for (int axis = 0; axis < cube.axes(); axis++) {
                cube.whole(axis).fill(point, high.get(axis) ? 1 : 0);
            }
            points.add(point);
        }
        return points;
    }
}
