package org.tspec.fmi.internal.binding;

import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.internal.solver.RadauIntegrator;

/** Integrates a stiff model from event to event. */
final class RadauMethod implements IntegrationMethod {
    private static final int MOST_STEPS = 1_000_000;

    private final SolverState state;
    private final double[] interpolated;
    private @Nullable RadauIntegrator<FmuFailure> integrator;

    RadauMethod(SolverState state) {
        this.state = state;
        interpolated = new double[state.states.length];
    }

    @Override
    public void restart() {
        if (integrator != null) {
            integrator.restart();
        }
    }

    @Override
    public Stop advanceTo(double target) throws FmuFailure {
        if (integrator == null) {
            double firstSize = SolverState.FIRST_SHARE * (target - state.time);
            integrator =
                    new RadauIntegrator<>(state.model, state.model.fmu.relativeTolerance(), state.nominals, firstSize);
        }
        RadauIntegrator<FmuFailure> radau = integrator;
        DoubleFunction<double[]> course = time -> {
            radau.interpolate(time, interpolated);
            return interpolated;
        };
        while (target - state.time > 16 * Math.ulp(target)) {
            switch (radau.step(state.time, state.states, target)) {
                case UNDEFINED -> throw state.noDerivatives();
                case STEP_TOO_SMALL ->
                    throw new FmuFailure(state.name + " diverges at " + Numbers.exact(state.time)
                            + " s: no step of the solver meets the tolerance; check its parameters and inputs");
                case ACCEPTED -> {
                    if (state.acceptStep(radau.endTime(), course)) {
                        return Stop.AT_EVENT;
                    }
                }
            }
            if (state.steps > MOST_STEPS) {
                throw new FmuFailure(state.name + " needs more than " + MOST_STEPS
                        + " solver steps in one communication step, by " + Numbers.exact(state.time)
                        + " s; shorten that step, or look for a switch without an event that chatters");
            }
        }
        return state.arriveAt(target);
    }
}
