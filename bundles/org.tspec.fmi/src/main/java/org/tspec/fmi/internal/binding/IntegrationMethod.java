package org.tspec.fmi.internal.binding;

/** A way to move a {@link SolverState} on. */
interface IntegrationMethod {
    /** Why it has stopped. */
    enum Stop {
        AT_TARGET,
        /** At a state or step event, or where the model has ended the run. */
        AT_EVENT,
        /** An explicit method has found the model stiff. */
        STIFF
    }

    /** Never evaluates the model past {@code target}, in s. */
    Stop advanceTo(double target) throws FmuFailure;

    /** An event may have changed the states or the equations. */
    default void restart() {}
}
