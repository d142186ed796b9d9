package org.tspec.cosim.internal.worker;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiFunction;
import org.tspec.core.diagnostic.Hints;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.FmuFailure;

/**
 * Steps the instances of an algebraic loop together, so that at each sample their connections hold without a delay. An
 * instance that can return to a saved state repeats its step until they do. Any other steps once, and is then asked how
 * its outputs answer other inputs.
 */
final class LoopStepper {
    private static final int MOST_EVENTS = 100;
    private static final String CURE = "accept a delay of one step by adding: with breakLoops = true";

    private final List<CoupledInstance> instances;
    private final List<LoopMember> members;
    private final FixedPointSolver solver;
    private final boolean repeatsSteps;
    private final boolean hasEvents;
    private int row;

    private boolean awaitsEvents = true;

    /** The instances stand together, in the order in which they step. */
    LoopStepper(List<CoupledInstance> instances) {
        this.instances = instances;
        members = instances.stream().map(LoopMember::new).toList();
        repeatsSteps = members.stream().anyMatch(member -> member.repeats);
        hasEvents = instances.stream().anyMatch(member -> member.unit().fmu().hasEventMode());
        solver = solverFor(instances, CoupledInstance::outputCell, this::pass);
    }

    /** A solver for the outputs that a pass reads before it has computed them. */
    static FixedPointSolver solverFor(
            List<CoupledInstance> instances,
            BiFunction<CoupledInstance, Variable, double[]> cellOf,
            FixedPointSolver.Pass pass) {
        var reals = new LinkedHashSet<double[]>();
        var others = new LinkedHashSet<double[]>();
        for (int index = 0; index < instances.size(); index++) {
            for (CoupledInstance source : instances.subList(index, instances.size())) {
                for (Variable output : instances.get(index).takenFrom(source)) {
                    (output.type() == Variable.Type.REAL ? reals : others).add(cellOf.apply(source, output));
                }
            }
        }
        return new FixedPointSolver(List.copyOf(reals), List.copyOf(others), pass);
    }

    static FmuFailure unsolved(List<CoupledInstance> instances) {
        return new FmuFailure("no solution was found for the algebraic loop through "
                + Hints.list(
                        instances.stream().map(member -> member.unit().name()).toList())
                + "; check its gains and switches, or " + CURE);
    }

    /** Moves on to the next row. */
    void advance(int from) throws FmuFailure {
        row = from;
        for (CoupledInstance member : instances) {
            member.takeInputs(row);
        }
        // The states are integrated with values of the loop that fit the new inputs.
        if (!repeatsSteps) {
            settle();
        }
        for (LoopMember member : members) {
            member.beginStep(row);
        }
        awaitsEvents = hasPendingEvent();
        if (awaitsEvents) {
            solve();
        } else {
            settle();
        }
    }

    /** Solves the loop again if the start, or time events at a row, may have changed its outputs. */
    void afterEvents(int at) throws FmuFailure {
        if (awaitsEvents && hasEvents && !repeatsSteps && !hasPendingEvent()) {
            row = at;
            settle();
        }
    }

    private boolean hasPendingEvent() {
        return instances.stream().anyMatch(CoupledInstance::hasPendingEvent);
    }

    /** The inputs of the solution are an event, which may switch the equations that gave it. */
    private void settle() throws FmuFailure {
        solve();
        for (int events = 0; hasEvents && (events == 0 || solver.hasMoved()); events++) {
            if (events == MOST_EVENTS) {
                throw unsolved(instances);
            }
            for (LoopMember member : members) {
                member.commit();
            }
            solve();
        }
    }

    private void solve() throws FmuFailure {
        if (!solver.solve()) {
            requireAnswers();
            throw unsolved(instances);
        }
    }

    private void pass() throws FmuFailure {
        for (LoopMember member : members) {
            member.answer(row);
        }
    }

    /** An FMU that computes its outputs only in its steps would give the loop a delay, and nobody would know. */
    void requireAnswers() throws FmuFailure {
        for (LoopMember member : members) {
            if (member.seemsNotToAnswer()) {
                throw new FmuFailure(
                        "the algebraic loop through " + member.instance.unit().name()
                                + " cannot be solved: it changes its outputs only in a step, and cannot repeat one;"
                                + " export it for model exchange or with saved states, or " + CURE);
            }
        }
    }
}
