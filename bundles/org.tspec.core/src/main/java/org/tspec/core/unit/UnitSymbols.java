package org.tspec.core.unit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.core.text.Letters;

/** The symbols of units. Those whose size differs between countries, such as gal, hp and ton, are left out. */
final class UnitSymbols {
    static final UnitDefinition REVOLUTION = UnitDefinition.base("rad").scaled(2 * Math.PI);

    private static final Map<String, Double> PREFIXES =
            Map.of("p", 1e-12, "n", 1e-9, "u", 1e-6, "m", 1e-3, "k", 1e3, "M", 1e6, "G", 1e9);

    private static final Map<String, UnitDefinition> SYMBOLS = new HashMap<>();

    /** In lower case, the symbols that are read in any case, as in RPM and Bar. */
    private static final Map<String, UnitDefinition> WORDS = new HashMap<>();

    /** What a symbol that stands alone also means, where its first meaning does not fit the other unit. */
    private static final Map<String, UnitDefinition> SECOND_MEANINGS = new HashMap<>();

    static {
        SYMBOLS.put("1", UnitDefinition.ONE);
        UnitDefinition.BASE_UNITS.forEach(base -> SYMBOLS.put(base, UnitDefinition.base(base)));
        prefixed("g", of(1e-3, "kg", ""));
        Stream.of("m", "s", "A", "K", "mol", "rad").forEach(base -> prefixed(base, of(1, base, "")));
        prefixed("Hz", of(1, "1", "s"));
        prefixed("N", of(1, "kg m", "s s"));
        prefixed("Pa", of(1, "N", "m m"));
        prefixed("J Nm Ws", of(1, "N m", ""));
        prefixed("W VA var", of(1, "J", "s"));
        prefixed("Wh", of(3600, "J", ""));
        prefixed("C As", of(1, "A s", ""));
        prefixed("Ah", of(3600, "C", ""));
        prefixed("V", of(1, "W", "A"));
        prefixed("Ohm ohm", of(1, "V", "A"));
        prefixed("S", of(1, "A", "V"));
        prefixed("F", of(1, "C", "V"));
        prefixed("Wb Vs", of(1, "V s", ""));
        prefixed("H", of(1, "Wb", "A"));
        prefixed("T", of(1, "Wb", "m m"));
        prefixed("l L", of(1e-3, "m m m", ""));
        prefixed("bar", of(1e5, "Pa", ""));
        symbols("-", UnitDefinition.ONE);
        symbols("\u2030", of(1e-3, "1", ""));
        symbols("h", of(3600, "s", ""));
        symbols("d", of(86_400, "s", ""));
        symbols("t", of(1e3, "kg", ""));
        symbols("Ns", of(1, "N s", ""));
        symbols("r U", REVOLUTION);
        words("% percent pct", of(1e-2, "1", ""));
        words("ppm", of(1e-6, "1", ""));
        words("sec secs second seconds", of(1, "s", ""));
        words("msec millisecond milliseconds", of(1e-3, "s", ""));
        words("usec microsecond microseconds", of(1e-6, "s", ""));
        words("min minute minutes", of(60, "s", ""));
        words("hr hrs hour hours", of(1, "h", ""));
        words("day days", of(1, "d", ""));
        words("meter meters metre metres", of(1, "m", ""));
        words("cm", of(1e-2, "m", ""));
        words("dm", of(0.1, "m", ""));
        words("km", of(1e3, "m", ""));
        symbols("100km", of(100, "km", ""));
        words("in inch inches", of(0.0254, "m", ""));
        words("ft foot feet", of(0.3048, "m", ""));
        words("mi mile miles", of(1609.344, "m", ""));
        words("mps", of(1, "m", "s"));
        words("km/h kph kmh kmph", of(1, "km", "h"));
        words("mph", of(1, "mi", "h"));
        words("knot knots kt kts", of(1852, "m", "h"));
        words("rad radian radians", of(1, "rad", ""));
        words("deg degree degrees", of(Math.PI / 180, "rad", ""));
        words("rev revs", REVOLUTION);
        words("rpm", of(1, "rev", "min"));
        words("rps", of(1, "rev", "s"));
        words("kg", of(1, "kg", ""));
        words("lb lbs lbm", of(0.45359237, "kg", ""));
        words("lbf", of(9.80665, "lb m", "s s"));
        words("kPa", of(1e3, "Pa", ""));
        words("hPa", of(100, "Pa", ""));
        words("bar", of(1, "bar", ""));
        words("atm", of(101_325, "Pa", ""));
        words("psi", of(1, "lbf", "in in"));
        words("mmHg", of(133.322387415, "Pa", ""));
        words("liter liters litre litres", of(1, "l", ""));
        words("lpm", of(1, "l", "min"));
        words("Hz", of(1, "Hz", ""));
        words("kW", of(1, "kW", ""));
        words("kWh", of(1, "kWh", ""));
        words("watt watts", of(1, "W", ""));
        words("volt volts", of(1, "V", ""));
        words("amp amps ampere", of(1, "A", ""));
        words("kelvin degK", of(1, "K", ""));
        List<Double> temperature = UnitDefinition.base("K").exponents();
        words("degC celsius", new UnitDefinition(temperature, 1, 273.15));
        words("degF fahrenheit", new UnitDefinition(temperature, 5.0 / 9, 459.67 * 5 / 9));
        SECOND_MEANINGS.put("C", factor("degC").orElseThrow());
        SECOND_MEANINGS.put("F", factor("degF").orElseThrow());
        SECOND_MEANINGS.put("g", of(9.80665, "m", "s s"));
        SECOND_MEANINGS.put("nm", of(1, "Nm", ""));
    }

