package org.tspec.fmi.internal.solver;

/**
 * A one-step method with error control and dense output. The error of a state may be the tolerance times the sum of its
 * magnitude and its nominal value. Times are in s.
 *
 * @param <X> how its system fails
 */
public interface Integrator<X extends Exception> {
    /** How an attempt to step has ended. */
    enum Result {
        ACCEPTED,
        /** The system has no finite derivatives at the start, or just after it. */
        UNDEFINED,
        /** No step that the time can resolve meets the tolerance. */
        STEP_TOO_SMALL
    }

    /** The shortest step from a time. */
    static double smallestStep(double time) {
        return Math.max(16 * Math.ulp(time), 1e-30);
    }

    /** The end of the first of equal steps to a target, which have about a size at most. */
    static double endOfStep(double time, double target, double size) {
        double parts = Math.ceil((target - time) / Math.max(size, smallestStep(time)) - 0.05);
        return parts <= 1 ? target : time + (target - time) / parts;
    }

    /** Takes one step towards a target, and evaluates the system nowhere past that. */
    Result step(double time, double[] states, double target) throws X;

    /** Where the latest accepted step has ended. */
    double endTime();

    /** Stores the states at a time of the latest accepted step. */
    void interpolate(double time, double[] states);

    /** Forgets the course of the solution, as the states or the equations have jumped. */
    void restart();
}
