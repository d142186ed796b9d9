package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tspec.export.tester.Testers.belowTen;
import static org.tspec.export.tester.Testers.column;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.export.tester.PackedFmu.Result;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable.Storage;
import org.tspec.fmi.internal.binding.FmuFailure;

/** What an importer sees of a tester: its files, its variables and its timing. */
class TesterFmuTest {
    private static final Result UNDECIDED = new Result(-1, 0);

    @TempDir
    Path temp;

    private PackedFmu packed(Tester tester, FmiVersion version) throws Exception {
        return new PackedFmu(TesterFmu.pack(tester, version), temp);
    }

    @ParameterizedTest
    @EnumSource
    void theVerdictComesOneStepAfterTheDurationAndStays(FmiVersion version) throws Exception {
        PackedFmu fmu = packed(belowTen(0), version);
        assertThat(fmu.archive.description().stopTime()).hasValue(0.4);
        assertThat(fmu.archive.description().step()).hasValue(new StepSize(1, 10));
        var driven = new ArrayList<Double>();
        var results = new ArrayList<Result>();
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0);
            for (double y : new double[] {0, 5, 2, 7, 99, 99}) {
                run.set("y", y);
                driven.add(run.get("u"));
                run.step(0.1);
                results.add(run.result());
            }
        }
        var passed = new Result(1, 3);
        assertThat(driven).containsExactly(1.0, 2.0, 3.0, 4.0, 4.0, 4.0);
        assertThat(results).containsExactly(UNDECIDED, UNDECIDED, UNDECIDED, passed, passed, passed);
    }

    @ParameterizedTest
    @CsvSource({
        "12, 0, 0, 0, 0, -2",
        "0, 0, 0, 12, 0, -2",
        "0, 10, 0, 0, 0, 0",
        "0, NaN, 0, 0, 0, -Infinity",
        "1, 2, 9, 4, 1, 1"
    })
    void everyRowCounts(double first, double second, double third, double last, int verdict, double robustness)
            throws Exception {
        assertThat(packed(belowTen(0), FmiVersion.V2).judge(column("y", first, second, third, last)))
                .isEqualTo(new Result(verdict, robustness));
    }

    @Test
    void shorterStepsFromAnyStartTimeSampleOnlyTheRows() throws Exception {
        var driven = new ArrayList<Double>();
        try (PackedFmu.Run run = packed(belowTen(0), FmiVersion.V2).newRun()) {
            run.start(7.03);
            for (double y : new double[] {0, 99, 5, 99, 2, 99, 6, 99}) {
                run.set("y", y);
                driven.add(run.get("u"));
                run.step(0.05);
            }
            assertThat(run.result()).isEqualTo(new Result(1, 4));
        }
        assertThat(driven).containsExactly(1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0);
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0", "0.2, 99", "0.03, 0"})
    void aSkippedRowLeavesTheVerdictUndecided(double step, double y) throws Exception {
        try (PackedFmu.Run run = packed(belowTen(0), FmiVersion.V3).newRun()) {
            run.start(0);
            for (int count = 0; count < 20; count++) {
                run.set("y", y);
                run.step(step);
            }
            assertThat(run.result()).isEqualTo(UNDECIDED);
            assertThat(run.log()).containsOnlyOnce("no step started at 0.1 s").contains("step by 0.1 s");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anUnconnectedTesterDoesNotPass(FmiVersion version) throws Exception {
        try (PackedFmu.Run run = packed(belowTen(0), version).newRun()) {
            run.start(0);
            for (int row = 0; row < 4; row++) {
                run.step(0.1);
            }
            assertThat(run.result().verdict()).isEqualTo(-1);
            assertThat(run.log()).contains("y was never set");
        }
    }

    @Test
    void theVerdictCannotBeSet() throws Exception {
        try (PackedFmu.Run run = packed(belowTen(0), FmiVersion.V2).newRun()) {
            run.start(0, Map.of("verdict", 1.0));
            assertThatThrownBy(() -> run.set("verdict", 1)).isInstanceOf(FmuFailure.class);
            assertThat(run.log()).contains("verdict is not an input");
            assertThat(run.result()).isEqualTo(UNDECIDED);
        }
    }

    @Test
    void timeCannotGoBack() throws Exception {
        try (PackedFmu.Run run = packed(belowTen(0), FmiVersion.V2).newRun()) {
            run.start(0);
            assertThatThrownBy(() -> run.step(-0.1)).isInstanceOf(FmuFailure.class);
            assertThat(run.log()).contains("cannot step by -0.1 s from 0 s");
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 1", "12, -1"})
    void missingInitialValuesNeverDecideTheVerdict(double firstOutput, int verdict) throws Exception {
        assertThat(packed(belowTen(firstOutput), FmiVersion.V2)
                        .judge(column("y", 0, 5, 5, 5))
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void signalsKeepTheirNamesUnlessTheTesterNeedsThem() throws Exception {
        Trace inputs = column("verdict", 1).with(column("verdict_", 2)).with(column("a<ä> & \"b\"", 3));
        PackedFmu fmu = packed(Testers.of(inputs, "time", 0, Testers.below("time", 1)), FmiVersion.V3);
        ModelDescription description = fmu.archive.description();
        assertThat(description.warnings()).isEmpty();
        assertThat(description.variables().keySet())
                .containsExactly(
                        "verdict__",
                        "verdict_",
                        "a<ä> & \"b\"",
                        "time_",
                        "verdict",
                        "robustness",
                        "exactTiming",
                        "time");
        assertThat(description.variables().get("verdict_").unit()).isEqualTo("m/s");
        assertThat(fmu.judge(column("time_", 4))).isEqualTo(new Result(0, -3));
    }

    private static Tester typed(Storage storage, double value) {
        Tester real = Testers.of(column("u", 0, value), "y", 0, Testers.below("y", 0.5));
        return new Tester(
                real.name(),
                real.ports(),
                Map.of("u", storage, "y", storage),
                real.inputs(),
                real.given(),
                real.requirements(),
                null,
                null,
                real.timing());
    }

    @ParameterizedTest
    @CsvSource({
        "V2, INT8, INT32, -128", "V2, BOOLEAN, BOOLEAN, 1", "V2, FLOAT32, FLOAT64, 0.1", "V3, FLOAT32, FLOAT32, 0.25",
        "V3, INT8, INT8, -128", "V3, UINT8, UINT8, 255", "V3, INT16, INT16, -32768", "V3, UINT16, UINT16, 65535",
        "V3, UINT32, UINT32, 4294967295", "V3, INT64, INT64, -1e18", "V3, UINT64, UINT64, 1e19",
                "V3, BOOLEAN, BOOLEAN, 1"
    })
    void everyTypeGoesOutAndComesBack(FmiVersion version, Storage storage, Storage carrier, double value)
            throws Exception {
        PackedFmu fmu = packed(typed(storage, value), version);
        assertThat(fmu.archive.description().variables().get("u").storage()).isEqualTo(carrier);
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0);
            run.step(0.1);
            assertThat(run.get("u")).isEqualTo(value);
            run.set("y", value);
            run.step(0.1);
            assertThat(run.get("robustness")).isEqualTo(0.5 - Math.max(0, value));
        }
    }

    @Test
    void anInputThatItsTypeCannotHoldLeavesTheVerdictUndecided() throws Exception {
        assertThat(packed(typed(Storage.INT64, 1e10), FmiVersion.V2).judge(column("y", 0, 0)))
                .isEqualTo(UNDECIDED);
    }

    @ParameterizedTest
    @EnumSource
    void equalTestersGiveEqualBytes(FmiVersion version) {
        assertThat(TesterFmu.pack(new RandomRun(1).tester, version))
                .isEqualTo(TesterFmu.pack(new RandomRun(1).tester, version));
        assertThat(TesterFmu.runtimeSpec(belowTen(0), version).token())
                .isNotEqualTo(TesterFmu.runtimeSpec(belowTen(1), version).token());
    }

    @ParameterizedTest
    @CsvSource({"V2, win64", "V3, x86_64-windows"})
    void thereIsALibraryForWindows(FmiVersion version, String platform) throws Exception {
        Path library = packed(belowTen(0), version).folder.resolve("binaries/" + platform + "/tspec_runtime.dll");
        Assumptions.assumeTrue(
                Files.exists(library) || System.getenv("TSPEC_REQUIRE_TOOLS") != null, "mingw-w64 is not installed");
        assertThat(Files.readAllBytes(library)).startsWith('M', 'Z');
    }

    @Test
    void theSourcesAloneMakeATester() throws Exception {
        PackedFmu fmu = packed(belowTen(0), FmiVersion.V3);
        Files.delete(fmu.folder.resolve(fmu.archive.libraryPath()));
        assertThat(fmu.judge(column("y", 0, 11, 0, 0))).isEqualTo(new Result(0, -1));
    }

    /** The header here puts the prefix before one function, as the standard's does before all. */
    @Test
    void withTheHeadersOfFmiTheSourcesDefineTheirPrefix() throws Exception {
        PackedFmu fmu = packed(belowTen(0), FmiVersion.V3);
        Path headers = Path.of(System.getProperty("tspec.root"))
                .resolve("bundles/org.tspec.fmi/src/main/resources/org/tspec/fmi/internal/source");
        Files.writeString(fmu.folder.resolve("fmi3Functions.h"), """
                #define PASTE(a, b) a##b
                #define JOIN(a, b) PASTE(a, b)
                #define fmi3DoStep JOIN(FMI3_FUNCTION_PREFIX, fmi3DoStep)
                #include_next "fmi3Functions.h"
                """);
        Process compiler = new ProcessBuilder(
                        "sh", "-c", "${CC:-cc} -I. -I\"$0\" -S sources/fmi3.c -o -", headers.toString())
                .directory(fmu.folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(compiler.getInputStream()).asString(StandardCharsets.UTF_8).contains("tspec_runtime_fmi3DoStep");
        assertThat(compiler.waitFor()).isZero();
    }

    /** Unless they are hidden, functions such as {@code advance} are taken for those of the C library. */
    @Test
    void theSourcesNeedNoSpecialFlags() throws Exception {
        PackedFmu fmu = packed(belowTen(0), FmiVersion.V2);
        Process compiler = new ProcessBuilder(
                        "sh", "-c", "${CC:-cc} -shared -fPIC sources/*.c -lm -o " + fmu.archive.libraryPath())
                .directory(fmu.folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(compiler.getInputStream()).isEmpty();
        assertThat(compiler.waitFor()).isZero();
        assertThat(fmu.judge(column("y", 0, 11, 0, 0))).isEqualTo(new Result(0, -1));
    }
}
