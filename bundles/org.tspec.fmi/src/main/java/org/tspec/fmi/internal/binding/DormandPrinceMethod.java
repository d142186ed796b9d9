package org.tspec.fmi.internal.binding;

import java.util.Arrays;
import org.apache.commons.math3.exception.NumberIsTooSmallException;
import org.apache.commons.math3.ode.FirstOrderDifferentialEquations;
import org.apache.commons.math3.ode.nonstiff.DormandPrince54Integrator;
import org.apache.commons.math3.ode.sampling.StepHandler;
import org.apache.commons.math3.ode.sampling.StepInterpolator;
import org.jspecify.annotations.Nullable;

/**
 * Integrates a model from event to event with the explicit Dormand-Prince 5(4) method, until it proves stiff. That is
 * tested as in Hairer and Wanner's DOPRI5: the last two stages of a step share their time, and so show the fastest mode.
 */
final class DormandPrinceMethod implements IntegrationMethod, FirstOrderDifferentialEquations, StepHandler {
    private static final int MOST_STEPS = 20_000;

    /** The method is stable up to a step of 3.3 times the shortest time constant. Accuracy keeps it well below that. */
    private static final double STIFF_STEP = 2;

    /** By so many, and by one for each state, the steps that stability has limited must outnumber the others. */
    private static final int STIFF_STEPS = 15;

    private final DormandPrince54Integrator integrator = new DormandPrince54Integrator(0, 1, 1, 1);
    private final SolverState state;
    private final double[] relative;
    private final double[] absolute;
    private final double[] lastStates;
    private final double[] lastDerivatives;

    /** The size to try first; negative before the first step. */
    private double nextSize = -1;

    /** The end of the interval that is being integrated. Rounding may put the integrator's last point just past it. */
    private double limit;

    /** The rate of the fastest mode in 1/s, from the latest two evaluations. */
    private double fastestRate;

    private int stiffSteps;

    /** Leaves the integrator, whose callbacks can neither stop it nor throw a checked exception. */
    private static final class Interruption extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final @Nullable Stop stop;

        /** With neither a stop nor a cause, the model has rejected a trial point. */
        Interruption(@Nullable Stop stop, @Nullable FmuFailure cause) {
            super(null, cause, false, false);
            this.stop = stop;
        }
    }

    DormandPrinceMethod(SolverState state) {
        this.state = state;
        relative = new double[state.states.length];
        absolute = new double[relative.length];
        lastStates = new double[relative.length];
        lastDerivatives = new double[relative.length];
        Arrays.fill(relative, state.model.fmu.relativeTolerance());
        integrator.addStepHandler(this);
    }

    @Override
    public void restart() {
        Arrays.setAll(absolute, index -> relative[index] * state.nominals[index]);
    }

    @Override
    public Stop advanceTo(double target) throws FmuFailure {
        double smallest = Stepper.resolution(Math.max(Math.abs(state.time), Math.abs(target)));
        limit = target;
        while (target - state.time > smallest) {
            double rest = target - state.time;
            nextSize = nextSize < 0 ? SolverState.FIRST_SHARE * rest : nextSize;
            integrator.setStepSizeControl(smallest, rest, absolute, relative);
            integrator.setInitialStepSize(Math.clamp(nextSize, smallest, rest));
            try {
                integrator.integrate(this, state.time, state.states.clone(), target, new double[absolute.length]);
            } catch (Interruption interruption) {
                if (interruption.getCause() instanceof FmuFailure failure) {
                    throw failure;
                }
                if (interruption.stop != null) {
                    return interruption.stop;
                }
                nextSize = Math.min(nextSize, target - state.time) / 4;
                if (nextSize < smallest || ++state.steps > MOST_STEPS) {
                    return Stop.STIFF;
                }
            } catch (NumberIsTooSmallException _) {
                return Stop.STIFF;
            }
        }
        return state.arriveAt(target);
    }

    @Override
    public int getDimension() {
        return absolute.length;
    }

    @Override
    public void computeDerivatives(double trialTime, double[] trialStates, double[] derivatives) {
        try {
            if (!state.model.derivatives(Math.min(trialTime, limit), trialStates, derivatives)) {
                throw new Interruption(null, null);
            }
        } catch (FmuFailure failure) {
            throw new Interruption(null, failure);
        }
        double response = 0;
        double distance = 0;
        for (int index = 0; index < derivatives.length; index++) {
            double scale = state.nominals[index] + Math.abs(trialStates[index]);
            double change = (derivatives[index] - lastDerivatives[index]) / scale;
            double move = (trialStates[index] - lastStates[index]) / scale;
            response += change * change;
            distance += move * move;
            lastDerivatives[index] = derivatives[index];
            lastStates[index] = trialStates[index];
        }
        fastestRate = distance > 0 ? Math.sqrt(response / distance) : 0;
    }

    @Override
    public void init(double startTime, double[] startStates, double target) {}

    @Override
    public void handleStep(StepInterpolator step, boolean isLast) {
        double end = Math.min(step.getCurrentTime(), limit);
        double size = end - step.getPreviousTime();
        // The last step is cut short, and says little about the size that the model allows.
        nextSize = Math.max(isLast ? nextSize : 0, 2 * size);
        stiffSteps = isLast ? stiffSteps : Math.max(0, stiffSteps + (size * fastestRate > STIFF_STEP ? 1 : -1));
        try {
            if (state.acceptStep(end, time -> {
                step.setInterpolatedTime(time);
                return step.getInterpolatedState();
            })) {
                throw new Interruption(Stop.AT_EVENT, null);
            }
        } catch (FmuFailure failure) {
            throw new Interruption(null, failure);
        }
        if (!isLast && (stiffSteps > STIFF_STEPS + absolute.length || state.steps > MOST_STEPS)) {
            throw new Interruption(Stop.STIFF, null);
        }
    }
}
