package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What the methods search: a point has a coordinate from 0 to 1 for each piece of each thing that varies. The pieces of
 * one thing are neighbours in time, and a parameter has one. Times are shares of the run.
 *
 * @param axes the things, with their coordinates one after the other
 */
record UnitHypercube(List<Axis> axes) {
    /** The coordinates from {@code from} up to but not including {@code to}. */
    record Block(int from, int to) {
        int size() {
            return to - from;
        }

        void fill(double[] point, double value) {
            Arrays.fill(point, from, to, Math.clamp(value, 0, 1));
        }

        void shift(double[] point, double by) {
            for (int index = from; index < to; index++) {
                point[index] = Math.clamp(point[index] + by, 0, 1);
            }
        }

        /** Exact where all are equal. */
        double mean(double[] point) {
            double sum = 0;
            for (int index = from; index < to; index++) {
                sum += point[index] - point[from];
            }
            return Math.clamp(point[from] + sum / size(), 0, 1);
        }

        /** Its longest stretches of one value. */
        List<Block> stretches(double[] point) {
            var stretches = new ArrayList<Block>();
            int start = from;
            for (int next = from + 1; next <= to; next++) {
                if (next == to || point[next] != point[start]) {
                    stretches.add(new Block(start, next));
                    start = next;
                }
            }
            return stretches;
        }
    }

    /**
     * One thing that varies.
     *
     * @param period the time from one piece to the next
     * @param linear whether its pieces are the corners of a line, each of which acts before and after its moment
     * @param levels how many values it can take; infinite unless they are whole
     */
    record Axis(Block pieces, double period, boolean linear, double levels) {
        /** When a coordinate begins to act. The one after the last begins at the end of the run. */
        double timeOf(int coordinate) {
            return coordinate >= pieces.to()
                    ? 1
                    : Math.clamp((coordinate - pieces.from() - (linear ? 0.5 : 0)) * period, 0, 1);
        }

        /** The coordinates that act up to a time; at least one. */
        Block until(double time) {
            long count = (long) Math.floor(time / period + (linear ? 2 : 1));
            return new Block(pieces.from(), pieces.from() + Math.clamp(count, 1, pieces.size()));
        }

        /** The one coordinate that stands for all which give the same value. */
        double snapped(double coordinate) {
            return Double.isInfinite(levels) ? coordinate : levels == 1 ? 0 : level(coordinate) / (levels - 1);
        }

        /** Which of its levels a coordinate gives, from 0. Each has an equal part of the axis. */
        double level(double coordinate) {
            return Math.min(Math.floor(coordinate * levels), levels - 1);
        }

        /**
         * So many blocks of random lengths, or its pieces if those are fewer. All begin before the horizon, and the last
         * lasts to the end.
         */
        List<Block> cut(int blocks, double horizon, RandomGenerator random) {
            var cut = new ArrayList<Block>();
            int cutsLeft = blocks - 1;
            int from = pieces.from();
            int end = until(horizon).to();
            for (int next = from + 1; next < end && cutsLeft > 0; next++) {
                if (random.nextInt(end - next) < cutsLeft) {
                    cut.add(new Block(from, next));
                    from = next;
                    cutsLeft--;
                }
            }
            cut.add(new Block(from, pieces.to()));
            return cut;
        }
    }

    int dimensions() {
        return axes.getLast().pieces().to();
    }

    /** The most pieces of an axis. */
    int longest() {
        return axes.stream().mapToInt(axis -> axis.pieces().size()).max().orElse(1);
    }

    /** Each axis, {@linkplain Axis#cut cut}. */
    List<Block> cut(int blocks, double horizon, RandomGenerator random) {
        return axes.stream()
                .flatMap(axis -> axis.cut(blocks, horizon, random).stream())
                .toList();
    }

    /** A new point that gives the same values, and is equal for all points that do. */
    double[] snapped(double[] point) {
        double[] snapped = new double[point.length];
        for (Axis axis : axes) {
            for (int index = axis.pieces().from(); index < axis.pieces().to(); index++) {
                snapped[index] = axis.snapped(point[index]) + 0.0;
            }
        }
        return snapped;
    }
}
