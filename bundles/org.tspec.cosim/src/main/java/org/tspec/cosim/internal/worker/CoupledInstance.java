package org.tspec.cosim.internal.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Waveform;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Transformation;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;

/** One FMU instance in a simulation, wired to the system's columns and to other instances. */
final class CoupledInstance {
    /** An FMU may solve its initial equations once more as initialisation ends, to its own tolerance. */
    private static final double INITIAL_TOLERANCE = 1e-6;

    private final WorkerPlan.Unit unit;
    private final FmiInstance fmu;
    private final InstanceSetup setup;
    private final Grid grid;
    private final int rowMask;
    private final long startNanos;
    private final int stride;
    private final double stepSeconds;
    private final VariableBuffer inputs;

    /** As of the end of its latest step, which with a stride above 1 is ahead of the system's time. */
    private final VariableBuffer outputs;

    /** Only the connected outputs: the standard does not let every variable be read during initialisation. */
    private final VariableBuffer initialOutputs;

    private final List<Variable> outputVariables;
    private final double[][] computed;

    /** The values of {@link #computed} whose time has come. With a stride of 1 they are the same cells. */
    private final double[][] due;

    private final double[][] recorded;
    private final double[][] outputColumns;

    /** From each of {@link #recorded} to its column; null for none, which is quicker. */
    private final @Nullable Transformation[] transformations;

    private InputFeed[] feeds = new InputFeed[0];

    /** What its inputs were when its FMU computed the initial state, in the order of {@link #feeds}. */
    private double[] initialInputs = new double[0];

    private Map<String, Double> heldInputs = Map.of();

    /** Null unless an input moves within its steps. */
    private @Nullable InputInterpolator interpolator;

    /** By the instance that feeds this one, the outputs that it takes. */
    private final Map<CoupledInstance, List<Variable>> taken = new HashMap<>();

    /** How many rows of its latest step are still to come. */
    private int rowsAhead;

    CoupledInstance(WorkerPlan.Unit unit, FmiInstance fmu, SampleBlock samples, long startNanos) throws FmuFailure {
        this.unit = unit;
        this.fmu = fmu;
        setup = new InstanceSetup(unit, fmu);
        grid = samples.grid();
        rowMask = samples.rowMask();
        this.startNanos = startNanos;
        stride = unit.stride();
        stepSeconds = grid.secondsAt(stride);
        inputs = new VariableBuffer(
                fmu, unit.inputs().stream().map(WorkerPlan.Feed::variable).toList());
        outputVariables = Stream.concat(
                        unit.outputs().stream().map(WorkerPlan.OutputColumn::variable), unit.connected().stream())
                .distinct()
                .toList();
        outputs = new VariableBuffer(fmu, outputVariables);
        initialOutputs = new VariableBuffer(fmu, unit.connected());
        unit.connected().forEach(variable -> initialOutputs.of(variable)[0] = Double.NaN);
        computed = outputVariables.stream().map(outputs::of).toArray(double[][]::new);
        due = stride == 1 ? computed : new double[computed.length][1];
        recorded = unit.outputs().stream()
                .map(output -> output(output.variable(), false))
                .toArray(double[][]::new);
        outputColumns = unit.outputs().stream()
                .map(output -> samples.outputs()[output.column()])
                .toArray(double[][]::new);
        transformations = unit.outputs().stream()
                .map(output -> output.transformation().isIdentity() ? null : output.transformation())
                .toArray(Transformation[]::new);
    }

    WorkerPlan.Unit unit() {
        return unit;
    }

    InstanceSetup setup() {
        return setup;
    }

    VariableBuffer inputs() {
        return inputs;
    }

    List<Variable> takenFrom(CoupledInstance source) {
        return taken.getOrDefault(source, List.of());
    }

    /** Of a connected output, as it was last computed. */
    double[] outputCell(Variable variable) {
        return output(variable, true);
    }

    /** Likewise during initialisation. */
    double[] initialCell(Variable variable) {
        return initialOutputs.of(variable);
    }

    /** The cell that holds an output during the run. */
    private double[] output(Variable variable, boolean prompt) {
        return (prompt ? computed : due)[outputVariables.indexOf(variable)];
    }

    void connect(double[][] inputColumns, CoupledInstance[] instances) {
        feeds = unit.inputs().stream()
                .map(feed -> connect(feed, inputColumns, instances))
                .toArray(InputFeed[]::new);
    }

