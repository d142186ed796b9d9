package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.Wiring;

/**
 * When an FMU takes the value of an input: at the start of each of its steps.
 *
 * @param run the samples of the whole system
 * @param isFollowed whether a solver also follows the input between its samples
 */
public record InputSampling(String instance, StepSize period, Grid run, boolean isFollowed) {
    /** Of the FMUs that the input feeds, that with the longest step. */
    public static InputSampling of(SystemJob job, Input input) {
        Grid run = gridOf(job);
        return Wiring.targets(resolved(input))
                .map(target -> resolved(target.getInstance()))
                .map(instance -> new InputSampling(
                        instance.getName(),
                        quietly(() -> SystemLookup.period(instance, job.getSystem())),
                        run,
                        isFollowed(job, input)))
                .max(Comparator.comparing(InputSampling::period))
                .orElseThrow();
    }

    /** Under a delay or a stuck value, an input is held. */
    private static boolean isFollowed(SystemJob job, Input input) {
        List<Endpoint> held = Stream.concat(Body.all(job.getSystem(), Fault.class), Body.all(job, Fault.class))
                .filter(fault ->
                        fault.getKind().equals("delay") || fault.getKind().equals("stuck"))
                .map(fault -> Wiring.endpointOf(fault.getTarget()))
                .toList();
        return quietly(() -> Wiring.targets(input)
                .allMatch(target -> !held.contains(Wiring.endpointOf(target))
                        && FmuLookup.archive(target.getInstance()).interfaceType() == InterfaceType.MODEL_EXCHANGE
                        && SystemLookup.period(target.getInstance(), job.getSystem())
                                .equals(SystemLookup.stepOf(job))));
    }

    /** For a drive that has values at the samples alone. */
    InputSampling held() {
        return new InputSampling(instance, period, run, false);
    }

    /** Of a run that is neither too short nor too long; another check reports those. */
    static Grid gridOf(SystemJob job) {
        StepSize step = SystemLookup.stepOf(job);
        long duration = StaticValue.durationOf(job);
        if (step.lastRow(duration) < 1 || step.lastRow(duration) > Trace.MOST_SAMPLES) {
            throw SpecException.elsewhere();
        }
        return Grid.covering(duration, step);
    }

    long endNanos() {
        return run.nanosAt(run.rows() - 1);
    }

    /** The start of the last step. */
    public long lastNanos() {
        return period.nanosAt(period.lastRow(run.nanosAt(run.rows() - 2)));
    }

    /** The first sample at or after a time, whether or not the run lasts that long. */
    long nextNanos(long nanos) {
        return period.nanosAt(period.firstRow(Math.max(0, nanos)));
    }

    /** The starts of its steps, and the end of the last. */
    Grid grid() {
        return new Grid(period, (int) period.firstRow(endNanos()) + 1);
    }

    /** For a part of a drive that the samples miss. */
    SpecException lost(EObject place, String what, String hint) {
        String how = isFollowed
                ? ": the solver of '" + instance + "' stops only at jumps, at corners and every "
                : ": '" + instance + "' takes its inputs every ";
        return Problem.LOST_STIMULUS.at(place, what + how + period.format(), hint);
    }
}
