package org.tspec.io.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.trace.Numbers;

/** Compares units by name, as a table's heading has no more than that. It knows the common ones, to propose a gain. */
public final class UnitNames {
    /** A value in this unit is {@code factor} times as much of the base unit, plus the offset. */
    private record Scale(String base, double factor, double offset) {}

    private static final Map<String, Scale> KNOWN = new HashMap<>();

    static {
        define("m/s", 1, "m/s mps m/sec");
        define("m/s", 1 / 3.6, "km/h kph kmh kmph Km/h km/hr");
        define("m/s", 0.44704, "mph");
        define("rad/s", 1, "rad/s rad/sec");
        define("rad/s", Math.PI / 30, "rpm RPM 1/min rev/min r/min U/min min-1");
        define("rad/s", Math.PI / 180, "deg/s");
        define("rad", 1, "rad");
        define("rad", Math.PI / 180, "deg degree degrees");
        define("Pa", 1e5, "bar");
        define("Pa", 100, "hPa mbar");
        define("1", 1, "1 -");
        define("1", 0.01, "% percent");
        define("s", 1, "sec");
        define("K", 1, "K");
        KNOWN.put("degC", new Scale("K", 1, 273.15));
        for (String base : List.of("m", "s", "g", "N", "Nm", "Pa", "W", "V", "A", "Hz")) {
            define(base, 1e-3, "m" + base);
            define(base, 1, base);
            define(base, 1e3, "k" + base);
        }
    }

    private UnitNames() {}

    private static void define(String base, double factor, String names) {
        Stream.of(StringUtils.split(names)).forEach(name -> KNOWN.put(name, new Scale(base, factor, 0)));
    }

    /** Without the signs in which N.m differs from Nm, and m/s^2 from m/s2. But m.s is not ms. */
    private static String plain(String unit) {
        return unit.replace('\u00B2', '2')
                .replace('\u00B3', '3')
                .replace("\u00B0", "deg")
                .replaceAll("\\^|(?<!\\bm)[\\s.*\u00B7]", "");
    }

    /** Whether both are given, and are not known to be one unit. */
    public static boolean differ(String one, String other) {
        return !one.isEmpty()
                && !other.isEmpty()
                && !plain(one).equals(plain(other))
                && !(KNOWN.containsKey(plain(one)) && Objects.equals(KNOWN.get(plain(one)), KNOWN.get(plain(other))));
    }

    /** The conversion as a spec states it, such as {@code gain 1 / 3.6}; empty unless both are known to be of one kind. */
    public static Optional<String> conversion(String from, String to) {
        Scale source = KNOWN.get(plain(from));
        Scale target = KNOWN.get(plain(to));
        if (source == null || target == null || !source.base().equals(target.base())) {
            return Optional.empty();
        }
        if (source.offset() != target.offset()) {
            return Optional.of("offset " + text(source.offset() - target.offset()));
        }
        String gain = text(source.factor() / target.factor());
        String inverse = "1 / " + text(target.factor() / source.factor());
        return Optional.of("gain " + (inverse.length() < gain.length() ? inverse : gain));
    }

    private static String text(double value) {
        return Numbers.exact(Numbers.rounded(value, 15));
    }
}
