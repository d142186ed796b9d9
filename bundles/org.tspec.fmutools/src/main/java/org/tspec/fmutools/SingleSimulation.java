package org.tspec.fmutools;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.SolverType;
import org.tspec.fmi.Variable;

/** A request to simulate one FMU, checked against it and completed with its defaults. */
final class SingleSimulation {

    private final SimulationRequest request;
    private final WorkerPool workers;
    private final Consumer<Diagnostic> warnings;
    private final long startNanos;
    final SingleFmuSystem system;
    private final List<StartValue> startValues;
    private final Trace inputs;

    /** The names of the variables in each column of the result. An array has several. */
    private final Map<String, List<String>> columns = new LinkedHashMap<>();

    /** The columns that hold strings or binaries. */
    private final Set<String> textual = new HashSet<>();

    SingleSimulation(FmuArchive declared, SimulationRequest request, WorkerPool workers, Consumer<Diagnostic> warnings)
            throws InputException {
        this.request = request;
        this.workers = workers;
        this.warnings = warnings;
        var given = new LinkedHashMap<>(request.startValues());
        FmuArchive fmu =
                declared.configured(StartValues.takeStructural(given, new VariableLookup(declared.contents())));
        if (request.solver() != SolverType.ADAPTIVE && fmu.interfaceType() != InterfaceType.MODEL_EXCHANGE) {
            warn("--solver has no effect in co-simulation, where the FMU has its own; add --interface-type me");
        }
        fmu.description().warnings().forEach(this::warn);
        startNanos = Objects.requireNonNullElse(request.startNanos(), DefaultExperiment.startNanos(fmu));
        var variables = new VariableLookup(fmu.contents());
        startValues = StartValues.parse(given, variables);
        List<Variable> outputs = outputs(variables);
        Path inputFile = request.inputFile();
        InputTable table = inputFile == null ? null : new InputTable(inputFile, startNanos, variables, this::warn);
        List<Variable> driven = table == null ? List.of() : table.inputs();
        startValues.stream()
                .map(StartValue::variable)
                .filter(driven::contains)
                .forEach(input -> warn("the input file overrides the start value of '" + input.name() + "'"));

        Grid grid = grid(fmu, table, driven.size() + outputs.size());
        inputs = table == null
                ? new Trace(grid, Map.of())
                : table.sample(grid, fmu.interfaceType() == InterfaceType.MODEL_EXCHANGE);
        system = new SingleFmuSystem(
                fmu.withSolver(request.solver()), startNanos, driven, outputs, request.timeoutNanos());
    }

    private List<Variable> outputs(VariableLookup variables) throws InputException {
        var outputs = new LinkedHashSet<Variable>();
        List<String> names = request.outputVariables().isEmpty()
                ? List.copyOf(variables.declared(Variable.Causality.OUTPUT).keySet())
                : request.outputVariables();
        for (String name : names) {
            List<Variable> elements = variables.require(name);
            if (!VariableLookup.isNumeric(elements.getFirst())) {
                textual.add(name);
            }
            if (elements.getFirst().causality() != Variable.Causality.INDEPENDENT) {
                outputs.addAll(elements);
                columns.put(name, elements.stream().map(Variable::name).toList());
            }
        }
        if (names.isEmpty()) {
            warn("the FMU has no outputs; name what to record with --output-variable");
        }
        return List.copyOf(outputs);
    }

