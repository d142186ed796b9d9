package org.tspec.cosim.internal.worker;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Waveform;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;

/**
 * Takes the steps of an instance whose inputs move within them. In model exchange a step is divided where an input jumps
 * or bends, and continuous inputs follow their waveforms in between. A co-simulation FMU is told their slopes.
 */
final class InputInterpolator {
    /** A change by less than this share of an input's largest value so far is rounding, and no jump. */
    private static final double ROUNDING = 1e-9;

    /** Times that differ by less than this share are the same. */
    private static final double SAME_TIME = 1e-12;

    private final FmiInstance fmu;
    private final Grid grid;
    private final VariableBuffer inputs;
    private final MovingInput[] moving;
    private final MovingInput[] continuous;
    private final double[][] cells;
    private final FmiInstance.@Nullable Transfer varied;
    private final boolean isIntegrated;
    private FmiInstance.@Nullable Slopes slopes;
    private int row;

    /** The FMU's clock minus the time of the run, in s. */
    private double offset;

    /** The first and the last time, in s, of the stretch without a break that is being integrated. */
    private double first;

    private double last;

    /** An input with a waveform. */
    static final class MovingInput {
        private final InputFeed feed;
        private final Waveform waveform;
        private final double[] cell;
        private final boolean mayBeOverwritten;
        private boolean follows;
        private double largest;

        /** An input that an agent {@code mayBeOverwritten} by is held in the steps where its sample is off the waveform. */
        MovingInput(InputFeed feed, Waveform waveform, double[] cell, boolean mayBeOverwritten) {
            this.feed = feed;
            this.waveform = waveform;
            this.cell = cell;
            this.mayBeOverwritten = mayBeOverwritten;
        }

        private double at(double seconds, int row) {
            double value = feed.deliveredWithin(waveform.at(seconds), row);
            largest = Math.max(largest, Math.abs(value));
            return value;
        }

        private boolean isSame(double one, double other) {
            return Math.abs(one - other) <= ROUNDING * largest;
        }

        private boolean jumpsAt(double seconds, int row) {
            return !isSame(at(Math.nextDown(seconds), row), at(seconds, row));
        }
    }

    InputInterpolator(FmiInstance fmu, UnpackedFmu kind, Grid grid, VariableBuffer inputs, List<MovingInput> moving)
            throws FmuFailure {
        this.fmu = fmu;
        this.grid = grid;
        this.inputs = inputs;
        this.moving = moving.toArray(MovingInput[]::new);
        continuous = moving.stream()
                .filter(input -> !input.feed.variable().isDiscrete())
                .toArray(MovingInput[]::new);
        cells = Arrays.stream(continuous).map(input -> input.cell).toArray(double[][]::new);
        List<Variable> variables =
                Arrays.stream(continuous).map(input -> input.feed.variable()).toList();
        isIntegrated = kind.interfaceType() == InterfaceType.MODEL_EXCHANGE;
        varied = isIntegrated && !variables.isEmpty() ? fmu.transfer(variables) : null;
        slopes = isIntegrated || variables.isEmpty() ? null : fmu.slopes(variables);
        if (varied != null) {
            fmu.follow(time -> vary(Math.clamp(time - offset, first, last)));
        }
    }

    /** Writes the inputs, which have the values of the row, and steps from there to the next row. */
    void step(int from, double clock, double size) throws FmuFailure {
        row = from;
        double start = grid.secondsAt(row);
        for (MovingInput input : moving) {
            input.follows = !input.feed.isHeldAt(row)
                    && (!input.mayBeOverwritten || input.isSame(input.cell[0], input.at(start, row)));
        }
        if (isIntegrated) {
            offset = clock - start;
            integrate(start, grid.secondsAt(row + 1));
        } else {
            inputs.write();
            passSlopes(start, grid.secondsAt(row + 1));
            fmu.step(clock, size);
        }
    }

    private void integrate(double start, double end) throws FmuFailure {
        double slack = SAME_TIME * (Math.abs(offset) + end);
        for (first = start; first < end - slack || first == start; ) {
            double next = end;
            for (MovingInput input : moving) {
                if (input.follows) {
                    next = input.waveform.nextBreak(first, next);
                    input.cell[0] = input.at(first, row);
                }
            }
            last = Math.nextDown(next);
            next = next >= end - slack ? end : next;
            if (next - first > slack || next == end) {
                inputs.write();
                fmu.step(offset + first, next - first);
                arriveAt(next);
            }
            first = next;
        }
    }

    private void vary(double seconds) throws FmuFailure {
        for (MovingInput input : continuous) {
            input.cell[0] = input.follows ? input.at(seconds, row) : input.cell[0];
        }
        Objects.requireNonNull(varied).vary(cells, 0);
    }

    /** An input that does not jump gets the very value that it goes on from, so that this is no event. */
    private void arriveAt(double seconds) throws FmuFailure {
        for (MovingInput input : continuous) {
            if (input.follows) {
                double before = input.at(last, row);
                double after = input.at(seconds, row);
                input.cell[0] = input.isSame(before, after) ? after : before;
            }
        }
        if (varied != null) {
            varied.vary(cells, 0);
        }
    }

    /** Each slope leads to the value at the end of the step, or just before the first jump in it. */
    private void passSlopes(double start, double end) throws FmuFailure {
        double[] values = new double[continuous.length];
        for (int index = 0; index < values.length; index++) {
            MovingInput input = continuous[index];
            double reach = start;
            do {
                reach = input.waveform.nextBreak(reach, end);
            } while (reach < end && !input.jumpsAt(reach, row));
            double change = input.at(Math.nextDown(reach), row) - input.at(start, row);
            values[index] = input.follows && reach - start > SAME_TIME * end ? change / (reach - start) : 0;
        }
        if (slopes != null && !slopes.set(values)) {
            slopes = null;
        }
    }
}
