package org.tspec.cosim.internal.worker;

import java.util.SplittableRandom;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.internal.WorkerPlan;

/** One fault at work. It sees every row in order, and sees one again at initialisation or after a time event. */
final class FaultInjector {
    private final WorkerPlan.ScheduledFault fault;
    private final SplittableRandom random;

    /** For a delay, the latest values, each at its row modulo the length. */
    private final double[] history;

    /** What a delay gives before time 0. */
    private double initial = Double.NaN;

    private double kept;
    private int drawnFor = -1;

    FaultInjector(WorkerPlan.ScheduledFault fault, int rows) {
        this.fault = fault;
        this.random = new SplittableRandom(fault.seed());
        this.history =
                new double[fault.kind() == InjectedFault.Kind.DELAY ? (int) Math.min(fault.amount(), rows) + 1 : 0];
    }

    double applyInitially(double value) {
        initial = value;
        return apply(value, 0);
    }

    double apply(double value, int row) {
        if (history.length > 0) {
            initial = Double.isNaN(initial) ? value : initial;
            history[row % history.length] = value;
        }
        return isActiveAt(row) ? disturb(value, row) : value;
    }

    /** Whether it works on samples in the step from a row, so that the input is held there. */
    boolean holdsAt(int row) {
        return isActiveAt(row)
                && (fault.kind() == InjectedFault.Kind.DELAY || fault.kind() == InjectedFault.Kind.STUCK);
    }

    /** For a value between a row and the next, where it does not {@linkplain #holdsAt hold}. */
    double applyWithin(double value, int row) {
        return isActiveAt(row) && !holdsAt(row) ? disturb(value, row) : value;
    }

    private boolean isActiveAt(int row) {
        return row >= fault.firstRow() && row <= fault.lastRow();
    }

    private double disturb(double value, int row) {
        return switch (fault.kind()) {
            case DELAY -> row < history.length - 1 ? initial : history[(row + 1) % history.length];
            case GAIN -> value * fault.amount();
            case OFFSET -> value + fault.amount();
            case NOISE -> value + fault.amount() * noise(row);
            case STUCK -> keep(value, row);
            case STUCK_AT -> fault.amount();
        };
    }

    private double noise(int row) {
        if (row != drawnFor) {
            drawnFor = row;
            kept = random.nextGaussian();
        }
        return kept;
    }

    private double keep(double value, int row) {
        if (row == fault.firstRow()) {
            kept = value;
        }
        return kept;
    }
}