    private UnitSymbols() {}

    private static UnitDefinition of(double scale, String numerator, String denominator) {
        UnitDefinition product = UnitDefinition.ONE.scaled(scale);
        for (String symbol : split(numerator)) {
            product = product.times(factor(symbol).orElseThrow(), 1);
        }
        for (String symbol : split(denominator)) {
            product = product.times(factor(symbol).orElseThrow(), -1);
        }
        return product;
    }

    private static List<String> split(String names) {
        return names.isEmpty() ? List.of() : List.of(names.split(" ", -1));
    }

    private static void symbols(String names, UnitDefinition unit) {
        split(names).forEach(name -> SYMBOLS.put(name, unit));
    }

    private static void prefixed(String names, UnitDefinition unit) {
        symbols(names, unit);
        for (String name : split(names)) {
            PREFIXES.forEach((prefix, scale) -> SYMBOLS.putIfAbsent(prefix + name, unit.scaled(scale)));
        }
    }

    private static void words(String names, UnitDefinition unit) {
        split(names).forEach(name -> WORDS.put(Letters.lower(name), unit));
    }

    /** A symbol as one factor of a unit. */
    static Optional<UnitDefinition> factor(String symbol) {
        return Optional.ofNullable(SYMBOLS.get(symbol.replace(" ", "")))
                .or(() -> Optional.ofNullable(WORDS.get(Letters.lower(symbol))));
    }

    /** What a symbol that stands alone may mean, the likeliest first. */
    static List<UnitDefinition> meanings(String symbol) {
        return Stream.concat(factor(symbol).stream(), Stream.ofNullable(SECOND_MEANINGS.get(symbol)))
                .toList();
    }

    /** Beside an angular speed, Hz and 1/min count revolutions. But 1/s is also written for rad/s. */
    static boolean countsRevolutions(String name, UnitDefinition unit) {
        UnitDefinition hertz = of(1, "Hz", "");
        return unit.exponents().equals(hertz.exponents())
                && (Letters.lower(name).endsWith("hz") || unit.hasSizeOf(hertz.scaled(1.0 / 60)));
    }
}
