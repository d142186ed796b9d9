package org.tspec.fmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.fmi.internal.binding.FmuFailure;

/** The types, arrays and structure of FMI 3, on types.c and on the shim. */
final class Fmi3Test {
    private static TestFmu.Unpacked types;

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        String pairs = Arrays.stream(Variable.Storage.values())
                .filter(storage -> storage != Variable.Storage.FLOAT64)
                .map(storage -> "<%1$s name='%1$s' valueReference='%2$d'><Dimension start='2'/></%1$s>"
                        .formatted(storage.fmi3Name(), storage.fmi3Name().hashCode() & 0xffffff))
                .collect(Collectors.joining());
        types = TestFmu.fmi3(folder, "CoSimulation", """
                <TypeDefinitions><EnumerationType name="Gear"><Item name="R" value="-1"/><Item name="D" value="4"/>
                </EnumerationType></TypeDefinitions><ModelVariables>
                <Float64 name="A" valueReference="0" causality="input" start="1 2 3 4 5 6">
                <Dimension start="2"/><Dimension valueReference="2"/><Alias name="B"/></Float64>
                <Float64 name="sum" valueReference="1" causality="output"><Dimension start="2"/></Float64>
                <UInt64 name="n" valueReference="2" causality="structuralParameter" start="3"/>
                <Enumeration name="gear" valueReference="3" causality="input" declaredType="Gear" start="4"/>
                %s</ModelVariables>
                <ModelStructure><Output valueReference="1" dependencies="0"/></ModelStructure>""".formatted(pairs))
                .with("sources/model.c", TestFmu.source("types"))
                .unpack();
    }

    @Test
    void describesArraysAndEnumerations() throws FmuFailure {
        try (var model = types.start()) {
            assertThat(model.variable("A[2,1]").start()).isEqualTo(4);
            assertThat(model.variable("n").settable()).isFalse();
            assertThat(model.variable("gear"))
                    .extracting(Variable::min, Variable::max, Variable::isDiscrete)
                    .containsExactly(-1.0, 4.0, true);
            assertThat(types.description().feedsThrough(model.variable("B[2,3]"), model.variable("sum[2]")))
                    .isTrue();
            assertThat(types.description().feedsThrough(model.variable("gear"), model.variable("sum[2]")))
                    .isFalse();
            assertThat(types.description().warnings()).isEmpty();
        }
    }

    @Test
    void setsOneElementAndKeepsTheOthers() throws FmuFailure {
        try (var model = types.start(Map.of("A[2,1]", -4.0))) {
            model.set("B[1,3]", -3);
            assertThat(model.getAll("A[2,3]", "sum[1]", "A[1,3]", "A[2,1]", "A[1,1]"))
                    .containsExactly(6, 0, -3, -4, 1);
        }
    }

    /** The standard forbids that within a step. */
    @Test
    void neverGetsAPartlyDrivenArrayOnceItIsSet(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("calls.txt");
        try (var model =
                new TestFmu.Unpacked(types.archive().withCallLog(log), types.folder()).start(Map.of("A[1,1]", 7.0))) {
            model.set("A[1,2]", 8);
            model.set("A[2,3]", 9);
        }
        assertThat(Files.readAllLines(log))
                .filteredOn(call -> call.contains("Float64"))
                .hasSize(4)
                .endsWith("fmi3SetFloat64(valueReferences=[0], values=[7, 8, 3, 4, 5, 9]) -> OK");
    }

    @ParameterizedTest
    @CsvSource({
        "Int8, -128, 127",
        "UInt8, 0, 255",
        "Int16, -32768, 32767",
        "UInt16, 0, 65535",
        "Int32, -2147483648, 2147483647",
        "UInt32, 0, 4294967295",
        "Int64, -9223372036854775808, 9223372036854775807",
        "UInt64, 0, 18446744073709551615",
        "Boolean, 0, 1"
    })
    void movesTheWholeRangeOfAnIntegerAndNoMore(String type, double min, double max) throws FmuFailure {
        try (var model = types.start()) {
            var random = new SplittableRandom(2);
            for (int trial = 0; trial < 50; trial++) {
                double first = trial == 0 ? min : Math.floor(random.nextDouble(min, max));
                model.set(type + "[1]", first);
                model.set(type + "[2]", max);
                assertThat(model.getAll(type + "[1]", type + "[2]")).containsExactly(first, max);
                assertThat(model.get("sum[1]")).isEqualTo(first + max);
            }
            for (double wrong : new double[] {2 * max + 1, 2 * min - 1, 0.5, Double.NaN}) {
                assertThatThrownBy(() -> model.set(type + "[1]", wrong)).hasMessageEndingWith("whose type is " + type);
            }
        }
    }

    @Test
    void readsRealsOfBothWidthsTogether() throws FmuFailure {
        try (var model = types.start(Map.of("Float32[2]", 0.1))) {
            assertThat(model.getAll("A[1,2]", "Float32[2]", "sum[1]")).containsExactly(2, 0.1f, 0.1f);
        }
    }

    @Test
    void setsStringsAndBinaries() throws FmuFailure {
        try (var model = types.start()) {
            model.instance().setText(model.variable("String[2]"), "é");
            model.instance().setText(model.variable("Binary[1]"), "00ff10");
            assertThat(model.get("sum[2]")).isEqualTo('a' + 0xc3 + 0xa9 + 0xff + 0x10 + 2);
            assertThatThrownBy(() -> model.instance().setText(model.variable("Binary[1]"), "xyz"))
                    .hasMessageContaining("hexadecimal");
        }
    }

    @Test
    void endsTheRunAtTheFirstStepThatIsNotCompleted() throws FmuFailure {
        try (var model = types.start()) {
            model.step(0, 1);
            assertThatThrownBy(() -> model.step(1, 1)).hasMessage("model ended the run");
        }
        try (var model = types.start()) {
            assertThatThrownBy(() -> model.step(0, 1.5)).hasMessage("model ended the run");
        }
    }

    @Test
    void runsAndLogsAModelOfTheShim(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("calls.txt");
        FmuArchive lag = FmuArchive.open(Path.of(System.getProperty("tspec.root"), "fmus/target/fmus/Lag3.fmu"));
        try (var model = TestFmu.unpack(lag.withCallLog(log), folder).start(Map.of("tau", 0.5))) {
            model.set("u", 2);
            model.step(0, 0.5);
            assertThat(model.get("y")).isCloseTo(2 * (1 - Math.exp(-1)), within(1e-12));
        }
        assertThat(Files.readAllLines(log))
                .containsSubsequence(
                        "fmi3SetFloat64(valueReferences=[2], values=[0.5]) -> OK",
                        "fmi3ExitInitializationMode() -> OK",
                        "fmi3DoStep(currentCommunicationPoint=0.0, communicationStepSize=0.5) -> OK",
                        "fmi3FreeInstance()");
    }
}
