package org.tspec.cosim.internal.worker;

import java.util.Optional;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Transformation;

/** Carries values to one input of an instance, from a column of the system or from an output of an instance. */
final class InputFeed {
    /** Two initial values are the same within this, absolutely or relative to their size. */
    static final double SETTLED = 1e-12;

    private final WorkerPlan.Feed feed;
    private final double[] target;
    private final double[] source;
    private final double[] initialSource;

    /** Turns a row into an index of the source. It is 0 for a cell. */
    private final int rowMask;

    private final boolean transforms;
    private final Transformation transformation;
    private final FaultInjector[] faults;
    private boolean countsTicks;

    /** {@code source} is a column or an output's cell, and {@code initialSource} the same during initialisation. */
    InputFeed(WorkerPlan.Feed feed, double[] target, double[] source, double[] initialSource, int rowMask, int rows) {
        this.feed = feed;
        this.target = target;
        this.source = source;
        this.initialSource = initialSource;
        this.rowMask = rowMask;
        transformation = feed.source().transformation();
        transforms = !transformation.isIdentity();
        faults = feed.faults().stream()
                .map(fault -> new FaultInjector(fault, rows))
                .toArray(FaultInjector[]::new);
    }

    Variable variable() {
        return feed.variable();
    }

    boolean isConnection() {
        return feed.source() instanceof WorkerPlan.ConnectedOutput;
    }

    /** The source's cell, if this is a connection that passes it on unchanged. */
    Optional<double[]> plainSource() {
        return isConnection() && !countsTicks && !transforms && faults.length == 0
                ? Optional.of(source)
                : Optional.empty();
    }

    void update(int row) {
        double sent = source[row & rowMask];
        target[0] = transforms || faults.length > 0 ? disturb(sent, row) : sent;
        if (countsTicks) {
            target[0] *= row + 1;
        }
    }

    /** Whether a fault keeps the input at its sample in the step from a row. */
    boolean isHeldAt(int row) {
        for (FaultInjector fault : faults) {
            if (fault.holdsAt(row)) {
                return true;
            }
        }
        return false;
    }

    /** What arrives of a value that is sent between a row and the next. */
    double deliveredWithin(double sent, int row) {
        double value = transform(sent);
        for (FaultInjector fault : faults) {
            value = fault.applyWithin(value, row);
        }
        return value;
    }

    /** Makes each true sample a rise, so that an input clock ticks as often as the output clock that feeds it. */
    void countTicks() {
        countsTicks = true;
    }

    /** Carries the initial value, unless its source has none yet. Returns whether that changed the input. */
    boolean updateInitial() {
        // An enumeration that is not computed yet reads as 0, which may be no item.
        boolean noItem = variable().enumeration().isPresent() && !variable().takes(transform(initialSource[0]));
        if (isConnection() && (noItem || Double.isNaN(initialSource[0]))) {
            return false;
        }
        double before = target[0];
        double value = transform(initialSource[0]);
        for (FaultInjector fault : faults) {
            value = fault.applyInitially(value);
        }
        target[0] = value;
        if (isConnection() && Double.isInfinite(value)) {
            return true; // A loop that has diverged stays at infinity, but has not settled.
        }
        return Double.compare(before, target[0]) != 0
                && !(Math.abs(target[0] - before) <= SETTLED * Math.max(1, Math.abs(before)));
    }

    private double transform(double sent) {
        return transforms ? transformation.apply(sent) : sent;
    }

    private double disturb(double sent, int row) {
        double value = transform(sent);
        for (FaultInjector fault : faults) {
            value = fault.apply(value, row);
        }
        return value;
    }
}
