package org.tspec.fmi.internal.binding;

import java.util.Arrays;
import org.apache.commons.math3.exception.NumberIsTooSmallException;
import org.apache.commons.math3.ode.FirstOrderDifferentialEquations;
import org.apache.commons.math3.ode.nonstiff.DormandPrince54Integrator;
import org.apache.commons.math3.ode.sampling.StepHandler;
import org.apache.commons.math3.ode.sampling.StepInterpolator;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.UnpackedFmu;

/**
 * Integrates a model from event to event with the Dormand-Prince 5(4) method.
 *
 * <p>State events are located here and not by the integrator, because FMI defines them as a change between "above 0" and
 * "at most 0", which also covers an indicator that rests at 0, and wants the model left just after the change.
 */
final class Solver implements FirstOrderDifferentialEquations, StepHandler {
    private static final double LOOSEST_TOLERANCE = 1e-6;
    private static final int MOST_STEPS = 100_000;

    /** The integrator refuses intervals of up to 1,000 units in the last place. */
    private static final int RESOLUTION_ULPS = 2048;

    private final Equations model;
    private final String name;
    private final double tolerance;
    private final DormandPrince54Integrator integrator = new DormandPrince54Integrator(0, 1, 1, 1);

    /** The last accepted point. A model without states gets one that never changes. */
    private final double[] states;

    private final double[] relative;
    private final double[] absolute;
    private final double[] indicators;
    private final double[] trialIndicators;
    private double time;

    /** The size to try first; negative leaves it to the integrator. */
    private double nextSize = -1;

    private int stepsLeft;

    /** Leaves the integrator, whose callbacks can neither stop it nor throw a checked exception. */
    private static final class Interruption extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final boolean isEvent;

