package org.tspec.falsify;

import java.util.List;
import java.util.function.DoubleFunction;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;

/** Something that a falsification chooses. */
public sealed interface SearchVariable {
    String name();

    Domain domain();

    /**
     * The values that it can take.
     *
     * @param spacing if above 0, it takes only the multiples of this in its range
     * @param items if it is an enumeration, the only values that it takes, ascending; else empty
     * @param spelling gives a value as a spec has it
     */
    record Domain(Interval range, double spacing, List<Double> items, DoubleFunction<String> spelling) {
        /** Every number in a range. */
        public static Domain of(Interval range) {
            return new Domain(range, 0, List.of(), Numbers::exact);
        }
    }

    /**
     * An input of the system, with a new value at each multiple of the period.
     *
     * @param linear whether it runs straight from each value to the next, instead of holding it
     * @param rate the most that it changes in a second, from its value at rest on; infinite for no limit
     */
    record Input(String name, Domain domain, StepSize period, boolean linear, double rate) implements SearchVariable {}

    /** One value for a whole run: a constant of the spec, or an {@code instance.variable} that is set before the start. */
    record Parameter(String name, Domain domain) implements SearchVariable {}
}
