package org.tspec.fmi;

/** How a model-exchange FMU is integrated. */
public enum SolverType {
    /** Dormand-Prince 5(4), with error control and located state events. */
    ADAPTIVE,

    /** One forward Euler step per communication step, which only a time event divides. */
    EULER
}
