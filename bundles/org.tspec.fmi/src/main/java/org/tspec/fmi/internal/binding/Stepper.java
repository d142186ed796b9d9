package org.tspec.fmi.internal.binding;

/** Moves a model on between its events: by a solver in model exchange, and by its own steps in co-simulation. */
interface Stepper {
    /** Times that are closer than this to {@code time} count as the same. */
    static double resolution(double time) {
        return 2048 * Math.ulp(time);
    }

    /** The time that the model is at, in s. */
    double time();

    void startAt(double time);

    /** Leaves event mode. */
    void resume() throws FmuFailure;

    default void beginCommunicationStep() {}

    /** Advances to {@code target}, or to an earlier event. Returns whether there is an event, or the run ends. */
    boolean advanceTo(double target) throws FmuFailure;
}
