package org.tspec.fmi.internal.binding;

/** Integrates a model-exchange FMU. Once the explicit method has found it stiff, the implicit one takes over for good. */
final class SolverStepper implements Stepper {
    private final ModelExchangeCalls model;
    private final SolverState state;
    private IntegrationMethod method;

    SolverStepper(ModelExchangeCalls model) {
        this.model = model;
        state = new SolverState(model);
        method = switch (model.fmu.solver()) {
            case ADAPTIVE -> new DormandPrinceMethod(state);
            case STIFF -> new RadauMethod(state);
            case EULER -> new EulerMethod(state);
        };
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
        method.restart();
    }

    @Override
    public void beginCommunicationStep() {
        state.steps = 0;
    }

    @Override
    public boolean advanceTo(double target) throws FmuFailure {
        IntegrationMethod.Stop stop = method.advanceTo(target);
        if (stop == IntegrationMethod.Stop.STIFF) {
            method = new RadauMethod(state);
            stop = method.advanceTo(target);
        }
        return stop == IntegrationMethod.Stop.AT_EVENT;
    }
}
