package org.tspec.fmi;

/** How a model-exchange FMU is integrated. */
public enum SolverType {
    /** Dormand-Prince 5(4), and from where the model proves stiff, {@link #STIFF}. */
    ADAPTIVE,

    /** Radau IIA of order 5. Both have error control, and locate state events. */
    STIFF,

    /** One forward Euler step per communication step, which only a time event divides. */
    EULER
}
