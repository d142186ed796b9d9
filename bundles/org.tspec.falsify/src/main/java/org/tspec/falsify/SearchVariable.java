package org.tspec.falsify;

import java.util.List;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.StepSize;

/** Something that a falsification chooses. */
public sealed interface SearchVariable {
    String name();

    Interval range();

    /** Whether it takes only the whole numbers in its range. */
    boolean whole();

    /** If it is an enumeration, the only values that it takes, ascending; else empty. */
    List<Double> items();

    /**
     * An input of the system, with a new value at each multiple of the period.
     *
     * @param linear whether it runs straight from each value to the next, instead of holding it
     * @param rate the most that it changes in a second, from its value at rest on; infinite for no limit
     */
    record Input(
            String name,
            Interval range,
            boolean whole,
            StepSize period,
            boolean linear,
            double rate,
            List<Double> items)
            implements SearchVariable {}

    /** A value that is set before initialisation, named as {@code instance.variable}. */
    record Parameter(String name, Interval range, boolean whole, List<Double> items) implements SearchVariable {}
}
