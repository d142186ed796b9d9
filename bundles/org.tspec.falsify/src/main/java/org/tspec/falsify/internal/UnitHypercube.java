package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What the methods search: a point has a coordinate from 0 to 1 for each piece of each thing that varies. The pieces of
 * one thing are neighbours in time, and a parameter has one.
 */
final class UnitHypercube {
    private final int[] starts;

    /** {@code pieces} has a count for each thing that varies. */
    UnitHypercube(List<Integer> pieces) {
        starts = new int[pieces.size() + 1];
        for (int axis = 0; axis < pieces.size(); axis++) {
            starts[axis + 1] = starts[axis] + pieces.get(axis);
        }
    }

    /** The coordinates from {@code from} up to but not including {@code to}. */
    record Block(int from, int to) {
        void fill(double[] point, double value) {
            Arrays.fill(point, from, to, Math.clamp(value, 0, 1));
        }

        void shift(double[] point, double by) {
            for (int index = from; index < to; index++) {
                point[index] = Math.clamp(point[index] + by, 0, 1);
            }
        }

        double mean(double[] point) {
            return Arrays.stream(point, from, to).sum() / (to - from);
        }
    }

    /** How many things vary. */
    int axes() {
        return starts.length - 1;
    }

    int dimensions() {
        return starts[axes()];
    }

    int pieces(int axis) {
        return starts[axis + 1] - starts[axis];
    }

    Block whole(int axis) {
        return new Block(starts[axis], starts[axis + 1]);
    }

    /** An axis in so many blocks of random lengths, or in its pieces if those are fewer. */
    List<Block> cut(int axis, int blocks, RandomGenerator random) {
        var cut = new ArrayList<Block>();
        int cutsLeft = blocks - 1;
        int from = starts[axis];
        for (int next = from + 1; next < starts[axis + 1]; next++) {
            if (random.nextInt(starts[axis + 1] - next) < cutsLeft) {
                cut.add(new Block(from, next));
                from = next;
                cutsLeft--;
            }
        }
        cut.add(new Block(from, starts[axis + 1]));
        return cut;
    }
}
