package org.tspec.fmi.internal.binding;

import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.SolverType;
import org.tspec.fmi.internal.solver.DormandPrinceIntegrator;
import org.tspec.fmi.internal.solver.Integrator;
import org.tspec.fmi.internal.solver.RadauIntegrator;

/** Integrates a model-exchange FMU. Once the explicit method has found it stiff, the implicit one takes over for good. */
final class SolverStepper implements Stepper {
    /** In one communication step. */
    private static final int MOST_STEPS = 1_000_000;

    private static final int MOST_EXPLICIT_STEPS = 100_000;

    /** The first solver step, as a share of the first interval. An estimate would need a trial point that may lie anywhere. */
    private static final double FIRST_SHARE = 1e-4;

    private final ModelExchangeCalls model;
    private final SolverState state;
    private final double[] work;
    private @Nullable Integrator<FmuFailure> integrator;
    private int steps;

    SolverStepper(ModelExchangeCalls model) {
        this.model = model;
        state = new SolverState(model);
        work = new double[state.states.length];
    }

    @Override
    public double time() {
        return state.time;
    }

    @Override
    public void startAt(double time) {
        state.time = time;
    }

    @Override
    public void resume() throws FmuFailure {
        model.enterContinuousTime();
        state.restart();
        if (integrator != null) {
            integrator.restart();
        }
    }

    @Override
    public void beginCommunicationStep() {
        steps = 0;
    }

    @Override
    public boolean advanceTo(double target) throws FmuFailure {
        if (model.fmu.solver() == SolverType.EULER) {
            return stepByEuler(target);
        }
        while (target - state.time > Integrator.smallestStep(target)) {
            Integrator<FmuFailure> method = integrator == null ? choose(model.fmu.solver(), target) : integrator;
            Integrator.Result result = method.step(state.time, state.states, target);
            if (method instanceof DormandPrinceIntegrator<?> explicit
                    && (result != Integrator.Result.ACCEPTED || explicit.isStiff() || steps > MOST_EXPLICIT_STEPS)) {
                choose(SolverType.STIFF, target);
                continue;
            }
            require(result);
            if (state.acceptStep(method, work)) {
                return true;
            }
        }
        return state.arriveAt(target);
    }

    private Integrator<FmuFailure> choose(SolverType type, double target) {
        double tolerance = model.fmu.relativeTolerance();
        double size = FIRST_SHARE * (target - state.time);
        integrator = type == SolverType.STIFF
                ? new RadauIntegrator<>(model, tolerance, state.nominals, size)
                : new DormandPrinceIntegrator<>(model, tolerance, state.nominals, size);
        return integrator;
    }

    private void require(Integrator.Result result) throws FmuFailure {
        if (result == Integrator.Result.UNDEFINED) {
            throw failure("has no finite derivatives after", "; check its parameters and inputs");
        }
        if (result == Integrator.Result.STEP_TOO_SMALL) {
            throw failure(
                    "diverges at", ": no step of the solver meets the tolerance; check its parameters and inputs");
        }
        if (++steps > MOST_STEPS) {
            throw failure(
                    "needs more than " + MOST_STEPS + " solver steps in one communication step, by",
                    "; shorten that step, or look for a switch without an event that chatters");
        }
    }

    private FmuFailure failure(String beforeTime, String afterTime) {
        return new FmuFailure(
                model.library.name() + " " + beforeTime + " " + Numbers.exact(state.time) + " s" + afterTime);
    }

    /** A state event is not located, but handled at the end of its step. */
    private boolean stepByEuler(double target) throws FmuFailure {
        require(model.readDerivatives(work) ? Integrator.Result.ACCEPTED : Integrator.Result.UNDEFINED);
        for (int index = 0; index < work.length; index++) {
            state.states[index] += (target - state.time) * work[index];
            if (!Double.isFinite(state.states[index])) {
                throw new FmuFailure(model.library.name() + " has no finite states after an Euler step;"
                        + " check its parameters and inputs, or shorten the step");
            }
        }
        return state.arriveAt(target);
    }
}
