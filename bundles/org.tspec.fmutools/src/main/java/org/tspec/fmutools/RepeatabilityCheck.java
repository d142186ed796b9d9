package org.tspec.fmutools;

import static org.tspec.fmutools.InputPerturbation.stimulus;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmutools.RepeatabilityResult.Health;

/** Tries an FMU: does it run, and does it give the same outputs again after other runs? */
final class RepeatabilityCheck {
    private static final int MOST_STEPS = 1000;
    private static final int MOST_SAMPLES = 2_000_000;
    private static final int MOST_CHANGED_PARAMETERS = 100;

    /** A model that seeds its random numbers from a clock of whole seconds repeats within one. */
    private static final Duration LEAST_PAUSE = Duration.ofMillis(1050);

    private RepeatabilityCheck() {}

    static RepeatabilityResult run(FmuArchive fmu, long timeoutNanos, WorkerPool workers) {
        var variables = new VariableLookup(fmu.contents());
        var system = new SingleFmuSystem(
                fmu, DefaultExperiment.startNanos(fmu), variables.drivable(), variables.observable(), timeoutNanos);
        int signals = system.inputs().size() + system.outputs().size();
        Grid grid = DefaultExperiment.trial(fmu, Math.clamp(MOST_SAMPLES / (signals + 1), 1, MOST_STEPS));
        Simulator simulator = system.on(workers, grid.step(), List.of());
        Outcome atRest = SingleFmuSystem.simulate(simulator, stimulus(system.inputs(), InputPerturbation::none, grid));
        String remark = "";
        if (atRest instanceof Outcome.Aborted aborted
                && aborted.cause() == Outcome.Cause.ENDED_BY_MODEL
                && aborted.rows() > 1) {
            grid = new Grid(grid.step(), aborted.rows());
            Outcome.Moment end = aborted.end();
            remark = end == null
                    ? ", where the model ends the run"
                    : " (the model ends the run at " + Times.format(end.nanos()) + ")";
            atRest = SingleFmuSystem.simulate(simulator, stimulus(system.inputs(), InputPerturbation::none, grid));
        }
        if (atRest instanceof Outcome.Aborted aborted) {
            return new RepeatabilityResult(
                    Health.FAILS,
                    system.failureMessage(aborted),
                    "'tspec simulate --log-fmi-calls' shows the calls that lead there, and takes other start values,"
                            + " inputs and steps");
        }
        CompletableFuture<Boolean> pause =
                new CompletableFuture<Boolean>().completeOnTimeout(true, LEAST_PAUSE.toMillis(), TimeUnit.MILLISECONDS);

        Stimulus rest = stimulus(system.inputs(), InputPerturbation::none, grid);
        Stimulus moved = stimulus(system.inputs(), InputPerturbation::of, grid);
        List<Outcome> second = simulator.simulate(List.of(moved, rest));
        List<StartValue> changed = otherParameters(variables);
        if (!changed.isEmpty()) {
            // Whether the FMU accepts them does not matter, only what they leave behind.
            var _ = SingleFmuSystem.simulate(system.on(workers, grid.step(), changed), moved);
        }
        pause.join();
        List<Outcome> third = system.on(workers, grid.step(), List.of()).simulate(List.of(rest, moved));

        Outcome first = atRest;
        Optional<String> difference = difference(first, second.getLast())
                .or(() -> difference(first, third.getFirst()))
                .or(() -> difference(second.getFirst(), third.getLast()));
        if (difference.isPresent()) {
            return new RepeatabilityResult(
                    Health.DOES_NOT_REPEAT,
                    "on the same inputs, " + difference.get(),
                    "give the model's random sources a fixed seed, and keep it from reading the clock, uninitialised"
                            + " memory or files that it writes; until then, the findings of a search may be noise");
        }
        return new RepeatabilityResult(
                Health.REPEATS,
                "from 0 s to " + Times.format(grid.nanosAt(grid.rows() - 1)) + remark + ", in steps of "
                        + grid.step().format() + ", as "
                        + fmu.interfaceType().phrase()
                        + (fmu.needsCompiling() ? ", compiled from its sources" : "") + undefinedOutputs(first)
                        + simulator.caveat().map(caveat -> "\n" + caveat).orElse(""),
                "");
    }

    /** A test fails on NaN or an infinity in any output that its system declares, so the user should know beforehand. */
    private static String undefinedOutputs(Outcome outcome) {
        List<String> names = outcome instanceof Outcome.Completed(Trace outputs)
                ? outputs.names().stream()
                        .filter(name -> !Arrays.stream(outputs.column(name)).allMatch(Double::isFinite))
                        .toList()
                : List.of();
        return names.isEmpty()
                ? ""
                : "\nwith the inputs at their start values, these become NaN or infinite: " + Hints.list(names);
    }

    private static List<StartValue> otherParameters(VariableLookup variables) {
        return variables
                .parameters()
                .filter(parameter -> parameter.type() == Variable.Type.REAL && Double.isFinite(parameter.start()))
                .limit(MOST_CHANGED_PARAMETERS)
                .map(InputPerturbation::of)
                .<StartValue>map(step -> new StartValue.Numeric(step.input(), step.from() + step.by()))
                .toList();
    }

    private static Optional<String> difference(Outcome first, Outcome second) {
        if (first instanceof Outcome.Completed(Trace one) && second instanceof Outcome.Completed(Trace other)) {
            for (String name : one.names()) {
                int row = Arrays.mismatch(one.column(name), other.column(name));
                if (row >= 0) {
                    return Optional.of("'" + name + "' was " + Numbers.exact(one.column(name)[row]) + " and then "
                            + Numbers.exact(other.column(name)[row]) + " at "
                            + Times.format(one.grid().nanosAt(row)));
                }
            }
        }
        return (first instanceof Outcome.Aborted) == (second instanceof Outcome.Aborted)
                ? Optional.empty()
                : Optional.of("one run was completed and another was not: "
                        + ((Outcome.Aborted) (first instanceof Outcome.Aborted ? first : second)).message());
    }
}
