package org.tspec.io.table;

import java.util.Map;
import org.tspec.core.text.Letters;

/** The units that a table may give its times, by their names in lower case. */
final class TimeUnits {
    static final Map<String, Double> SECONDS_PER_UNIT = Synonyms.table(Map.of(
            "s sec secs second seconds sekunden secondes", 1.0,
            "ms msec msecs millis millisec millisecond milliseconds millisekunden millisecondes", 1e-3,
            "us \u00B5s \u03BCs usec micros microsecond microseconds mikrosekunden", 1e-6,
            "ns nsec nanos nanosecond nanoseconds", 1e-9,
            "min mins minute minutes minuten", 60.0,
            "h hr hrs hour hours stunden heures", 3600.0));

    private TimeUnits() {}

    static boolean isUnit(String unit) {
        return SECONDS_PER_UNIT.containsKey(Letters.lower(unit));
    }
}
