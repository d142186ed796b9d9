package org.tspec.fmutools.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.SolverType;
import org.tspec.fmi.Variable;
import org.tspec.fmi.reference.ReferenceRun;
import org.tspec.fmi.reference.ReferenceRuns;
import org.tspec.fmutools.ReferenceRunResult;
import org.tspec.fmutools.SimulationRequest;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries;

/** Runs an FMU's reference runs as {@code simulate} would. Their files are unpacked into {@code folder}. */
public record ReferenceRunner(FmuArchive fmu, long timeoutNanos, WorkerPool workers, Path folder) {
    public ReferenceRunResult run(ReferenceRun reference) throws IOException {
        try {
            return switch (reference) {
                case ReferenceRun.Usable usable -> runUsable(usable);
                case ReferenceRun.Unusable(String name, String reason) ->
                    new ReferenceRunResult(name, Verdict.UNTESTED, reason);
            };
        } catch (InputException failure) {
            return new ReferenceRunResult(
                    reference.name(),
                    Verdict.UNTESTED,
                    failure.diagnostic().message().replace(folder + "/", ""));
        }
    }

    private ReferenceRunResult runUsable(ReferenceRun.Usable reference) throws IOException, InputException {
        Path results = unpack(reference.results());
        Table table = results == null ? null : Table.read(results);
        long start = Objects.requireNonNullElse(clockNanos(reference.startTime()), DefaultExperiment.startNanos(fmu));
        TimeSeries times = table == null ? null : TimeSeries.of(table).since(start);
        var variables = new VariableLookup(fmu);
        ReferenceComparison comparison =
                table == null || times == null ? null : new ReferenceComparison(table, times, variables);
        // A result of the default experiment may have recorded its inputs, and says nothing else about them.
        Path stimuli = reference.stimuli() == null && table != null && hasInputs(table, variables)
                ? results
                : unpack(reference.stimuli());
        var request = new SimulationRequest(
                fmu.file(),
                start,
                times != null && times.lastNanos() > 0 && reference.stopTime().isEmpty()
                        ? Long.valueOf(start + times.lastNanos())
                        : clockNanos(reference.stopTime()),
                reference.stepSize().orElse(0) == 0
                        ? spacing(table, times)
                        : StepSize.of(checked(reference.stepSize().orElseThrow(), 1e-9, Times.MOST_SECONDS)),
                stimuli,
                null,
                reference.parameters(),
                comparison == null ? List.of() : comparison.names(),
                null,
                SolverType.ADAPTIVE,
                timeoutNanos);
        var simulation = new SingleSimulation(request, _ -> {});
        Outcome ended = simulation.run(workers, null);
        if (ended instanceof Outcome.Aborted aborted && aborted.cause() != Outcome.Cause.ENDED_BY_MODEL) {
            return new ReferenceRunResult(
                    reference.name(), Verdict.ERROR, SingleFmuSystem.failureMessage(aborted, timeoutNanos));
        }
        if (!(simulation.completedPart(ended, workers) instanceof Outcome.Completed(Trace outputs))) {
            return new ReferenceRunResult(reference.name(), Verdict.ERROR, "the model ends the run at once");
        }
        if (comparison == null) {
            return new ReferenceRunResult(reference.name(), Verdict.COMPLETED, "it has no results to compare with");
        }
        // Importers differ in whether a sample shows the answer to its own inputs, and in where they place an event.
        boolean loose = stimuli != null || fmu.interfaceType() == InterfaceType.MODEL_EXCHANGE;
        return comparison.judge(reference.name(), outputs, loose, ended instanceof Outcome.Aborted);
    }

    private static boolean hasInputs(Table table, VariableLookup variables) {
        return table.headings().stream()
                .flatMap(heading -> variables.find(heading.name()).stream())
                .anyMatch(variable ->
                        variable.causality() == Variable.Causality.INPUT && VariableLookup.isNumeric(variable));
    }

    /** The interval of results on an even grid, unless the FMU proposes a step of its own. */
    private @Nullable StepSize spacing(@Nullable Table table, @Nullable TimeSeries times) {
        if (table == null
                || times == null
                || times.lastNanos() <= 0
                || fmu.description().step().isPresent()) {
            return null;
        }
        StepSize step = StepSize.of(Math.max(1e-9, Times.seconds(times.lastNanos()) / Math.max(1, table.rows() - 1)));
        return IntStream.range(0, table.rows())
                        .allMatch(
                                row -> Math.abs(times.nanosAt(row) - step.nanosAt(row)) <= row + step.nanosAt(1) / 1000)
                ? step
                : null;
    }

    private static @Nullable Long clockNanos(OptionalDouble seconds) throws InputException {
        return seconds.isEmpty()
                ? null
                : Times.clockNanos(checked(seconds.getAsDouble(), -Times.MOST_START_SECONDS, Times.MOST_START_SECONDS));
    }

    private static double checked(double seconds, double least, double most) throws InputException {
        if (!(seconds >= least && seconds <= most)) {
            throw new InputException("out-of-range", "a time cannot be " + seconds + " s", "");
        }
        return seconds;
    }

    private @Nullable Path unpack(@Nullable String path) throws IOException {
        if (path == null) {
            return null;
        }
        Path file = folder.resolve(path);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return Files.write(file, ReferenceRuns.read(fmu.contents(), path));
    }
}
