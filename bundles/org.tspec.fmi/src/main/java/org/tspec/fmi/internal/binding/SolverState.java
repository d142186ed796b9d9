package org.tspec.fmi.internal.binding;

import org.tspec.core.trace.Numbers;
import org.tspec.fmi.internal.solver.Integrator;

/**
 * The point that the integration of a model has reached. It locates state events itself, because FMI defines them as a
 * change between "above 0" and "at most 0", which also covers an indicator that rests at 0, and wants the model left just
 * after the change.
 */
final class SolverState {
    private final ModelExchangeCalls model;

    /** A model without states gets one that never changes. */
    final double[] states;

    /** The usual magnitude of each state; above 0. */
    final double[] nominals;

    double time;

    private final double[] indicators;
    private final double[] trialIndicators;

    SolverState(ModelExchangeCalls model) {
        this.model = model;
        states = new double[Math.max(1, model.fmu.structure().states())];
        nominals = new double[states.length];
        indicators = new double[model.fmu.structure().eventIndicators()];
        trialIndicators = new double[indicators.length];
    }

    /** Takes over what an event may have changed. */
    void restart() throws FmuFailure {
        model.readStates(states);
        model.readIndicators(indicators);
        model.readNominals(nominals);
        for (int index = 0; index < nominals.length; index++) {
            nominals[index] = nominals[index] > 0 && Double.isFinite(nominals[index]) ? nominals[index] : 1;
        }
    }

    /**
     * Keeps a solver step up to its end, or up to the first state event that bisection finds in it. Returns whether the
     * integration stops there.
     *
     * @param trial room for the states
     */
    boolean acceptStep(Integrator<?> step, double[] trial) throws FmuFailure {
        double after = step.endTime();
        boolean crossed = hasCrossedAt(step, after, trial);
        if (crossed) {
            double before = time;
            double precision = 4 * Math.ulp(Math.max(Math.abs(before), Math.abs(after)));
            while (after - before > precision) {
                double middle = before + (after - before) / 2;
                if (hasCrossedAt(step, middle, trial)) {
                    after = middle;
                } else {
                    before = middle;
                }
            }
            hasCrossedAt(step, after, trial);
        }
        return accept(after, trial, crossed);
    }

    /** Likewise moves to a time with the states as they are now. A state event on the way is not located. */
    boolean arriveAt(double target) throws FmuFailure {
        return time < target && accept(target, states, hasCrossedAt(target, states));
    }

    private boolean hasCrossedAt(Integrator<?> step, double newTime, double[] trial) throws FmuFailure {
        step.interpolate(newTime, trial);
        return hasCrossedAt(newTime, trial);
    }

    /** Moves the model to a point, and tells whether a state event lies before it. */
    private boolean hasCrossedAt(double newTime, double[] newStates) throws FmuFailure {
        if (!model.moveTo(newTime, newStates)) {
            throw new FmuFailure(model.library.name() + " discarded its states at " + Numbers.exact(newTime) + " s");
        }
        model.readIndicators(trialIndicators);
        for (int index = 0; index < indicators.length; index++) {
            if ((indicators[index] > 0) != (trialIndicators[index] > 0)) {
                return true;
            }
        }
        return false;
    }

    private boolean accept(double newTime, double[] newStates, boolean crossed) throws FmuFailure {
        time = newTime;
        System.arraycopy(newStates, 0, states, 0, states.length);
        return model.completeStep() || crossed;
    }
}
