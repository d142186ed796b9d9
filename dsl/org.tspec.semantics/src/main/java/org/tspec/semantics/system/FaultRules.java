package org.tspec.semantics.system;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.stream.Stream;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Expression;
import org.tspec.model.Fault;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;

/** What a {@code fault} statement amounts to. */
public final class FaultRules {
    private FaultRules() {}

    /** The input that is disturbed, which a connection or an input of the system must drive. */
    public static Endpoint target(Fault fault, SystemDeclaration system) {
        FmuLookup.variable(
                fault.getTarget(), Variable::drivable, "have a fault", "name the input end of a connection:");
        return requireDriven(fault, Wiring.endpoint(fault.getTarget()), system);
    }

    /** Returns the fault's target in a system, if something there drives it. */
    public static Endpoint requireDriven(Fault fault, Endpoint target, SystemDeclaration system) {
        boolean driven = quietly(() -> Stream.concat(
                        Wiring.connections(system).stream().map(Connection::target),
                        Body.all(system, Input.class).flatMap(Wiring::targets).map(Wiring::endpoint))
                .anyMatch(target::equals));
        if (!driven) {
            throw Problem.NOT_DRIVEN.at(
                    fault.getTarget(),
                    "nothing drives '" + target.name() + "', so there is no signal to disturb",
                    "connect it, or make it an input of the system");
        }
        return target;
    }

    /** The number after the kind, a delay in seconds; 0 if there is none. */
    public static double amount(Fault fault, SystemDeclaration system) {
        Expression amount = fault.getAmount();
        if (amount == null) {
            return 0;
        }
        if (fault.getKind().equals("delay")) {
            return SystemLookup.wholeSteps(amount, system).seconds();
        }
        Variable variable = quietly(() -> FmuLookup.variable(fault.getTarget()));
        if (!fault.getKind().equals("stuck") && variable.type() != Variable.Type.REAL) {
            throw Problem.TYPE.at(
                    fault,
                    ModelPackage.Literals.FAULT__KIND,
                    "'" + variable.name() + "' is " + Wiring.phrase(variable) + ", which takes no " + fault.getKind(),
                    "use stuck or delay");
        }
        double value = fault.getKind().equals("gain")
                ? StaticValue.plainNumber(amount, null)
                : FmuLookup.valueFor(variable, amount, Elaborator.forConstantsAt(fault))
                        .value();
        if (fault.getKind().equals("noise") && value < 0) {
            throw Problem.OUT_OF_RANGE.at(amount, "a standard deviation cannot be negative", "give a number from 0");
        }
        return value;
    }

    /** Requires the fault to act on a step of a run. One that never acts would let a test pass without it. */
    public static void requireEffect(Fault fault, SystemDeclaration system, long durationNanos) {
        if (fault.getWindow() == null) {
            return;
        }
        TimeWindow window = StaticValue.window(fault.getWindow());
        FmuInstance instance = resolved(fault.getTarget().getInstance());
        StepSize period = quietly(() -> SystemLookup.period(instance, system));
        if (window.missesGrid(period)) {
            throw Problem.EMPTY_RANGE.at(
                    fault.getWindow(),
                    "this window holds no sample of '" + instance.getName() + "', which steps every " + period.format(),
                    "widen it; as it is, the fault never acts");
        }
        if (fault.getKind().equals("stuck")
                && fault.getAmount() == null
                && window.firstRow(period) == window.lastRow(period)) {
            throw Problem.EMPTY_RANGE.at(
                    fault.getWindow(),
                    "this window holds one sample of '" + instance.getName() + "', which 'stuck' leaves as it is",
                    "widen it to two steps of " + period.format() + "; as it is, the fault never acts");
        }
        if (startsAfter(fault, system, durationNanos)) {
            throw Problem.OUT_OF_RANGE.at(
                    fault.getWindow(),
                    "this window starts after the last step of a run of " + Times.format(durationNanos),
                    "move it, or lengthen the duration; as it is, the fault never acts");
        }
    }

    /** Whether the first sample in its window comes after the last step of a run. */
    public static boolean startsAfter(Fault fault, SystemDeclaration system, long durationNanos) {
        StepSize period = SystemLookup.period(resolved(fault.getTarget().getInstance()), system);
        double start = (double) StaticValue.window(fault.getWindow()).firstRow(period) * period.nanos();
        return SystemLookup.step(system).nearestRow(start)
                >= SystemLookup.step(system).lastRow(durationNanos);
    }
}
