package org.tspec.cosim.internal.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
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
import org.tspec.cosim.internal.WorkerRequest;
import org.tspec.fmi.internal.binding.CLibrary;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;
import org.tspec.fmi.internal.binding.FmuLoader;
import org.tspec.fmi.internal.binding.TextPool;

/**
 * One run of a system: the master algorithm. The FMUs are initialised with the inputs of row 0. At each row the outputs
 * are read first; then the inputs are set, and held over the step. A connected input gets the newest value of its source
 * (Gauss-Seidel), or the one of that row (Jacobi). A time event of a model-exchange FMU at a row is handled once every
 * FMU has reached that row, on the row's inputs, and before its outputs are read.
 *
 * <p>The instances of an algebraic loop take their turn together, as a {@link LoopStepper}.
 *
 * <p>Each run loads its libraries anew, which resets whatever state an FMU keeps in globals.
 */
final class MasterAlgorithm {
    /** The share of a step by which a model's own clock may miss a row. */
    private static final double SAME_ROW = 1e-6;

    private final WorkerPlan plan;
    private final SampleBlock samples;
    private final WorkerRequest.Overrides overrides;
    private final TextPool texts;
    private final boolean zeroesMemory;
    private final int rowMask;
    private final Grid grid;
    private final double[][] inputs;
    private final double[][] outputs;

    /** Each at the place of its first instance; none at all in a system without one. */
    private @Nullable LoopStepper[] loops = new LoopStepper[0];

    /** The row that is being simulated; -1 until initialisation is over. */
    private int row = -1;

    /** {@code zeroesMemory} is for a process in which FMUs have run, as some read memory that they never initialised. */
    MasterAlgorithm(WorkerPlan plan, SampleBlock samples, WorkerRequest.Overrides overrides, boolean zeroesMemory) {
        this.overrides = overrides;
        texts = new TextPool(overrides.texts());
        this.zeroesMemory = zeroesMemory;
        this.plan = plan;
        this.samples = samples;
        rowMask = samples.rowMask();
        grid = samples.grid();
        inputs = samples.inputs();
        outputs = samples.outputs();
    }

    /** The strings and binaries that the columns refer to. */
    List<String> texts() {
        return texts.texts();
    }

    /** Runs to the last row, or says why not. */
    Optional<Outcome.Aborted> run() {
        return simulate(instances -> stepThrough(instances, 0));
    }

    /** Runs to the last row with an agent, which sees each row's outputs before the row's inputs are set. So it
     * sees an FMU that it drives as it is before a time event at that row. */
    Optional<Outcome.Aborted> runWith(Agent agent) {
        var signals = new LinkedHashMap<String, double[]>();
        plan.inputs().forEach(name -> signals.put(name, inputs[signals.size()]));
        plan.outputs().forEach(name -> signals.put(name, outputs[signals.size() - inputs.length]));
        IntConsumer reaction = agent.start(grid, signals);
        return simulate(instances -> {
            for (row = 0; row < grid.rows() - 1; row++) {
                for (CoupledInstance instance : instances) {
                    instance.record(row);
                }
                reaction.accept(row);
                step(instances, row);
                handleEvents(instances, row + 1, instance -> instance.hasPendingEvent() && !instance.isDriven());
            }
            stepThrough(instances, row);
        });
    }

    /** Runs to the last row from a snapshot that fits. */
    Optional<Outcome.Aborted> runFrom(Snapshot snapshot) {
        return simulate(instances -> stepThrough(instances, snapshot.restore(instances, outputs)));
    }

    /** Runs so many rows, and hands over the state then; or says why not. */
    Optional<Outcome.Aborted> runUpTo(int rows, Consumer<Snapshot> receiver) {
        return simulate(instances -> {
            stepBetween(instances, 0, rows);
            receiver.accept(new Snapshot(plan, grid, rows, inputs, outputs, instances));
        });
    }

    /** What is done between initialisation and termination. */
    private interface Stepping {
        void run(CoupledInstance[] instances) throws FmuFailure;
    }

    private Optional<Outcome.Aborted> simulate(Stepping stepping) {
        var loaded = new ArrayList<FmiInstance>();
        var instances = new CoupledInstance[plan.units().size()];
        try {
            var initializer = new SystemInitializer(plan, inputs);
            do {
                zeroMemory(false);
                while (!loaded.isEmpty()) {
                    loaded.getLast().terminate();
                    loaded.removeLast().close();
                }
                zeroMemory(true);
                for (int index = 0; index < instances.length; index++) {
                    WorkerPlan.Unit unit = plan.units().get(index);
                    loaded.add(FmuLoader.open(unit.name(), unit.fmu(), texts));
                    instances[index] = new CoupledInstance(unit, loaded.getLast(), samples, plan.startNanos());
                }
            } while (!initializer.attempt(instances));
            for (CoupledInstance instance : instances) {
                instance.follow(
                        column -> overrides.waveforms().get(plan.inputs().get(column)), overrides.agent() != null);
            }
            if (!plan.jacobi()) {
                Arrays.stream(instances).forEach(CoupledInstance::shortenConnections);
            }
            findLoops(instances);
            stepping.run(instances);
            for (LoopStepper loop : loops) {
                if (loop != null) {
                    loop.requireAnswers();
                }
            }
            zeroMemory(false);
            for (FmiInstance fmu : loaded) {
                fmu.terminate();
            }
            return Optional.empty();
        } catch (FmuFailure failure) {
            return Optional.of(aborted(failure, instances));
        } finally {
            zeroMemory(false);
            loaded.reversed().forEach(FmiInstance::close);
        }
    }

