package org.tspec.core.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            36 | km/h | 10 | m/s
            36 | KPH | 10 | m.s-1
            60 | mph | 96.56064 | Km/h
            60 | rpm | 6.283185307179586 | rad/s
            60 | 1/min | 6.283185307179586 | rad/sec
            60 | min\u207B\u00B9 | 60 | U/min
            60 | RPM | 1 | Hz
            60 | /min | 1 | 1/s
            1 | Hz | 360 | \u00B0/s
            2 | 1/s | 2 | rad/s
            180 | deg | 3.141592653589793 | rad
            20 | \u00B0C | 293.15 | K
            100 | deg C | 212 | degF
            -40 | F | -40 | C
            3600 | C | 1 | Ah
            60 | degC/min | 1 | K/s
            2.5 | bar | 250 | kPa
            1 | psi | 68.94757293168 | mbar
            1500 | msec | 1.5 | s
            250 | \u00B5s | 0.25 | ms
            50 | % | 0.5 | -
            1 | g | 9.80665 | m/s\u00B2
            500 | g | 0.5 | kg
            1 | kNm | 1000 | N*m
            1 | lbf-ft | 1.3558179483314 | N m
            1 | kWh | 3.6 | MJ
            1 | MV | 1e9 | mV
            60 | l/min | 3.6 | m^3/h
            1 | kJ/(kg.K) | 1000 | J/kg/K
            1 | k\u2126 | 1000 | V/A
            5 | l/100 km | 50 | ml/km
            1 | N.m/deg | 57.29577951308232 | N.m/rad
            250 | [mm] | 0.25 | m
            7 | lb ft/widget | 7 | lb.ft/widget
            """)
    void convertsByName(double value, String from, double expected, String to) {
        assertThat(convert(value, Unit.named(from), Unit.named(to))).isCloseTo(expected, withinPercentage(1e-10));
        assertThat(convert(expected, Unit.named(to), Unit.named(from))).isCloseTo(value, withinPercentage(1e-10));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rpm | m/s | they measure different things
            m.s | ms | they measure different things
            % | deg | they measure different things
            1/s | rpm | they measure different things
            hp | kW | the unit hp is not defined
            J/(kg.K) | J/kg.K | the unit J/kg.K is not defined
            bar | barg | the unit barg is not defined
            0.1 km/h | km/h | the unit 0.1 km/h is not defined
            """)
    void refuses(String from, String to, String obstacle) {
        assertThat(Unit.named(from).conversionTo(Unit.named(to))).isEmpty();
        assertThat(Unit.named(from).obstacleTo(Unit.named(to))).isEqualTo(obstacle);
    }

    @Test
    void aShortFactorIsExact() {
        assertThat(Unit.named("m/s").conversionTo(Unit.named("km/h"))).contains(new LinearTransformation(3.6, 0));
        assertThat(Unit.named("degC").conversionTo(Unit.named("degF"))).contains(new LinearTransformation(1.8, 32));
        assertThat(Unit.named("N.m").conversionTo(Unit.NONE)).contains(LinearTransformation.IDENTITY);
    }

    @Test
    void aDefinitionCountsBeforeTheName() {
        assertThat(convert(1, defined("mi", "m", 1, 1852), Unit.named("m"))).isEqualTo(1852);
        assertThat(defined("C", "A", 1, 1).conversionTo(Unit.named("K"))).isEmpty();
        assertThat(convert(1, defined("bar", "", 0, 1), defined("Pa", "", 0, 1)))
                .as("an empty BaseUnit defines nothing")
                .isEqualTo(1e5);
        assertThat(defined("degC", "K", 1, 1).obstacleTo(Unit.named("K")))
                .isEqualTo("the definition of degC lacks its factor or offset");
    }

    @Test
    void aDefinitionMayLeaveTheRadianOut() {
        Unit radians = defined("rad/s", "s", -1, 1);
        assertThat(convert(1, defined("Hz", "s", -1, 1), radians)).isEqualTo(2 * Math.PI);
        assertThat(convert(1, defined("1/min", "s", -1, 0.10472), radians)).isEqualTo(0.10472);
        assertThat(convert(1, defined("notch", "s", -1, 4), radians)).isEqualTo(4);
    }

    @Test
    void aDifferenceHasNoOffsetAndADisplayUnitIsKnown() {
        var rise = new Unit("K", null, true, Map.of("Re", new LinearTransformation(0.8, -218.52)), Map.of());
        assertThat(convert(5, Unit.named("degC"), rise)).isEqualTo(5);
        assertThat(convert(4, Unit.named("Re"), rise)).isEqualTo(5);
    }

    @Test
    void anyTextIsReadOrRefused() {
        var random = new Random(1);
        List<String> pieces = List.of("m", "km", "s", "/", ".", "(", ")", "^", "-", "99", "1", " ", "degC", "\u00B0");
        for (int round = 0; round < 5000; round++) {
            var name = new StringBuilder();
            random.ints(1 + random.nextInt(6), 0, pieces.size()).forEach(piece -> name.append(pieces.get(piece)));
            Unit unit = Unit.named(name.toString());
            unit.conversionTo(Unit.named("m/s"))
                    .ifPresent(there -> assertThat(there.then(
                                    Unit.named("m/s").conversionTo(unit).orElseThrow()))
                            .matches(LinearTransformation::isNearlyIdentity));
        }
    }

    private static Unit defined(String name, String base, double exponent, double factor) {
        List<Double> exponents = UnitDefinition.BASE_UNITS.stream()
                .map(each -> each.equals(base) ? exponent : 0)
                .toList();
        return new Unit(name, new UnitDefinition(exponents, factor, 0), false, Map.of(), Map.of());
    }

    private static double convert(double value, Unit from, Unit to) {
        return from.conversionTo(to).orElseThrow().apply(value);
    }
}
