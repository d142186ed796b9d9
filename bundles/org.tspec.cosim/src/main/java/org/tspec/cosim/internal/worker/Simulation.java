package org.tspec.cosim.internal.worker;

import java.util.ArrayList;
import java.util.Optional;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.cosim.internal.Plan;
import org.tspec.fmi.internal.binding.FmuFailure;
import org.tspec.fmi.internal.binding.Instance;

/**
 * One run of a system: the master algorithm. The FMUs are initialised with the inputs of row 0. At each row the outputs
 * are read first; then the inputs are set, and held over the step.
 *
 * <p>Each run loads its libraries anew, which resets whatever state an FMU keeps in globals.
 */
final class Simulation {
    private final Plan plan;
    private final Grid grid;
    private final double[][] inputs;
    private final double[][] outputs;

    /** The row that is being simulated; -1 until initialisation is over. */
    private int row = -1;

    Simulation(Plan plan, Grid grid, double[][] inputs) {
        this.plan = plan;
        this.grid = grid;
        this.inputs = inputs;
        this.outputs = new double[plan.outputs().size()][grid.rows()];
    }

    /** Runs to the last row, or says why not. */
    Optional<String> run() {
        var instances = new ArrayList<Instance>();
        try {
            var members = new Member[plan.units().size()];
            for (int index = 0; index < members.length; index++) {
                Plan.Unit unit = plan.units().get(index);
                instances.add(Instance.open(unit.name(), unit.fmu()));
                members[index] = new Member(unit, instances.getLast(), inputs, outputs);
                members[index].initialize(stopTime());
            }
            stepThrough(members);
            for (Instance instance : instances) {
                instance.terminate();
            }
            return Optional.empty();
        } catch (FmuFailure failure) {
            return Optional.of((row < 0 ? "at initialisation" : "at " + Times.format(grid.nanosAt(row))) + ", "
                    + failure.getMessage());
        } finally {
            instances.reversed().forEach(Instance::close);
        }
    }

    /** An FMU that adds the last step to its start may get a little more than the last row's time. */
    private double stopTime() {
        int last = Math.max(1, grid.rows() - 1);
        return Math.max(grid.secondsAt(last), grid.secondsAt(last - 1) + grid.secondsAt(1));
    }

    private void stepThrough(Member[] members) throws FmuFailure {
        double size = grid.secondsAt(1);
        for (row = 0; ; row++) {
            for (Member member : members) {
                member.readOutputs(row);
            }
            if (row == grid.rows() - 1) {
                return;
            }
            for (Member member : members) {
                member.step(row, grid.secondsAt(row), size);
            }
        }
    }

    /** The output columns, after a run that was completed. */
    double[][] outputs() {
        return outputs;
    }

    /** Whether the next run in this process would start as this one did. A failed start may be a spent resource. */
    boolean leftProcessClean() {
        return row >= 0;
    }
}
