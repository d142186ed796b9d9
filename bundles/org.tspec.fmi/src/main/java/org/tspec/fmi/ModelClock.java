package org.tspec.fmi;

import java.io.Serializable;
import java.util.Set;

/**
 * A clock of FMI 3. Among the variables it is a Boolean.
 *
 * @param interval between two ticks, in s; NaN if the description does not say
 * @param shift the time from the start to the first tick, in s
 * @param variables the value references of those that are set or read only while it ticks
 */
public record ModelClock(int valueReference, Kind kind, double interval, double shift, Set<Integer> variables)
        implements Serializable {
    /** Who makes it tick, and when. */
    public enum Kind {
        /** The importer, with the interval of the description. */
        CONSTANT,
        /** The importer, with an interval that the FMU tells at initialisation. */
        FIXED,
        /** The importer, with an interval that the FMU may change at any event. */
        TUNABLE,
        /** The importer, after the interval that the FMU tells at each tick. */
        CHANGING,
        /** The importer, once, after an interval that the FMU may tell at any event. */
        COUNTDOWN,
        /** Whatever drives it. */
        TRIGGERED,
        /** The FMU. */
        OUTPUT
    }
}
