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
 * are read first; then the inputs are set, and held over the step. A connected input gets the newest value of its source
 * (Gauss-Seidel), or the one of that row (Jacobi).
 *
 * <p>Each run loads its libraries anew, which resets whatever state an FMU keeps in globals.
 */
final class Simulation {
    private static final int MOST_INITIAL_PASSES = 1000;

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
                members[index] = new Member(unit, instances.getLast(), grid, outputs);
            }
            initialize(members);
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

    /** Passes values along the connections until none changes, while every FMU is in initialisation mode. */
    private void initialize(Member[] members) throws FmuFailure {
        for (Member member : members) {
            member.connect(inputs, members);
            member.enterInitialization();
        }
        // A first pass that changes nothing proves nothing, as it has not read the sources that close a cycle.
        Optional<String> unsettled = exchangeInitialValues(members);
        if (plan.units().stream().anyMatch(unit -> !unit.connected().isEmpty())) {
            int passes = 1;
            do {
                unsettled = exchangeInitialValues(members);
            } while (unsettled.isPresent() && ++passes < MOST_INITIAL_PASSES);
        }
        if (unsettled.isPresent()) {
            throw new FmuFailure("the value of " + unsettled.get() + " still changes after " + MOST_INITIAL_PASSES
                    + " passes along the connections; give an input of its loop an initial value with 'set'");
        }
        for (Member member : members) {
            member.exitInitialization();
        }
    }

    private static Optional<String> exchangeInitialValues(Member[] members) throws FmuFailure {
        Optional<String> unsettled = Optional.empty();
        for (Member member : members) {
            Optional<String> changed = member.exchangeInitialValues();
            unsettled = unsettled.isPresent() ? unsettled : changed;
        }
        return unsettled;
    }

    private void stepThrough(Member[] members) throws FmuFailure {
        for (row = 0; row < grid.rows() - 1; row++) {
            step(members, row);
        }
        for (Member member : members) {
            member.record(row);
        }
    }

    private void step(Member[] members, int from) throws FmuFailure {
        boolean jacobi = plan.jacobi();
        for (Member member : members) {
            member.record(from);
            if (jacobi) {
                member.takeInputs(from);
            }
        }
        for (Member member : members) {
            if (!jacobi) {
                member.takeInputs(from);
            }
            member.advance(from);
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