        /** Without a cause, and unless it is an event, the model has rejected a trial point. */
        Interruption(boolean isEvent, @Nullable FmuFailure cause) {
            super(null, cause, false, false);
            this.isEvent = isEvent;
        }
    }

    Solver(Equations model, String name, UnpackedFmu fmu) {
        this.model = model;
        this.name = name;
        tolerance = tolerance(fmu);
        states = new double[Math.max(1, fmu.states())];
        relative = new double[states.length];
        absolute = new double[states.length];
        indicators = new double[fmu.eventIndicators()];
        trialIndicators = new double[indicators.length];
        Arrays.fill(relative, tolerance);
        integrator.addStepHandler(this);
    }

    static double tolerance(UnpackedFmu fmu) {
        return fmu.tolerance() > 0 ? Math.min(fmu.tolerance(), LOOSEST_TOLERANCE) : LOOSEST_TOLERANCE;
    }

    /** Times that are closer than this to {@code time} count as the same. */
    static double resolution(double time) {
        return RESOLUTION_ULPS * Math.ulp(time);
    }

    double time() {
        return time;
    }

    void startAt(double startTime) {
        time = startTime;
    }

    /** Takes over what an event may have changed. */
    void restart() throws FmuFailure {
        model.readStates(states);
        model.readNominals(absolute);
        for (int index = 0; index < absolute.length; index++) {
            absolute[index] =
                    tolerance * (absolute[index] > 0 && Double.isFinite(absolute[index]) ? absolute[index] : 1);
        }
        model.readIndicators(indicators);
    }

    /** Renews the number of steps that may be taken before the model counts as too stiff. */
    void beginCommunicationStep() {
        stepsLeft = MOST_STEPS;
    }

    /** Advances to {@code target}, or to an earlier state or step event. Returns whether there is one, or the run ends. */
    boolean advanceTo(double target) throws FmuFailure {
        double smallest = resolution(Math.max(Math.abs(time), Math.abs(target)));
        while (target - time > smallest) {
            integrator.setStepSizeControl(smallest, target - time, absolute, relative);
            integrator.setInitialStepSize(nextSize < 0 ? -1 : Math.clamp(nextSize, smallest, target - time));
            try {
                integrator.integrate(this, time, states.clone(), target, new double[states.length]);
            } catch (Interruption interruption) {
                if (interruption.getCause() instanceof FmuFailure failure) {
                    throw failure;
                }
                if (interruption.isEvent) {
                    return true;
                }
                nextSize = Math.min(nextSize < 0 ? 1 : nextSize, target - time) / 4;
                if (nextSize < smallest || --stepsLeft < 0) {
                    throw new FmuFailure(name + " has no finite derivatives after " + Numbers.exact(time)
                            + " s; check its parameters and inputs");
                }
            } catch (NumberIsTooSmallException _) {
                throw tooStiff("steps below " + (float) smallest + " s");
            }
        }
        if (time >= target) {
            return false;
        }
        moveTo(target, states);
        return accept(target, states, hasCrossed());
    }

    private FmuFailure tooStiff(String need) {
        return new FmuFailure(name + " is too stiff for the explicit solver, or diverges: it needs " + need
                + "; export it for co-simulation, with a solver for stiff models");
    }

    @Override
    public int getDimension() {
        return states.length;
    }

    @Override
    public void computeDerivatives(double trialTime, double[] trialStates, double[] derivatives) {
        try {
            boolean usable = model.moveTo(trialTime, trialStates) && model.readDerivatives(derivatives);
            for (double derivative : derivatives) {
                usable &= Double.isFinite(derivative);
            }
            if (!usable) {
                throw new Interruption(false, null);
            }
        } catch (FmuFailure failure) {
            throw new Interruption(false, failure);
        }
    }

    @Override
    public void init(double startTime, double[] startStates, double target) {}

    @Override
    public void handleStep(StepInterpolator step, boolean isLast) {
        try {
            if (--stepsLeft < 0) {
                throw tooStiff("more than " + MOST_STEPS + " solver steps in one communication step");
            }
            double end = step.getCurrentTime();
            // The last step is cut short, and says little about the size that the model allows.
            nextSize = Math.max(isLast ? nextSize : 0, 2 * (end - step.getPreviousTime()));
            boolean crossed = hasCrossedAt(step, end);
            if (crossed) {
                end = locateEvent(step);
            }
            if (accept(end, step.getInterpolatedState(), crossed)) {
                throw new Interruption(true, null);
            }
        } catch (FmuFailure failure) {
            throw new Interruption(false, failure);
        }
    }

    /** Bisects, and leaves the model and the interpolator just after the first change that it finds. */
    private double locateEvent(StepInterpolator step) throws FmuFailure {
        double before = step.getPreviousTime();
        double after = step.getCurrentTime();
        double precision = 4 * Math.ulp(Math.max(Math.abs(before), Math.abs(after)));
        while (after - before > precision) {
            double middle = before + (after - before) / 2;
            if (hasCrossedAt(step, middle)) {
                after = middle;
            } else {
                before = middle;
            }
        }
        hasCrossedAt(step, after);
        return after;
    }

    private boolean hasCrossedAt(StepInterpolator step, double trialTime) throws FmuFailure {
        step.setInterpolatedTime(trialTime);
        moveTo(trialTime, step.getInterpolatedState());
        return hasCrossed();
    }

    private void moveTo(double newTime, double[] newStates) throws FmuFailure {
        if (!model.moveTo(newTime, newStates)) {
            throw new FmuFailure(name + " discarded its states at " + Numbers.exact(newTime) + " s");
        }
    }

    private boolean hasCrossed() throws FmuFailure {
        model.readIndicators(trialIndicators);
        for (int index = 0; index < indicators.length; index++) {
            if ((indicators[index] > 0) != (trialIndicators[index] > 0)) {
                return true;
            }
        }
        return false;
    }

    /** Keeps the point that the model is at. Returns whether the integration stops there. */
    private boolean accept(double newTime, double[] newStates, boolean crossed) throws FmuFailure {
        time = newTime;
        System.arraycopy(newStates, 0, states, 0, states.length);
        boolean stepEvent = model.completeStep();
        return crossed || stepEvent || model.hasEnded();
    }
}
