package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.tspec.audit.AuditPlan;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.SampleMath;

/**
 * What the checks of one input share.
 *
 * @param input the one that they move
 * @param observations is added to by every check, as is {@code doubts}
 * @param doubts reasons why the audit cannot pass, although it has found nothing
 */
record AuditContext(
        AuditPlan plan,
        ExperimentRunner runner,
        MessageFormatter words,
        VariedInput input,
        TimeScale scale,
        List<Observation> observations,
        Set<String> doubts) {
    List<VariedInput> references() {
        return words.inputs().stream().filter(other -> other.output() != null).toList();
    }

    List<VariedInput> disturbances() {
        return words.inputs().stream().filter(other -> other.output() == null).toList();
    }

    /** The output that tracks the input. */
    String output() {
        return input.tracker();
    }

    double span() {
        return input.span();
    }

    /** The real outputs that track nothing. */
    List<String> freeOutputs() {
        return plan.signals().outputs().stream()
                .map(Ports.Out::name)
                .filter(name -> !plan.wholeOutputs().contains(name))
                .filter(name -> references().stream().noneMatch(reference -> name.equals(reference.output())))
                .toList();
    }

    /** Whether one of the {@link #freeOutputs} is cut off in a run, from a row on. */
    boolean showsActuatorAtLimit(Response run, int from) {
        return freeOutputs().stream().anyMatch(output -> isCutOff(run, output, from));
    }

    /** Whether an output moves, and stays for a while at the least or the greatest value that any run has shown. */
    boolean isCutOff(Response run, String output, int from) {
        double[] values = run.output(output, from);
        Interval extremes = runner.extremes(output);
        return SampleMath.spread(values) > 0
                && DoubleStream.of(extremes.low(), extremes.high())
                        .anyMatch(end -> Arrays.stream(values)
                                        .filter(value -> value == end)
                                        .count()
                                > 3);
    }

    /** Brings the input gently to a level and the others to their operating point, and holds them beyond the lead. */
    Schedule approach(double level) {
        return approach(Map.of(input.name(), level));
    }

    Schedule approach(Map<String, Double> levels) {
        Schedule schedule = Schedule.constant(
                scale.lead() + scale.hold(),
                words.inputs().stream().collect(Collectors.toMap(VariedInput::name, VariedInput::initial)));
        for (VariedInput moved : words.inputs()) {
            double level = levels.getOrDefault(moved.name(), moved.operating());
            schedule = schedule.ramp(moved.name(), scale.startup(), scale.startup() + scale.ramp(), level);
        }
        return schedule;
    }

    /** Has the input at a level and the others at their operating point from time 0, which saves the lead. */
    Schedule startAt(double level, int rows) {
        return startAt(words.inputs(), input, level, rows);
    }

    static Schedule startAt(List<VariedInput> inputs, VariedInput moved, double level, int rows) {
        return Schedule.constant(
                rows,
                inputs.stream()
                        .collect(Collectors.toMap(
                                VariedInput::name, one -> one.equals(moved) ? level : one.operating())));
    }

    /** An output from a row on, without most of its noise. */
    double[] smoothed(Response run, String output, int from) {
        return SampleMath.smoothed(run.output(output, from), scale.smoothing());
    }

    void report(Symptom symptom, String output, double size, String sentence, Evidence evidence) {
        observations.add(new Observation(symptom, output, Math.abs(size), sentence, evidence, Observation.Trait.NONE));
    }
}