    private Grid grid(FmuArchive fmu, @Nullable InputTable table, int signals) throws InputException {
        long tableEnd = table == null ? 0 : table.lastNanos();
        long duration = durationNanos(fmu, tableEnd);
        StepSize step = Objects.requireNonNullElse(request.step(), DefaultExperiment.step(fmu, duration));
        long rows = step.lastRow(duration) + 1;
        long mostRows = Math.min(Trace.MOST_SAMPLES, Trace.MOST_VALUES / Math.max(1, signals));
        if (rows > mostRows) {
            throw new InputException(
                    "out-of-range",
                    Times.format(duration) + " at " + step.format() + " are " + rows + " samples of " + signals
                            + " signals, and the limit is " + mostRows,
                    "lower --stop-time, raise --output-interval, or record less with --output-variable");
        }
        Grid grid = Grid.covering(duration, step);
        StepSize fixed = fmu.fmuInterface().fixedStep().orElse(step);
        if (!fixed.divides(step)) {
            warn("the FMU computes in fixed steps of " + fixed.format() + ", and the output interval of "
                    + step.format() + " is no multiple of that");
        }
        fmu.doubtAboutStep(step).ifPresent(doubt -> warn("the FMU " + doubt));
        if (request.stopNanos() == null
                && fmu.description().stopTime().orElse(0) - Times.seconds(startNanos) > Times.MOST_SECONDS) {
            warn("the FMU proposes a longer run than is possible, so this one ends at " + clock(duration)
                    + "; choose with --stop-time");
        }
        // A step that was rounded to nine decimals leaves a rest of no interest.
        if (Math.abs(duration - grid.nanosAt(grid.rows() - 1)) > rows) {
            warn("the stop time of " + clock(duration)
                    + " is no multiple of the output interval, so the last sample is at "
                    + clock(grid.nanosAt(grid.rows() - 1)));
        }
        if (table != null && table.firstNanos() > 0) {
            warn("the input file starts at " + clock(table.firstNanos()) + "; its first values hold from " + clock(0));
        }
        if (tableEnd > 0 && tableEnd < duration) {
            warn("the input file ends at " + clock(tableEnd) + "; its last values hold until " + clock(duration));
        }
        return grid;
    }

    private long durationNanos(FmuArchive fmu, long tableEnd) throws InputException {
        Long stop = request.stopNanos();
        if (stop == null) {
            return DefaultExperiment.durationNanos(fmu, startNanos)
                    .orElse(tableEnd > 0 ? tableEnd : DefaultExperiment.DEFAULT_DURATION_NANOS);
        }
        long duration = stop - startNanos;
        if (duration <= 0 || Times.seconds(duration) > Times.MOST_SECONDS) {
            throw new InputException(
                    "out-of-range",
                    "the stop time, " + Times.format(stop) + ", is "
                            + (duration <= 0 ? "not" : "more than " + Numbers.exact(Times.MOST_SECONDS) + " s")
                            + " after the start time, " + clock(0),
                    "change --stop-time or --start-time");
        }
        return duration;
    }

    /** A time since the start, as the FMU's clock shows it. */
    private String clock(long nanos) {
        return Times.format(startNanos + nanos);
    }

    private void warn(String message) {
        warnings.accept(new Diagnostic(Diagnostic.Severity.WARNING, "simulate", null, message, ""));
    }

    /** Runs once, and appends each FMI call to {@code callLog} if there is one. */
    Outcome run(@Nullable Path callLog) {
        return run(callLog == null ? system : system.withCallLog(callLog), inputs);
    }

    private Outcome run(SingleFmuSystem simulated, Trace driven) {
        return SingleFmuSystem.simulate(
                simulated.on(workers, driven.grid().step(), startValues), new Stimulus(driven, Map.of()));
    }

    /** An aborted run returns no samples, so it is repeated as far as it got. */
    Outcome completedPart(Outcome ended) {
        int last = inputs.grid().rows() - 1;
        int rows = ended instanceof Outcome.Aborted aborted ? Math.min(aborted.rows(), last) : 0;
        return rows > 0 ? run(system, inputs.slice(0, rows)) : ended;
    }

    /** Writes the rows that a run got through, and one more if the model ended it between two. */
    SimulationResult save(Outcome ended, OutputFile destination, BooleanSupplier cancelled)
            throws IOException, InputException {
        Outcome.Aborted aborted = ended instanceof Outcome.Aborted early ? early : null;
        String failure = aborted == null ? null : system.failureMessage(aborted);
        if (!(completedPart(ended) instanceof Outcome.Completed(Trace outputs))) {
            return new SimulationResult(null, 0, startNanos, startNanos, false, failure);
        }
        Outcome.Moment end = aborted == null ? null : aborted.end();
        destination.writeResult(out -> {
            TraceCsv.write(outputs, startNanos, columns, textual, out);
            if (end != null) {
                TraceCsv.writeRow(startNanos + end.nanos(), end.outputs(), end.texts(), columns, textual, out);
            }
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            }
        });
        Grid grid = outputs.grid();
        boolean endedByModel = aborted != null && aborted.cause() == Outcome.Cause.ENDED_BY_MODEL;
        return new SimulationResult(
                destination.regularFile(),
                grid.rows() + (end == null ? 0 : 1),
                startNanos,
                startNanos + (end == null ? grid.nanosAt(grid.rows() - 1) : end.nanos()),
                endedByModel,
                endedByModel ? null : failure);
    }
}
