package org.tspec.cosim.internal.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Agent;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;

/**
 * One run of a system: the master algorithm. The FMUs are initialised with the inputs of row 0. At each row the outputs
 * are read first; then the inputs are set, and held over the step. A connected input gets the newest value of its source
 * (Gauss-Seidel), or the one of that row (Jacobi). A time event of a model-exchange FMU at a row is handled once every
 * FMU has reached that row, on the row's inputs, and before its outputs are read.
 *
 * <p>Each run loads its libraries anew, which resets whatever state an FMU keeps in globals.
 */
final class MasterAlgorithm {
    /** The share of a step by which a model's own clock may miss a row. */
    private static final double SAME_ROW = 1e-6;

    private final WorkerPlan plan;
    private final Grid grid;
    private final double[][] inputs;
    private final double[][] outputs;

    /** The row that is being simulated; -1 until initialisation is over. */
    private int row = -1;

    MasterAlgorithm(WorkerPlan plan, Grid grid, double[][] inputs) {
        this.plan = plan;
        this.grid = grid;
        this.inputs = inputs;
        this.outputs = new double[plan.outputs().size()][grid.rows()];
    }

    /** Runs to the last row, or says why not. */
    Optional<Outcome.Aborted> run() {
        return perform(members -> stepThrough(members, 0));
    }

    /** Runs to the last row with an agent, which sees each row's outputs before the row's inputs are set. So it
     * sees an FMU that it drives as it is before a time event at that row. */
    Optional<Outcome.Aborted> runWith(Agent agent) {
        var signals = new LinkedHashMap<String, double[]>();
        plan.inputs().forEach(name -> signals.put(name, inputs[signals.size()]));
        plan.outputs().forEach(name -> signals.put(name, outputs[signals.size() - inputs.length]));
        IntConsumer reaction = agent.start(grid, signals);
        return perform(members -> {
            for (row = 0; row < grid.rows() - 1; row++) {
                for (CoupledInstance member : members) {
                    member.record(row);
                }
                reaction.accept(row);
                step(members, row);
                handleEvents(members, row + 1, member -> member.hasPendingEvent() && !member.isDriven());
            }
            stepThrough(members, row);
        });
    }

    /** Runs to the last row from a snapshot that fits. */
    Optional<Outcome.Aborted> runFrom(Snapshot snapshot) {
        return perform(members -> stepThrough(members, snapshot.restore(members, outputs)));
    }

    /** Runs so many rows, and hands over the state then; or says why not. */
    Optional<Outcome.Aborted> runUpTo(int rows, Consumer<Snapshot> receiver) {
        return perform(members -> {
            stepBetween(members, 0, rows);
            receiver.accept(new Snapshot(plan, grid, rows, inputs, outputs, members));
        });
    }

    /** What is done between initialisation and termination. */
    private interface Course {
        void take(CoupledInstance[] members) throws FmuFailure;
    }

    private Optional<Outcome.Aborted> perform(Course course) {
        var instances = new ArrayList<FmiInstance>();
        var members = new CoupledInstance[plan.units().size()];
        try {
            var initializer = new Initializer(plan, inputs);
            do {
                while (!instances.isEmpty()) {
                    instances.getLast().terminate();
                    instances.removeLast().close();
                }
                for (int index = 0; index < members.length; index++) {
                    WorkerPlan.Unit unit = plan.units().get(index);
                    instances.add(FmiInstance.open(unit.name(), unit.fmu()));
                    members[index] = new CoupledInstance(unit, instances.getLast(), grid, plan.startNanos(), outputs);
                }
            } while (!initializer.attempt(members));
            if (!plan.jacobi()) {
                Arrays.stream(members).forEach(CoupledInstance::shortenConnections);
            }
            course.take(members);
            for (FmiInstance instance : instances) {
                instance.terminate();
            }
            return Optional.empty();
        } catch (FmuFailure failure) {
            return Optional.of(aborted(failure, members));
        } finally {
            instances.reversed().forEach(FmiInstance::close);
        }
    }

    private Outcome.Aborted aborted(FmuFailure failure, CoupledInstance[] members) {
        if (row < 0) {
            return new Outcome.Aborted("at initialisation, " + failure.getMessage(), Outcome.Cause.FAILED);
        }
        double reached = failure.endTime() - Times.seconds(plan.startNanos());
        boolean betweenRows = reached > grid.secondsAt(row) + Math.max(1e-9, SAME_ROW * grid.secondsAt(1));
        long nanos = betweenRows ? Times.nanos(reached) : grid.nanosAt(row);
        String clock = plan.startNanos() == 0
                ? ""
                : " after the start (" + Times.format(plan.startNanos() + nanos) + " on the FMU's clock)";
        return new Outcome.Aborted(
                "at " + Times.format(nanos) + clock + ", " + failure.getMessage(),
                failure.isEndOfRun() ? Outcome.Cause.ENDED_BY_MODEL : Outcome.Cause.FAILED,
                row + 1,
                betweenRows && members.length == 1 ? lastMoment(members[0], nanos) : null);
    }

    /** Null if the model gives no outputs once it has ended. They pass through the row that it did not reach. */
    private Outcome.@Nullable Moment lastMoment(CoupledInstance member, long nanos) {
        try {
            member.readOutputs();
        } catch (FmuFailure _) {
            return null;
        }
        member.record(row + 1);
        var values = new HashMap<String, Double>();
        for (int column = 0; column < outputs.length; column++) {
            values.put(plan.outputs().get(column), outputs[column][row + 1]);
        }
        return new Outcome.Moment(nanos, values);
    }

    private void stepBetween(CoupledInstance[] members, int first, int end) throws FmuFailure {
        for (row = first; row < end; row++) {
            step(members, row);
            handleEvents(members, row + 1, CoupledInstance::hasPendingEvent);
        }
    }

    private void handleEvents(CoupledInstance[] members, int at, Predicate<CoupledInstance> isDue) throws FmuFailure {
        boolean jacobi = plan.jacobi();
        for (CoupledInstance member : members) {
            if (jacobi && isDue.test(member)) {
                member.takeInputs(at);
            }
        }
        for (CoupledInstance member : members) {
            if (isDue.test(member)) {
                if (!jacobi) {
                    member.takeInputs(at);
                }
                member.handleEvent();
            }
        }
    }

    private void stepThrough(CoupledInstance[] members, int first) throws FmuFailure {
        stepBetween(members, first, grid.rows() - 1);
        for (CoupledInstance member : members) {
            member.record(row);
        }
    }

    private void step(CoupledInstance[] members, int from) throws FmuFailure {
        boolean jacobi = plan.jacobi();
        for (CoupledInstance member : members) {
            member.record(from);
            if (jacobi) {
                member.takeInputs(from);
            }
        }
        for (CoupledInstance member : members) {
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
