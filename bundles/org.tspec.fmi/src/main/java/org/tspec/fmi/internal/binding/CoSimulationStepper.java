package org.tspec.fmi.internal.binding;

/** Steps an FMI 3 co-simulation FMU in event mode. A step that returns early without an event is continued. */
final class CoSimulationStepper implements Stepper {
    private static final int MOST_IDLE_RETURNS = 1000;

    private final Fmi3Instance instance;
    private double time;

    CoSimulationStepper(Fmi3Instance instance) {
        this.instance = instance;
    }

    @Override
    public double time() {
        return time;
    }

    @Override
    public void startAt(double start) {
        time = start;
    }

    @Override
    public void resume() throws FmuFailure {
        instance.call("EnterStepMode");
    }

    @Override
    public boolean advanceTo(double target) throws FmuFailure {
        for (int idle = 0; target - time > Stepper.resolution(target); ) {
            instance.answer.fill((byte) 0);
            instance.step(time, target - time);
            double reached = instance.hasReturnedEarly() ? instance.endTime() : target;
            idle = reached > time ? 0 : idle + 1;
            if (idle == MOST_IDLE_RETURNS || !(reached >= time - Stepper.resolution(time))) {
                throw instance.stalledAt(time);
            }
            time = reached;
            if (instance.needsEventMode() || instance.ended) {
                return true;
            }
        }
        time = target;
        return false;
    }
}