    private void findLoops(CoupledInstance[] instances) throws FmuFailure {
        if (plan.units().stream().anyMatch(unit -> unit.loopSize() > 0)) {
            loops = new LoopStepper[instances.length];
            for (int index = 0; index < instances.length; index++) {
                int size = plan.units().get(index).loopSize();
                loops[index] =
                        size == 0 ? null : new LoopStepper(List.of(instances).subList(index, index + size));
            }
            solveAfterEvents(0);
        }
    }

    private void solveAfterEvents(int at) throws FmuFailure {
        for (LoopStepper loop : loops) {
            if (loop != null) {
                loop.afterEvents(at);
            }
        }
    }

    /** It is off while FMUs end, as some then read memory that they have just freed. */
    private void zeroMemory(boolean on) {
        var _ = zeroesMemory && CLibrary.zeroNewMemory(on);
    }

    private Outcome.Aborted aborted(FmuFailure failure, CoupledInstance[] instances) {
        if (row < 0) {
            boolean loaded = Arrays.stream(instances).allMatch(Objects::nonNull);
            return new Outcome.Aborted(
                    "at initialisation, " + failure.getMessage(),
                    loaded ? Outcome.Cause.FAILED : Outcome.Cause.NOT_LOADED);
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
                betweenRows && instances.length == 1 ? lastMoment(instances[0], nanos) : null);
    }

    /** Null if the model gives no outputs once it has ended. They pass through the row that it did not reach. */
    private Outcome.@Nullable Moment lastMoment(CoupledInstance instance, long nanos) {
        try {
            instance.readOutputs();
        } catch (FmuFailure _) {
            return null;
        }
        instance.record(row + 1);
        var values = new HashMap<String, Double>();
        for (int column = 0; column < outputs.length; column++) {
            values.put(plan.outputs().get(column), outputs[column][(row + 1) & rowMask]);
        }
        return new Outcome.Moment(nanos, values, texts());
    }

    private void stepBetween(CoupledInstance[] instances, int first, int end) throws FmuFailure {
        for (row = first; row < end; row++) {
            step(instances, row);
            if (((row + 1) & rowMask) == 0) {
                samples.exchange().accept(row + 1);
            }
            handleEvents(instances, row + 1, CoupledInstance::hasPendingEvent);
        }
    }

    private void handleEvents(CoupledInstance[] instances, int at, Predicate<CoupledInstance> isDue) throws FmuFailure {
        boolean jacobi = plan.jacobi();
        for (CoupledInstance instance : instances) {
            if (jacobi && isDue.test(instance)) {
                instance.takeInputs(at);
            }
        }
        for (CoupledInstance instance : instances) {
            if (isDue.test(instance)) {
                if (!jacobi) {
                    instance.takeInputs(at);
                }
                instance.handleEvent();
            }
        }
        if (loops.length > 0) {
            solveAfterEvents(at);
        }
    }

    private void stepThrough(CoupledInstance[] instances, int first) throws FmuFailure {
        stepBetween(instances, first, grid.rows() - 1);
        for (CoupledInstance instance : instances) {
            instance.record(row);
        }
    }

    private void step(CoupledInstance[] instances, int from) throws FmuFailure {
        boolean jacobi = plan.jacobi();
        for (CoupledInstance instance : instances) {
            instance.record(from);
            if (jacobi) {
                instance.takeInputs(from);
            }
        }
        if (loops.length > 0) {
            advanceWithLoops(instances, from);
            return;
        }
        for (CoupledInstance instance : instances) {
            if (!jacobi) {
                instance.takeInputs(from);
            }
            instance.advance(from);
        }
    }

    private void advanceWithLoops(CoupledInstance[] instances, int from) throws FmuFailure {
        for (int index = 0;
                index < instances.length;
                index += Math.max(1, plan.units().get(index).loopSize())) {
            LoopStepper loop = loops[index];
            if (loop != null) {
                loop.advance(from);
            } else {
                instances[index].takeInputs(from);
                instances[index].advance(from);
            }
        }
    }

    /** Whether the next run in this process would start as this one did. A failed start may be a spent resource. */
    boolean leftProcessClean() {
        return row >= 0;
    }
}
