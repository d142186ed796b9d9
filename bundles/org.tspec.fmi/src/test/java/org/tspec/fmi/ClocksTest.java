package org.tspec.fmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuLoader;

/** Clocks, event mode, early return and structural parameters, on clocked.c. */
@ParameterizedClass
@EnumSource(names = {"CO_SIMULATION", "MODEL_EXCHANGE"})
final class ClocksTest {
    private static final List<String> CLOCKS =
            List.of("constant", "fixed", "changing", "countdown", "triggered", "alarm");
    private static TestFmu.Unpacked compiled;

    private final InterfaceType type;

    ClocksTest(InterfaceType type) {
        this.type = type;
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        String clocks = CLOCKS.stream()
                .map(name -> """
                        <Clock name="%1$s" valueReference="%2$d" causality="%4$s" intervalVariability="%1$s" %5$s/>
                        <Float64 name="%1$sTicks" valueReference="%3$d" causality="output" clocks="%2$d"/>""".formatted(
                                name,
                                CLOCKS.indexOf(name),
                                CLOCKS.indexOf(name) + 6,
                                name.equals("alarm") ? "output" : "input",
                                name.equals("constant") ? "intervalCounter='3' shiftCounter='1' resolution='10'" : ""))
                .collect(Collectors.joining());
        compiled = TestFmu.fmi3(folder, "CoSimulation", """
                <ModelExchange modelIdentifier="Model"/><ModelVariables>%s
                <Float64 name="held" valueReference="12" causality="input" clocks="0" start="0"/>
                <Float64 name="sampled" valueReference="13" causality="output" clocks="0"/>
                <Float64 name="u" valueReference="14" causality="input" start="0"/>
                <Float64 name="x" valueReference="15" causality="output"/>
                <Float64 name="size" valueReference="16" causality="structuralParameter" start="1" max="4"/>
                <Float64 name="row" valueReference="17"><Dimension valueReference="16"/></Float64>
                </ModelVariables><ModelStructure><ContinuousStateDerivative valueReference="14"/>
                <EventIndicator valueReference="15"/></ModelStructure>""".formatted(clocks))
                .with("sources/model.c", TestFmu.source("clocked"))
                .unpack();
    }

    /** The outputs after each step of 0.1 s. At each sample, {@code u} is its number, and {@code held} 100 times that. */
    private double[][] run(Map<String, Double> structure, String... outputs) throws Exception {
        var fmu = new TestFmu.Unpacked(
                FmuArchive.open(compiled.archive().file(), type).configured(structure), compiled.folder());
        try (var model = new TestFmu.Running(fmu.description(), FmuLoader.open("model", fmu.fmu()))) {
            FmiInstance instance = model.instance();
            FmiInstance.Transfer reader = instance.transfer(
                    Arrays.stream(outputs).map(model::variable).toList());
            instance.setUpExperiment(0, 1);
            instance.enterInitialization();
            instance.exitInitialization();
            double[][] columns = new double[outputs.length][10];
            for (int row = 1; row <= 10; row++) {
                instance.step((row - 1) / 10.0, 0.1);
                model.set("u", row);
                model.set("held", 100 * row);
                model.set("triggered", row == 2 || row == 3 || row == 6 ? 1 : 0);
                instance.raiseEvent();
                instance.handleEvent();
                reader.read(columns, row - 1);
            }
            return columns;
        }
    }

    @Test
    void ticksEachKindOfClock() throws Exception {
        double[][] counts =
                run(Map.of(), CLOCKS.stream().map(name -> name + "Ticks").toArray(String[]::new));
        assertThat(counts[0]).as("at 0.1, 0.4, 0.7 and 1 s").containsExactly(1, 1, 1, 2, 2, 2, 3, 3, 3, 4);
        assertThat(counts[1]).as("every 0.25 s").containsExactly(1, 1, 2, 2, 3, 3, 3, 4, 4, 5);
        assertThat(counts[2]).as("at 0.1, 0.3 and 0.7 s").containsExactly(1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
        assertThat(counts[3]).as("at 0.57 s").containsExactly(0, 0, 0, 0, 0, 1, 1, 1, 1, 1);
        assertThat(counts[4]).as("at each rise").containsExactly(0, 1, 1, 1, 1, 2, 2, 2, 2, 2);
        assertThat(counts[5]).as("at 0.37 s").containsExactly(0, 0, 0, 1, 1, 1, 1, 1, 1, 1);
    }

    @Test
    void aTickAtASampleSeesItsInputsAndAClockShowsItsTicks() throws Exception {
        double[][] outputs = run(Map.of(), "sampled", "alarm", "x");
        assertThat(outputs[0]).containsExactly(101, 101, 101, 404, 404, 404, 707, 707, 707, 1010);
        assertThat(outputs[1]).containsExactly(0, 0, 0, 1, 0, 0, 0, 0, 0, 0);
        assertThat(outputs[2][9]).isCloseTo(4.5, within(1e-12));
    }

    /** It insists on event mode, or else it is edited to return early without it. */
    @ParameterizedTest
    @ValueSource(strings = {"events && early", "!events"})
    void completesItsStepsWithoutClocks(String accepted, @TempDir Path folder) throws Exception {
        String source = TestFmu.source("clocked")
                .replace("events && early", accepted)
                .replace(
                        "INITIALIZING, EVENT)",
                        accepted.equals("!events") ? "INITIALIZING, RUNNING)" : "INITIALIZING, EVENT)");
        TestFmu fmu = TestFmu.fmi3(folder, "CoSimulation hasEventMode='true'", """
                <ModelVariables><Float64 name="u" valueReference="14" causality="input" start="0"/>
                <Float64 name="x" valueReference="15" causality="output"/></ModelVariables>""");
        try (var model = fmu.with("sources/model.c", source).unpack().start(Map.of("u", 2.0))) {
            model.step(0, 0.1);
            model.step(0.1, 0.2);
            assertThat(model.get("x")).isCloseTo(0.6, within(1e-12));
        }
    }

    @Test
    void aStructuralParameterReachesTheModelAndSizesArrays() throws Exception {
        assertThat(run(Map.of("size", 2.0), "fixedTicks")[0]).containsExactly(1, 1, 1, 1, 2, 2, 2, 2, 2, 3);
        assertThat(compiled.archive()
                        .configured(Map.of("size", 3.0))
                        .description()
                        .variables())
                .containsKey("row[3]")
                .doesNotContainKey("row[4]");
        assertThatThrownBy(() -> compiled.archive().configured(Map.of("size", 5.0)))
                .hasMessageContaining("cannot be 5");
    }
}
