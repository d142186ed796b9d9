package org.tspec.fmi.internal.solver;

/**
 * A system x' = f(t, x), with the time in s.
 *
 * @param <X> how it fails
 */
public interface OdeProblem<X extends Exception> {
    /** Stores f. Returns false if the system has no finite derivatives at that point. */
    boolean derivatives(double time, double[] states, double[] result) throws X;

    /** Stores the Jacobian times a direction, at the point of the latest {@link #derivatives}. False if it cannot. */
    boolean directionalDerivatives(double[] direction, double[] result) throws X;
}
