package org.tspec.fmutools;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.Variable;
import org.tspec.fmutools.ProbeResults.Observed;

/** Makes the trial runs behind a first spec. */
final class FmuProber {
    /** Bounds around a larger value would overflow. */
    private static final double LARGEST = 1e300;

    /** Writes a spec, and returns its file. */
    interface SpecWriter {
        Path write(ProbeResults probes) throws InputException, IOException;
    }

    private final StarterSystem system;
    private final long timeoutNanos;
    private final Simulator simulator;
    private final List<String> remarks = new ArrayList<>();
    private Grid grid;
    private boolean cutShort;

    FmuProber(StarterSystem system, List<StartValue> startValues, long timeoutNanos, WorkerPool workers) {
        this.system = system;
        this.timeoutNanos = timeoutNanos;
        remarks.addAll(system.remarks());
        grid = system.grid();
        simulator = system.on(workers, startValues, timeoutNanos);
    }

    /**
     * Makes the trial runs, and has a spec written from them.
     *
     * @param showsFailure whether the spec is to show that the FMU fails at its start values, as an audit does. Otherwise it must
     *     pass, so a failing FMU gets none
     */
    StarterResult writeSpec(boolean showsFailure, SpecWriter writer) throws InputException, IOException {
        return switch (atRest()) {
            case Outcome.Completed(Trace rest) -> new StarterResult.Written(writer.write(probe(rest, showsFailure)));
            case Outcome.Aborted aborted
            when showsFailure && aborted.cause() != Outcome.Cause.NOT_LOADED ->
                new StarterResult.Written(writer.write(untried()));
            case Outcome.Aborted aborted ->
                new StarterResult.Failed(SingleFmuSystem.failureMessage(aborted, timeoutNanos));
        };
    }

    /** All inputs and outputs, of which the trial runs could tell nothing. */
    private ProbeResults untried() {
        remarks.add("A trial run at the start values fails, so it is not known which output tracks which input.");
        return new ProbeResults(
                grid,
                system.inputs().stream().map(InputPerturbation::none).toList(),
                system.outputs().stream()
                        .map(output -> new Observed(output, new Interval(0, 0), 0, true))
                        .toList(),
                List.of(),
                remarks);
    }

    /** Runs with every input at its start value, for as long as the FMU gets. */
    private Outcome atRest() {
        Outcome outcome = run(InputPerturbation::none);
        if (outcome instanceof Outcome.Aborted aborted && aborted.rows() > 1) {
            grid = new Grid(grid.step(), aborted.rows());
            cutShort = true;
            remarks.add((aborted.cause() == Outcome.Cause.ENDED_BY_MODEL
                            ? "The durations end in time, as a test fails if the model stops early: "
                            : "A longer run does not get through: ")
                    + aborted.message().lines().findFirst().orElseThrow());
            return run(InputPerturbation::none);
        }
        return outcome;
    }

    /** Goes on from the outputs that {@link #atRest()} gave. */
    private ProbeResults probe(Trace rest, boolean showsFailure) {
        List<Variable> outputs = system.outputs().stream()
                .filter(output -> isFinite(rest.column(output.name())))
                .toList();
        // A loop may need longer than the FMU's own experiment to come to rest far from where it starts.
        List<TrackingTrial.Tracking> trackings = new TrackingTrial(
                        system.inputs(), simulator, cutShort ? grid : new Grid(grid.step(), 2 * grid.rows()))
                .find(outputs);
        // Beside a loop that works, an output may be undefined by design, as an efficiency is at rest.
        if (showsFailure
                && trackings.isEmpty()
                && rest.names().stream().anyMatch(name -> !Double.isFinite(SampleMath.peak(rest.column(name))))) {
            return untried();
        }
        List<String> undefined = system.outputs().stream()
                .filter(output -> !outputs.contains(output))
                .map(Variable::name)
                .toList();
        if (!undefined.isEmpty()) {
            remarks.add("Left out, as they were NaN or infinite in a trial run: " + Hints.list(undefined));
        }
        Optional<Trace> moved = usable(run(InputPerturbation::of), outputs);
        if (moved.isEmpty()) {
            remarks.add("The inputs keep their start values, as a trial run with a step in each failed.");
        }
        Function<Variable, InputPerturbation> drive =
                moved.isPresent() ? InputPerturbation::of : InputPerturbation::none;
        Trace trial = moved.orElse(rest);
        Trace again = usable(run(drive), outputs).orElse(trial);
        List<Observed> observed = outputs.stream()
                .map(output -> observe(
                        output, trial.column(output.name()), again.column(output.name()), rest.column(output.name())))
                .toList();
        if (observed.stream().anyMatch(signal -> signal.scatter() > 0)) {
            remarks.add("Two trial runs on the same inputs differed; 'tspec inspect' says where.");
        }
        List<InputPerturbation> steps = system.inputs().stream().map(drive).toList();
        return new ProbeResults(grid, steps, observed, trackings, remarks);
    }

    private static Observed observe(Variable output, double[] first, double[] second, double[] rest) {
        double scatter = IntStream.range(0, first.length)
                .mapToDouble(row -> Math.abs(first[row] - second[row]))
                .max()
                .orElseThrow();
        DoubleSummaryStatistics values = Arrays.stream(first).summaryStatistics();
        DoubleSummaryStatistics end =
                Arrays.stream(rest, rest.length / 2, rest.length).summaryStatistics();
        boolean rests = end.getMax() - end.getMin() <= 0.01 * (values.getMax() - values.getMin());
        return new Observed(output, new Interval(values.getMin(), values.getMax()), scatter, rests);
    }

    private Outcome run(Function<Variable, InputPerturbation> drive) {
        return SingleFmuSystem.simulate(simulator, InputPerturbation.stimulus(system.inputs(), drive, grid));
    }

    private static Optional<Trace> usable(Outcome outcome, List<Variable> outputs) {
        return outcome instanceof Outcome.Completed(Trace trace)
                        && outputs.stream().allMatch(output -> isFinite(trace.column(output.name())))
                ? Optional.of(trace)
                : Optional.empty();
    }

    private static boolean isFinite(double[] values) {
        return Arrays.stream(values).allMatch(value -> Math.abs(value) < LARGEST);
    }
}
