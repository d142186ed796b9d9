package org.tspec.fmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** FMI 1.0, on legacy.c. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
final class Fmi1Test {
    private static final String DESCRIPTION = """
            <fmiModelDescription fmiVersion="1.0" modelIdentifier="Model" guid="g"><ModelVariables>
            <ScalarVariable name="slope" valueReference="0" variability="parameter"><Integer start="0"/></ScalarVariable>
            <ScalarVariable name="a" valueReference="0" causality="input"><Boolean start="false"/></ScalarVariable>
            <ScalarVariable name="b" valueReference="1" causality="input"><Boolean start="false"/></ScalarVariable>
            <ScalarVariable name="y" valueReference="0" causality="output"><Real/>
            <DirectDependency><Name>b</Name></DirectDependency></ScalarVariable>
            </ModelVariables>%s</fmiModelDescription>""";

    @Test
    void coSimulates(@TempDir Path folder) throws Exception {
        TestFmu.Unpacked fmu = new TestFmu(
                        folder, DESCRIPTION.formatted("<Implementation><CoSimulation_StandAlone/></Implementation>"))
                .withLibrary("Model.so", TestFmu.source("legacy"))
                .unpack();
        // The second run shows that the library's globals were unloaded.
        for (int run = 0; run < 2; run++) {
            try (var model = fmu.start(Map.of("slope", -3.0))) {
                model.step(0, 1);
                model.instance()
                        .transfer(List.of(model.variable("a"), model.variable("b")))
                        .write(new double[][] {{1}, {1}}, 0);
                model.step(1, 0.5);
                assertThat(model.get("y")).isEqualTo(-1.5);
                assertThat(model.getAll("a", "b")).containsExactly(1, 1);
                assertThat(model.variable("slope").causality()).isEqualTo(Variable.Causality.PARAMETER);
                assertThat(fmu.description().feedsThrough(model.variable("a"), model.variable("y")))
                        .isFalse();
                assertThat(fmu.description().feedsThrough(model.variable("b"), model.variable("y")))
                        .isTrue();
                assertThatThrownBy(() -> model.step(2, 1)).hasMessage("model answered fmiDoStep with fmiError");
            }
        }
    }

    @Test
    void integratesModelExchangeWithItsTimeEvents(@TempDir Path folder) throws Exception {
        String description = DESCRIPTION.formatted("").replace("guid=", "numberOfContinuousStates='1' guid=");
        // The library is found although it is not named after the model.
        TestFmu.Unpacked fmu = new TestFmu(folder, description)
                .withLibrary("Renamed.so", TestFmu.source("legacy"))
                .unpack();
        try (var model = fmu.start(Map.of("slope", 2.0))) {
            model.step(0, 0.5);
            model.set("slope", 6);
            model.step(0.5, 0.5);
            assertThat(model.get("y")).isCloseTo(-(2 * 0.5 + 6 * 0.25) + 6 * 0.25, within(1e-6));
        }
    }

    @Test
    void namesTheLibrariesAmongWhichItCannotChoose(@TempDir Path folder) {
        TestFmu fmu = new TestFmu(folder, DESCRIPTION.formatted(""))
                .with("binaries/linux64/a.so", "")
                .with("binaries/linux64/b.so", "");
        assertThatThrownBy(fmu::unpack)
                .hasMessageEndingWith(
                        "lacks binaries/linux64/Model.so, which its modelIdentifier names; it has binaries/linux64/a.so, binaries/linux64/b.so");
    }
}
