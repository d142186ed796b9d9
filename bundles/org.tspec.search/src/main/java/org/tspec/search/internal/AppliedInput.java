package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;

/** Spells the input of a test as it was applied: a drive for each channel that moves, as a sum of steps and ramps. */
final class AppliedInput {
    /** A longer sum says less than the program that made it. */
    private static final int MOST_TERMS = 24;

    private AppliedInput() {}

    /** Empty if it has too many corners, as a user's smooth pattern has. */
    static Optional<String> of(double[][] input, OperatingPointSimulator simulator) {
        var drives = new ArrayList<String>();
        for (OperatingPointSimulator.Channel channel : simulator.channels()) {
            double[] deviation = input[simulator.indexOf(channel.name())];
            List<String> terms = terms(
                    deviation,
                    simulator.grid(),
                    OperatingPointSimulator.ROUNDING * channel.amplitude() / deviation.length);
            if (terms.size() > MOST_TERMS) {
                return Optional.empty();
            }
            if (!terms.isEmpty()) {
                drives.add(SpecPrinter.name(channel.input()) + " = "
                        + SpecPrinter.number(channel.range().middle() + deviation[0]) + String.join("", terms));
            }
        }
        return drives.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", drives));
    }

    /** One term for each stretch of one slope. */
    private static List<String> terms(double[] values, Grid grid, double tolerance) {
        var terms = new ArrayList<String>();
        int start = 0;
        for (int end = 1; end < values.length && terms.size() <= MOST_TERMS; end++) {
            double slope = values[start + 1] - values[start];
            if (end + 1 == values.length || Math.abs(values[end + 1] - values[end] - slope) > tolerance) {
                double height = values[end] - values[start];
                String last = Times.format(grid.nanosAt(end));
                if (Math.abs(slope) > tolerance) {
                    terms.add((height > 0 ? " + " : " - ") + Numbers.exact(Numbers.rounded(Math.abs(height), 6))
                            + (end == start + 1
                                    ? " * step(" + last
                                    : " * ramp(" + Times.format(grid.nanosAt(start)) + ", " + last)
                            + ")");
                }
                start = end;
            }
        }
        return terms;
    }
}
