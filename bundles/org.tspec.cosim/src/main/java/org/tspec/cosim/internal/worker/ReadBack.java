package org.tspec.cosim.internal.worker;

import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.FmuFailure;

/**
 * A start value, and what its variable holds after initialisation. A value that the FMU ignores would make a test pass
 * on a model that nobody asked for.
 */
record ReadBack(String instance, Variable variable, double given, double found) {
    /** An FMU may keep a real value in single precision, or in another unit. */
    private static final double TOLERANCE = 1e-6;

    boolean differs() {
        return Double.isInfinite(given) ? found != given : !(Math.abs(found - given) <= TOLERANCE * Math.abs(given));
    }

    boolean isParameter() {
        return variable.causality() == Variable.Causality.PARAMETER;
    }

    FmuFailure ignored() {
        return new FmuFailure(instance + " ignored the value " + Numbers.exact(given) + " for '" + variable.name()
                + "' and has " + Numbers.exact(found) + "; "
                + (isParameter()
                        ? "export it with this parameter tunable"
                        : "set the parameter that gives its initial value instead"));
    }
}
