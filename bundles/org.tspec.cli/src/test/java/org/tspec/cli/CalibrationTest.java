package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Values from files, and drawn at random. The output echo of the FMU is its gain. */
class CalibrationTest {
    private static final String PROBE = """
            const level = 1
            system P {
                fmu p = "Probe.fmu"  fmu car = "Car.fmu"  timestep 1 s
                input u = p.u  output echo = p.echo  output gearEcho = p.gearEcho  output length = p.labelLength
                output speed = car.speed  set car.throttle = 0.1
            }
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Probe", "Car");
    }

    private static String parameterSet(double gain) {
        return """
                <ssv:ParameterSet xmlns:ssv="urn:v" xmlns:ssc="urn:c" version="1.0" name="c"><ssv:Parameters>
                <ssv:Parameter name="p.gain"><ssv:Real value="%s"/></ssv:Parameter>
                <ssv:Parameter name="mass"><ssv:Real value="12" unit="dt"/></ssv:Parameter>
                <ssv:Parameter name="label"><ssv:String value="four"/></ssv:Parameter></ssv:Parameters>
                <ssv:Units><ssc:Unit name="dt"><ssc:BaseUnit kg="1" factor="100"/></ssc:Unit></ssv:Units></ssv:ParameterSet>
                """.formatted(gain);
    }

    @Test
    void aCalibrationIsReadHoweverItWasSaved() throws IOException {
        List<String> files = List.of(
                "p.gain,2.5\ncar.mass,1200\nlabel,four\n",
                "\uFEFFBench 4\r\nName;Description;Unit;Value\r\ngain;the gain;-;2,5\r\nmass;empty;t;1,2\r\np.label;;;four\r\n",
                "gain,car.mass [g],label\n2.5,1200000,four\n",
                parameterSet(2.5));
        var spec = new StringBuilder(PROBE + "system Q extends P { set car.mass = 1200 }\n");
        for (int index = 0; index < files.size(); index++) {
            String name = index + (index == 3 ? ".ssv" : ".csv");
            sandbox.write(name, files.get(index));
            spec.append("test T" + index + " on P { duration 2 s  set from \"" + name
                    + "\"  drive u = 1  expect always (echo == 2.5 and length == 4) }\n");
        }
        spec.append("""
                test Plain on Q { duration 2 s }
                test Over on P { duration 2 s  set p.gain = 3  set from "0.csv"  drive u = 1  expect always echo == 3 }
                system A extends P { set p.gain = 3 }
                system B extends A { set from "0.csv" }
                test Later on B { duration 2 s  drive u = 1  expect always echo == 2.5 }
                """);

        Sandbox.Ended ended = sandbox.run(spec.toString());

        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
        for (int index = 0; index < files.size(); index++) {
            assertThat(sandbox.trace("T" + index).get("speed"))
                    .containsExactly(sandbox.trace("Plain").get("speed"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            p.gain,1/p.gian,2   | row 2, column 2: 'p.gian' is no variable of the system
            p.echo,1            | 'p.echo' is an output and cannot be set
            gain,1/p.gain,2     | 'p.gain' is given twice
            p.offset,1.5        | 'p.offset' cannot be 1.5
            p.gain,             | the value is missing
            p.gain,1,5          | there is more than one value
            mass;1.500          | '1.500' may have a decimal mark or a thousands separator
            mass,3,m            | the value is in m, but 'car.mass' is in kg
            p.u,1               | has a value for 'p.u', which is driven
            name,value          | has no values
            """)
    void aValueThatReachesNothingIsAnError(String file, String message) throws IOException {
        sandbox.write("c.csv", file.replace('/', '\n'));
        Sandbox.Ended ended = sandbox.check(PROBE + "test T on P { duration 1 s  drive u = 1  set from \"c.csv\" }");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains(message);
    }

    private Map<String, Double> margins(String job) {
        return sandbox.job(job)
                .get("cases")
                .valueStream()
                .collect(Collectors.toMap(
                        one -> one.get("name").asString(),
                        one -> one.at("/expectations/0/robustness").asDouble()));
    }

    @Test
    void eachRowOrFileIsACase() throws IOException {
        sandbox.write("rows.csv", "p.gain;level\n2;1,5\n3;2\n");
        sandbox.write("named.csv", "case,label\nshort,ab\nlong,abcde\n");
        sandbox.write("sets/a.ssv", parameterSet(2));
        sandbox.write("sets/b.ssv", parameterSet(4));
        sandbox.run(PROBE + """
                test Rows on P {
                    duration 1 s  sweep from "rows.csv"  sweep p.offset in {0, 10}  drive u = level
                    expect always echo + gearEcho > 1
                }
                test Named on P { duration 1 s  sweep from "named.csv"  expect always length > 0 }
                test Files on P { duration 1 s  sweep from "sets/*.ssv"  drive u = 1  expect always echo > 0 }
                """);

        assertThat(margins("Rows"))
                .isEqualTo(Map.of(
                        "gain=2,level=1.5,offset=0",
                        3.0,
                        "gain=2,level=1.5,offset=10",
                        13.0,
                        "gain=3,level=2,offset=0",
                        6.0,
                        "gain=3,level=2,offset=10",
                        16.0));
        assertThat(margins("Named")).isEqualTo(Map.of("short", 2.0, "long", 5.0));
        assertThat(margins("Files")).isEqualTo(Map.of("a.ssv", 2.0, "b.ssv", 4.0));

        sandbox.tspec(
                "run",
                sandbox.path("spec.tspec"),
                "--out",
                sandbox.path("out"),
                "--only",
                "Rows:gain=3,level=2,offset=10",
                "--only",
                "Named:long");
        assertThat(margins("Rows")).isEqualTo(Map.of("gain=3,level=2,offset=10", 16.0));
        assertThat(margins("Named")).isEqualTo(Map.of("long", 5.0));
    }

    /** A normal value is below its mean plus one standard deviation with a chance of 0.8413. */
    @Test
    void aPassRateAgreesWithItsClosedFormAndASampleRepeats() throws IOException {
        String spec = PROBE + """
                test Rate on P {
                    duration 1 s  drive u = 1
                    sample car.mass from uniform(1000, 2000)
                    sample p.gain from normal(5, 2)
                    with samples = 400, passRate = 0.7
                    expect "Low": always echo < 7
                }
                """;

        assertThat(sandbox.run(spec).status()).isZero();

        JsonNode rate = sandbox.job("Rate").get("passRate");
        double standardError = Math.sqrt(0.8413 * 0.1587 / 400);
        assertThat(rate.get("estimate").asDouble()).isCloseTo(0.8413, within(4 * standardError));
        assertThat(rate.get("parameters").findValuesAsString("name")).containsExactly("p.gain", "car.mass");
        assertThat(rate.get("parameters").findValuesAsString("drivesFailures")).containsExactly("true", "false");
        assertThat(rate.at("/margins/0/counts")
                        .valueStream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(400);
        assertThat(Files.readString(sandbox.path("out/junit.xml"))).contains("tests=\"1\" failures=\"0\"");

        JsonNode worst = sandbox.job("Rate").at("/cases/0");
        String number = worst.get("name").asString().replaceAll("sample=(\\d+),.*", "$1");
        assertThat(sandbox.job("Rate").get("message").asString()).contains("--only Rate:" + number);
        assertThat(sandbox.run(spec, "--only", "Rate:" + number).status()).isEqualTo(1);
        assertThat(margins("Rate"))
                .isEqualTo(Map.of(
                        worst.get("name").asString(),
                        worst.at("/expectations/0/robustness").asDouble()));
    }

    @Test
    void theIntervalDecidesTheVerdict() throws IOException {
        String test =
                "test %s on P { duration 1 s  drive u = level  sample level from uniform(0, 1)  with %s  expect always echo < %s }\n";
        sandbox.run(PROBE
                + test.formatted("Few", "samples = 20, passRate = 0.95", 2)
                + test.formatted("Low", "samples = 20, passRate = 0.95", 0.5)
                + test.formatted("All", "samples = 20", 2)
                + test.formatted("Some", "samples = 20", 0.5));

        assertThat(Stream.of("Few", "Low", "All", "Some")
                        .map(job -> sandbox.job(job).get("verdict").asString()))
                .containsExactly("untested", "failed", "passed", "failed");
        assertThat(sandbox.job("Few").get("message").asString()).contains("at least 72");
        assertThat(sandbox.job("All").at("/passRate/lower").asDouble())
                .isCloseTo(Math.pow(0.025, 1.0 / 20), within(1e-9));
    }

    @Test
    void checkNamesWhatCannotBeSampled() throws IOException {
        assertThat(sandbox.check(PROBE + """
                test A on P { duration 1 s  sample p.gain from gauss(1, 2)  sample p.inverted from uniform(0, 1) }
                test B on P { duration 1 s  sample p.gain from uniform(2, 1)  sweep p.offset in {1, 2} }
                test C on P { duration 1 s  with passRate = 0.9 }
                test D on P { duration 1 s  set p.gain = 1  sample p.gain from normal(1, 1)  sample level from normal(1, 1) }
                """).err())
                .contains(
                        "unknown distribution 'gauss'",
                        "cannot be sampled",
                        "write uniform(low, high)",
                        "cannot have a sweep",
                        "'passRate' has no effect",
                        "'p.gain' is both set and sampled",
                        "uses 'level'");
    }
}
