package org.tspec.fmi.internal.binding;

/** Reaches each target in one forward Euler step. A state event is not located, but handled at the end of its step. */
final class EulerMethod implements IntegrationMethod {
    private final SolverState state;
    private final double[] derivatives;

    EulerMethod(SolverState state) {
        this.state = state;
        derivatives = new double[state.states.length];
    }

    @Override
    public Stop advanceTo(double target) throws FmuFailure {
        if (!state.model.readDerivatives(derivatives)) {
            throw state.noDerivatives();
        }
        for (int index = 0; index < derivatives.length; index++) {
            state.states[index] += (target - state.time) * derivatives[index];
            if (!Double.isFinite(state.states[index])) {
                throw new FmuFailure(state.name + " has no finite states after an Euler step;"
                        + " check its parameters and inputs, or shorten the step");
            }
        }
        return state.arriveAt(target);
    }
}
