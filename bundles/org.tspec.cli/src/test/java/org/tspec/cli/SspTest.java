package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An SSP archive with a nested system, against the closed form of its loop, and the ways in which it can be wrong. */
class SspTest {
    private static final Path SOURCES = Sandbox.ROOT.resolve("bundles/org.tspec.cli/src/test/resources/ssp");
    private static final String SPEC = """
            system S {
                ssp "system.ssp"
                timestep 5 ms
                input target = controller.target
                output x = rig.plant.position
                output measured = `rig.sensor`.measured
            }
            test AsItIs on S { duration 1 s  drive target = 10 }
            test Changed on S { duration 1 s  drive target = 10  set rig.plant.damping = 8  fault controller.measured gain 2 }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Controller", "Plant", "Sensor");
    }

    /** Packs the archive, with one piece of its texts replaced. */
    private void pack(String piece, String replacement) throws IOException {
        var texts = new HashMap<String, String>();
        for (String path : List.of("SystemStructure.ssd", "resources/site values.ssv")) {
            texts.put(path, Files.readString(SOURCES.resolve(path.replace("resources/site ", ""))));
        }
        assertThat(texts.values()).anyMatch(text -> text.contains(piece));
        texts.replaceAll((_, text) -> text.replace(piece, replacement));
        Archives.ssp(sandbox, texts, "Controller", "Plant", "Sensor");
    }

    /**
     * The bindings give kp = 6, damping = 4 and a start at 2 m. The sensor reads x + 0.5 in metres; the controller gets
     * centimetres, times 0.02, plus 1, which is 2 x + 2.
     */
    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void runsANestedSystemWithItsParametersUnitsAndTransformations(String version) throws IOException {
        pack("version=\"2.0\"", "version=\"" + version + "\"");
        Sandbox.Ended ended = sandbox.run(SPEC);
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(ended.err()).doesNotContain("warning");
        Map<String, double[]> asItIs = sandbox.trace("AsItIs");
        double[] changed = sandbox.trace("Changed").get("x");
        for (int row = 0; row <= 200; row++) {
            double x = 4 - 2 * Math.pow(1 - 0.005 * 6 * 2 / 4, row);
            assertThat(asItIs.get("x")[row]).isCloseTo(x, within(1e-11));
            // The cycle is broken behind the plant, so the sensor shows the position of the row before.
            assertThat(asItIs.get("measured")[row])
                    .isCloseTo(asItIs.get("x")[Math.max(0, row - 1)] + 0.5, within(1e-11));
            assertThat(changed[row]).isCloseTo(1.5 + 0.5 * Math.pow(1 - 0.005 * 6 * 4 / 8, row), within(1e-11));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            version="2.0"              | version="3.0"                         | error: line 2 of SystemStructure.ssd in 'system.ssp': the SSP version '3.0' is not supported
            ssc:LinearTransformation   | ssc:IntegerMappingTransformation      | IntegerMappingTransformation does not fit 'rig.plant.damping'
            <ssd:Elements>             | <ssd:Elements><ssd:SignalDictionaryReference name="b" dictionary="bus"/> | no system around this has the signal dictionary 'bus'
            source="resources/Plant.fmu" | ~~                                  | a component without a source is not supported
            resources/Plant.fmu"       | Plant.mo" type="text/x-modelica"      | the type text/x-modelica is not supported
            resources/Plant.fmu        | ../Plant.fmu                          | leads outside the archive
            resources/Plant.fmu        | resources/Plnt.fmu                    | did you mean 'resources/Plant.fmu'?
            resources/Plant.fmu        | resources/site values.ssv             | 'resources/site values.ssv' is not a usable zip archive
            m="1" factor="0.01"        | kg="1"                                | cannot convert m to cm, as they measure different things
            name="drive" kind="input"  | name="drive" kind="output"            | both receive
            startConnector="command"   | startConnector="comand"               | did you mean 'command'?
            <ssv:Real value="6"/>      | <ssv:Real value="6,5"/>               | the value '6,5' is not a finite number
            <ssv:Real value="6"/>      | <ssv:Boolean value="true"/>           | this Boolean does not fit 'controller.kp'
            <ssv:Real value="6"/>      | <ssv:Real value="6 7"/><ssv:Dimension size="2"/> | 'controller.kp' is given 2 values, but has 1
            target="rig.friction"      | target="rig.fiction"                  | no variable is named 'rig.fiction', so this value has no effect
            </ssd:Elements>            | ~~                                    | SystemStructure.ssd in 'system.ssp' is broken at line
            <ssd:SystemStructureDescription | <!DOCTYPE a [<!ENTITY e SYSTEM "spec.tspec">]><ssd:SystemStructureDescription id="&e;" | is broken at line
            """)
    void refusesByName(String piece, String replacement, String message) throws IOException {
        pack(piece, replacement);
        Sandbox.Ended ended = sandbox.check(SPEC);
        assertThat(ended.err()).contains(message).containsOnlyOnce("error:").doesNotContain("tspec-ssp-");
        assertThat(ended.status()).isEqualTo(2);
    }

    @Test
    void anExportIsNotRunOnItsOldSspWhenOnlyAnFmuBesideItIsNew() throws IOException {
        pack("Loop", "Loop");
        Path spec = sandbox.write(
                "spec.tspec", SPEC + "test T on S { duration 1 s  expect always x < 99 }  campaign C { include T }");
        assertThat(sandbox.tspec("export", spec, "--out", sandbox.path("a")).status())
                .isZero();
        assertThat(sandbox.tspec("check", sandbox.path("a")).status()).isZero();

        sandbox.write("a/fmus/controller.fmu", "a newer version");

        Sandbox.Ended ended = sandbox.tspec("run", sandbox.path("a"), "--out", sandbox.path("out"));
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("controller.fmu has changed", "put the new FMU into that SSP");
    }

    /** Each mutant must end in a diagnostic or in "ok", never in a fault of the tool. */
    @Test
    void noDamageToASystemBreaksTheChecker() throws IOException {
        pack("Loop", "Loop");
        String spec = """
                system S { ssp "system.ssp" fmu p = "Plant.fmu" every 2 ms fmu q = "Sensor.fmu" with jacobi = true
                connect p . * -> q . * connect rig . plant . position -> p . force gain 2 offset 1
                fault q . position stuck at 1 during [ 0 s , 1 s ] input u = controller . target }
                test T on S { duration 1 s fault rig . plant . force delay 2 ms set controller . kp = 1 }""";
        assertThat(sandbox.check(spec).status()).isZero();
        List<String> words = List.of(spec.split("\\s+"));
        var random = new SplittableRandom(11);
        for (int trial = 0; trial < 40; trial++) {
            var mutant = new ArrayList<>(words);
            mutant.set(
                    random.nextInt(words.size()),
                    random.nextInt(3) == 0 ? "" : words.get(random.nextInt(words.size())));
            Sandbox.Ended ended = sandbox.check(String.join(" ", mutant));
            assertThat(ended.status())
                    .as("%s%n%s", String.join(" ", mutant), ended.err())
                    .isIn(0, 2);
        }
    }

    @Test
    void refusesAnEntryThatLeavesTheArchive() throws IOException {
        Archives.ssp(sandbox, Map.of("SystemStructure.ssd", "", "../stray.txt", ""));
        assertThat(sandbox.check(SPEC).err()).contains("its entry '../stray.txt' leaves the archive's folder");
    }
}
