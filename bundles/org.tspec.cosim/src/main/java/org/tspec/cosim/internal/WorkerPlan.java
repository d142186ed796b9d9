package org.tspec.cosim.internal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.StartValue;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Transformation;

/**
 * What a worker needs to simulate a system, sent to it once.
 *
 * @param units in the order in which they step
 * @param inputs the names of the input columns, in the order in which they are sent
 * @param outputs likewise for the columns that come back
 * @param startNanos what the units' clock shows at row 0
 * @param jacobi whether all units take their inputs before the first one steps
 */
public record WorkerPlan(
        List<Unit> units, List<String> inputs, List<String> outputs, long startNanos, long timeoutNanos, boolean jacobi)
        implements Serializable {
    /** Whether it records a string or a binary. Their texts then follow the output columns. */
    public boolean recordsTexts() {
        return units.stream()
                .flatMap(unit -> unit.outputs().stream())
                .anyMatch(output -> output.variable().type() == Variable.Type.STRING);
    }

    /** This plan with further start values, each in the place of its unit's own for the same variable. */
    public WorkerPlan with(List<Setting> settings) {
        if (settings.isEmpty()) {
            return this;
        }
        var changed = new ArrayList<>(units);
        changed.replaceAll(unit -> settings.stream()
                .filter(setting -> setting.unit().equals(unit.name()))
                .map(Setting::value)
                .reduce(unit, Unit::with, (_, last) -> last));
        return new WorkerPlan(changed, inputs, outputs, startNanos, timeoutNanos, jacobi);
    }

    /** This plan with some connections changed, each by the {@code unit.variable} that it feeds. */
    public WorkerPlan rewired(Map<String, Rewiring> rewirings) {
        return rewirings.isEmpty()
                ? this
                : new WorkerPlan(
                        units.stream().map(unit -> unit.rewired(rewirings)).toList(),
                        inputs,
                        outputs,
                        startNanos,
                        timeoutNanos,
                        jacobi);
    }

    /** A start value for the unit of a name, in one simulation. */
    public record Setting(String unit, StartValue value) implements Serializable {}

    /**
     * One instance, unpacked.
     *
     * @param stride how many rows one of its steps covers
     * @param loopSize how many units, from this one on, are solved together as an algebraic loop; 0 unless it is their first
     * @param connected its outputs that feed a connection
     */
    public record Unit(
            String name,
            UnpackedFmu fmu,
            List<StartValue> startValues,
            int stride,
            int loopSize,
            List<Feed> inputs,
            List<OutputColumn> outputs,
            List<Variable> connected)
            implements Serializable {
        Unit on(UnpackedFmu other) {
            return new Unit(name, other, startValues, stride, loopSize, inputs, outputs, connected);
        }

        private Unit with(StartValue value) {
            List<StartValue> values = Stream.concat(
                            startValues.stream().filter(own -> !own.variable().equals(value.variable())),
                            Stream.of(value))
                    .toList();
            return new Unit(name, fmu, values, stride, loopSize, inputs, outputs, connected);
        }

        private Unit rewired(Map<String, Rewiring> rewirings) {
            List<Feed> feeds = inputs.stream()
                    .map(feed -> feed.rewired(
                            rewirings.get(name + "." + feed.variable().name())))
                    .toList();
            return new Unit(name, fmu, startValues, stride, loopSize, feeds, outputs, connected);
        }
    }

    /** A variable and the index of its column. */
    public record OutputColumn(Variable variable, int column, Transformation transformation) implements Serializable {}

    /** An input of a unit, with where its values come from and the faults on their way, in order. */
    public record Feed(Variable variable, Source source, List<ScheduledFault> faults) implements Serializable {
        private Feed rewired(@Nullable Rewiring change) {
            if (change == null || !(source instanceof ConnectedOutput connected)) {
                return this;
            }
            var changed = new ArrayList<>(change.plain() ? List.of() : faults);
            // Delays come first among the faults.
            if (change.delayRows() > 0) {
                changed.addFirst(
                        new ScheduledFault(InjectedFault.Kind.DELAY, change.delayRows(), 0, Long.MAX_VALUE, 0));
            } else {
                changed.replaceAll(fault -> fault.kind() == InjectedFault.Kind.DELAY
                        ? new ScheduledFault(
                                fault.kind(),
                                Math.max(0, fault.amount() + change.delayRows()),
                                fault.firstRow(),
                                fault.lastRow(),
                                0)
                        : fault);
            }
            LinearTransformation own = change.plain()
                    ? connected
                            .variable()
                            .declaredUnit()
                            .conversionTo(variable.declaredUnit())
                            .orElse(LinearTransformation.IDENTITY)
                    : connected.transformation().linear();
            double gain = own.gain() * change.gain();
            double offset = own.offset() + (change.offsetRow() == 0 ? change.offset() : 0);
            if (change.offsetRow() > 0) {
                changed.add(new ScheduledFault(
                        InjectedFault.Kind.OFFSET, change.offset(), change.offsetRow(), Long.MAX_VALUE, 0));
            }
            return new Feed(
                    variable,
                    new ConnectedOutput(
                            connected.unit(),
                            connected.variable(),
                            new Transformation(
                                    new LinearTransformation(gain, offset),
                                    connected.transformation().mapping()),
                            connected.prompt()),
                    changed);
        }
    }

    /** Where an input gets its values. */
    public sealed interface Source extends Serializable {
        /** What happens to them before any fault. */
        Transformation transformation();
    }

    /** An input column of the system. */
    public record Column(int index, Transformation transformation) implements Source {}

    /**
     * An output of the unit at an index.
     *
     * @param prompt whether a value is passed on as soon as it is computed, and not only once its time has come
     */
    public record ConnectedOutput(int unit, Variable variable, Transformation transformation, boolean prompt)
            implements Source {}

    /** An {@link InjectedFault} from one row to another, inclusive. A delay's amount is in rows. */
    public record ScheduledFault(InjectedFault.Kind kind, double amount, long firstRow, long lastRow, long seed)
            implements Serializable {}
}