    private InputFeed connect(WorkerPlan.Feed feed, double[][] columns, CoupledInstance[] instances) {
        double[] target = inputs.of(feed.variable());
        return switch (feed.source()) {
            case WorkerPlan.Column(int index, var _) ->
                new InputFeed(feed, target, columns[index], columns[index], rowMask, grid.rows());
            case WorkerPlan.ConnectedOutput connected -> {
                CoupledInstance source = instances[connected.unit()];
                taken.computeIfAbsent(source, _ -> new ArrayList<>()).add(connected.variable());
                // The initial output is NaN until it is first read.
                var link = new InputFeed(
                        feed,
                        target,
                        source.output(connected.variable(), connected.prompt()),
                        source.initialOutputs.of(connected.variable()),
                        0,
                        grid.rows());
                if (isClock(feed.variable()) && source.isClock(connected.variable())) {
                    link.countTicks();
                }
                yield link;
            }
        };
    }

    private boolean isClock(Variable variable) {
        return unit.fmu().structure().clocks().stream()
                .anyMatch(clock -> clock.valueReference() == variable.valueReference());
    }

    /** Once it is initialised: lets inputs of the system move within its steps, where their columns have waveforms. */
    void follow(IntFunction<@Nullable Waveform> waveformOfColumn, boolean hasAgent) throws FmuFailure {
        var moving = new ArrayList<InputInterpolator.MovingInput>();
        for (int index = 0; index < feeds.length; index++) {
            Waveform waveform = unit.inputs().get(index).source() instanceof WorkerPlan.Column column
                    ? waveformOfColumn.apply(column.index())
                    : null;
            if (waveform != null) {
                moving.add(new InputInterpolator.MovingInput(
                        feeds[index], waveform, inputs.of(feeds[index].variable()), hasAgent));
            }
        }
        boolean can = unit.fmu().interfaceType() == InterfaceType.MODEL_EXCHANGE
                || unit.fmu().has("canInterpolateInputs");
        interpolator = can && stride == 1 && !moving.isEmpty()
                ? new InputInterpolator(fmu, unit.fmu(), grid, inputs, moving)
                : null;
    }

    boolean hasConnectedInput() {
        return Arrays.stream(feeds).anyMatch(InputFeed::isConnection);
    }

    /**
     * Both arguments name variables as {@code instance.variable}.
     *
     * @param held connected inputs that keep this value during initialisation
     * @param withheld variables that are not given their start value
     */
    void enterInitialization(Map<String, Double> held, Set<String> withheld) throws FmuFailure {
        heldInputs = held;
        fmu.setUpExperiment(clockAt(0), stopTime());
        setup.setStartValues(false, withheld);
        fmu.enterInitialization();
        setup.setStartValues(true, withheld);
        for (InputFeed feed : feeds) {
            inputs.of(feed.variable())[0] = givenStart(feed)
                    .orElse(held.getOrDefault(nameOf(feed), feed.variable().start()));
        }
    }

    private String nameOf(InputFeed feed) {
        return setup.nameOf(feed.variable());
    }

    /** The end of its last step. An FMU that adds that step to its start may get a little more. */
    private double stopTime() {
        int lastStart = Math.max(0, grid.rows() - 2) / stride * stride;
        return Math.max(clockAt((long) lastStart + stride), clockAt(lastStart) + stepSeconds);
    }

    private double clockAt(long row) {
        return grid.step().clockAt(startNanos, row);
    }

    private OptionalDouble givenStart(InputFeed feed) {
        return setup.givenStart(feed.variable());
    }

    /**
     * Takes the initial values that its sources have now, and computes its own. A connected input that was given a
     * start value, or is held, keeps it.
     *
     * @return a connected input that this changed, if any
     */
    Optional<String> exchangeInitialValues() throws FmuFailure {
        String changed = null;
        for (InputFeed feed : feeds) {
            if (!feed.isConnection()) {
                feed.updateInitial();
            } else if (givenStart(feed).isEmpty() && !heldInputs.containsKey(nameOf(feed)) && feed.updateInitial()) {
                changed = nameOf(feed);
            }
        }
        inputs.write();
        // FMI 1 has no initialisation mode: the first read initialises it.
        if (initialInputs.length == 0
                || unit.fmu().version() > 1
                || unit.connected().isEmpty()) {
            initialInputs = Arrays.stream(feeds)
                    .mapToDouble(feed -> inputs.of(feed.variable())[0])
                    .toArray();
        }
        initialOutputs.read();
        return Optional.ofNullable(changed);
    }

