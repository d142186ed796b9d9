package org.tspec.search.falsify;

import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.StepSize;

/** Something that a falsification chooses. */
public sealed interface Variation {
    String name();

    Interval range();

    /** Whether it takes only the whole numbers in its range. */
    boolean whole();

    /**
     * An input of the system, with a new value at each multiple of the period.
     *
     * @param linear whether it runs straight from each value to the next, instead of holding it
     * @param rate the most that it changes in a second, from its value at rest on; infinite for no limit
     */
    record Input(String name, Interval range, boolean whole, StepSize period, boolean linear, double rate)
            implements Variation {}

    /** A value that is set before initialisation, named as {@code instance.variable}. */
    record Parameter(String name, Interval range, boolean whole) implements Variation {}
}
