package org.tspec.search.internal;

import java.util.List;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;

/**
 * The input of one channel in an initial test: a simple shape around zero.
 *
 * @param height the amplitude, with its sign
 * @param cornersNanos rising times on the grid, after time 0: one for a step, two for a ramp that then holds, three for
 *     a triangle, four for a trapezoid
 */
public record Pattern(double height, List<Long> cornersNanos) {
    private static final List<String> SHAPES = List.of("step", "ramp", "triangle", "trapezoid");

    /** Draws the shape, the sign and the times. Row 0 stays at zero, as the FMUs are initialised with it. */
    static Pattern random(double amplitude, Grid grid, RandomGenerator random) {
        int corners = Math.min(1 + random.nextInt(SHAPES.size()), grid.rows() - 1);
        var times = new TreeSet<Long>();
        while (times.size() < corners) {
            times.add(grid.nanosAt(random.nextInt(1, grid.rows())));
        }
        return new Pattern(random.nextBoolean() ? amplitude : -amplitude, List.copyOf(times));
    }

    double[] sample(Grid grid) {
        int count = cornersNanos.size();
        long riseStart = cornersNanos.getFirst();
        long riseEnd = cornersNanos.get(Math.min(1, count - 1));
        long fallStart = count > 2 ? cornersNanos.get(count - 2) : Long.MAX_VALUE;
        long fallEnd = count > 2 ? cornersNanos.getLast() : Long.MAX_VALUE;
        double[] values = new double[grid.rows()];
        for (int row = 0; row < values.length; row++) {
            long now = grid.nanosAt(row);
            values[row] = height * (share(now, riseStart, riseEnd) - share(now, fallStart, fallEnd));
        }
        return values;
    }

    private static double share(long now, long start, long end) {
        if (now >= end) {
            return 1;
        }
        return now <= start ? 0 : (double) (now - start) / (end - start);
    }

    @Override
    public String toString() {
        return Numbers.exact(height) + " * " + SHAPES.get(cornersNanos.size() - 1)
                + cornersNanos.stream().map(Times::format).collect(Collectors.joining(", ", "(", ")"));
    }
}
