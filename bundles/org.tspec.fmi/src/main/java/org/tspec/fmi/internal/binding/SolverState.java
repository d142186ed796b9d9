package org.tspec.fmi.internal.binding;

import java.util.function.DoubleFunction;
import org.tspec.core.trace.Numbers;

/**
 * The point that the integration of a model has reached. It locates state events itself, because FMI defines them as a
 * change between "above 0" and "at most 0", which also covers an indicator that rests at 0, and wants the model left just
 * after the change.
 */
final class SolverState {
    /**
     * The first solver step, as a share of the first interval. An estimate would need a trial point that may lie
     * anywhere, also past the stop time.
     */
    static final double FIRST_SHARE = 1e-4;

    final ModelExchangeCalls model;
    final String name;

    /** A model without states gets one that never changes. */
    final double[] states;

    /** The usual magnitude of each state; above 0. */
    final double[] nominals;

    double time;

    /** The solver steps in this communication step. */
    int steps;

    private final double[] indicators;
    private final double[] trialIndicators;

    SolverState(ModelExchangeCalls model) {
        this.model = model;
        name = model.library.name();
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

    FmuFailure noDerivatives() {
        return new FmuFailure(name + " has no finite derivatives after " + Numbers.exact(time)
                + " s; check its parameters and inputs");
    }

    /**
     * Keeps a solver step up to its end, or up to the first state event that bisection finds in it. Returns whether the
     * integration stops there.
     *
     * @param course the states at a time of the step
     */
    boolean acceptStep(double end, DoubleFunction<double[]> course) throws FmuFailure {
        steps++;
        double after = end;
        double[] reached = course.apply(after);
        boolean crossed = hasCrossedAt(after, reached);
        if (crossed) {
            double before = time;
            double precision = 4 * Math.ulp(Math.max(Math.abs(before), Math.abs(after)));
            while (after - before > precision) {
                double middle = before + (after - before) / 2;
                if (hasCrossedAt(middle, course.apply(middle))) {
                    after = middle;
                } else {
                    before = middle;
                }
            }
            reached = course.apply(after);
            hasCrossedAt(after, reached);
        }
        return accept(after, reached, crossed);
    }

    /** Moves to a time with the states as they are now. A state event on the way is not located. */
    IntegrationMethod.Stop arriveAt(double target) throws FmuFailure {
        return time < target && accept(target, states, hasCrossedAt(target, states))
                ? IntegrationMethod.Stop.AT_EVENT
                : IntegrationMethod.Stop.AT_TARGET;
    }

    /** Moves the model to a point, and tells whether a state event lies before it. */
    private boolean hasCrossedAt(double newTime, double[] newStates) throws FmuFailure {
        if (!model.moveTo(newTime, newStates)) {
            throw new FmuFailure(name + " discarded its states at " + Numbers.exact(newTime) + " s");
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