    /** Once all instances are initialised: the connected inputs that started with another value, with the right one. */
    Map<String, Double> wrongInitialInputs() {
        var corrections = new HashMap<String, Double>();
        for (int index = 0; index < feeds.length; index++) {
            InputFeed feed = feeds[index];
            if (feed.isConnection() && givenStart(feed).isEmpty()) {
                feed.updateInitial();
                double right = inputs.of(feed.variable())[0];
                double tolerance = feed.variable().type() == Variable.Type.REAL
                        ? INITIAL_TOLERANCE * Math.abs(initialInputs[index]) + InputFeed.SETTLED
                        : 0;
                if (Math.abs(right - initialInputs[index]) > tolerance) {
                    corrections.put(nameOf(feed), right);
                }
            }
        }
        return corrections;
    }

    void exitInitialization() throws FmuFailure {
        fmu.exitInitialization();
        readOutputs();
        // In model exchange the events of time 0 have been handled by now, and those come after the initial values.
        if (unit.fmu().interfaceType() == InterfaceType.CO_SIMULATION) {
            unit.connected().forEach(variable -> initialOutputs.of(variable)[0] = outputs.of(variable)[0]);
        }
    }

    /** Makes the outputs that it has now the ones to record. */
    void readOutputs() throws FmuFailure {
        outputs.read();
        publish();
    }

    void record(int row) {
        for (int index = 0; index < recorded.length; index++) {
            Transformation transformation = transformations[index];
            outputColumns[index][row & rowMask] =
                    transformation == null ? recorded[index][0] : transformation.apply(recorded[index][0]);
        }
    }

    /** Lets plain connections skip their copy. Right only after initialisation, where inputs take the newest values. */
    void shortenConnections() {
        for (InputFeed feed : feeds) {
            feed.plainSource().ifPresent(cell -> inputs.share(feed.variable(), cell));
        }
        feeds = Arrays.stream(feeds)
                .filter(feed -> feed.plainSource().isEmpty())
                .toArray(InputFeed[]::new);
    }

    void takeInputs(int row) {
        for (InputFeed feed : feeds) {
            feed.update(row);
        }
    }

    void takeConnectedInputs(int row) {
        for (InputFeed feed : feeds) {
            if (feed.isConnection()) {
                feed.update(row);
            }
        }
    }

    /** Moves on to the next row. It steps at the first row of each stride, on the inputs that it last took. */
    void advance(int row) throws FmuFailure {
        if (rowsAhead == 0) {
            if (interpolator == null) {
                inputs.write();
                fmu.step(clockAt(row), stepSeconds);
            } else {
                interpolator.step(row, clockAt(row), stepSeconds);
            }
            outputs.read();
            rowsAhead = stride;
        }
        if (--rowsAhead == 0 && stride > 1) {
            publish();
        }
    }

    /** Whether it has reached the row, and has a time event there that waits for the row's inputs. */
    boolean hasPendingEvent() {
        return rowsAhead == 0 && fmu.hasPendingEvent();
    }

    /** Handles that event on the inputs that it last took, and makes the outputs after it the ones to record. */
    void handleEvent() throws FmuFailure {
        inputs.write();
        fmu.handleEvent();
        readOutputs();
    }

    /** Whether it takes an input of the system. */
    boolean isDriven() {
        return unit.inputs().stream().anyMatch(feed -> feed.source() instanceof WorkerPlan.Column);
    }

    /** All that an instance carries from one row to the next, unless its inputs have faults. */
    static final class State {
        private final byte[] fmu;
        private final double[] cells;
        private final int rowsAhead;

        private State(byte[] fmu, double[] cells, int rowsAhead) {
            this.fmu = fmu;
            this.cells = cells;
            this.rowsAhead = rowsAhead;
        }
    }

    State save() throws FmuFailure {
        return new State(
                fmu.saveState(),
                outputCells().stream().mapToDouble(cell -> cell[0]).toArray(),
                rowsAhead);
    }

    void restore(State state) throws FmuFailure {
        fmu.restoreState(state.fmu);
        List<double[]> cells = outputCells();
        for (int index = 0; index < cells.size(); index++) {
            cells.get(index)[0] = state.cells[index];
        }
        rowsAhead = state.rowsAhead;
    }

    private List<double[]> outputCells() {
        return Stream.of(computed, due).flatMap(Arrays::stream).toList();
    }

    private void publish() {
        for (int index = 0; index < due.length; index++) {
            due[index][0] = computed[index][0];
        }
    }
}
