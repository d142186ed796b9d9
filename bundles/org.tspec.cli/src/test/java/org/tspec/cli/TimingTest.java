package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Steps that are no whole nanoseconds, and FMUs whose clock does not start at 0. */
class TimingTest {
    private Sandbox sandbox;

    @BeforeEach
    void copyFmus(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Probe", "Lag");
        Archives.edit(
                sandbox,
                "Probe",
                "<DefaultExperiment[^>]*>",
                "<DefaultExperiment startTime='20' stopTime='21' stepSize='0.0333333333333333'/>");
    }

    /** Packages ticker.c, with an experiment of one second. */
    private void ticker(int rate, int start) throws IOException {
        String source = Files.readString(Sandbox.ROOT.resolve("bundles/org.tspec.cli/src/test/resources/ticker.c"));
        try (FileSystem zip = FileSystems.newFileSystem(sandbox.path("Ticker.fmu"), Map.of("create", true))) {
            Files.writeString(
                    Files.createDirectory(zip.getPath("sources")).resolve("model.c"),
                    "#define RATE " + rate + "\n" + source);
            Files.writeString(zip.getPath("modelDescription.xml"), """
                    <fmiModelDescription fmiVersion="2.0" modelName="Ticker" guid="g">
                    <CoSimulation modelIdentifier="Model"><SourceFiles><File name="model.c"/></SourceFiles></CoSimulation>
                    <DefaultExperiment startTime="%s" stopTime="%s" stepSize="%s"/>
                    <ModelVariables>
                    <ScalarVariable name="ticks" valueReference="0" causality="output"><Real/></ScalarVariable>
                    <ScalarVariable name="began" valueReference="1" causality="output"><Real/></ScalarVariable>
                    <ScalarVariable name="elapsed" valueReference="2" causality="output"><Real/></ScalarVariable>
                    </ModelVariables><ModelStructure/></fmiModelDescription>""".formatted(start, start + 1, 1.0 / rate));
        }
    }

    private Sandbox.Ended simulate(String fmu, Object... flags) {
        return sandbox.tspec(Stream.concat(
                        Stream.of("simulate", sandbox.path(fmu + ".fmu"), "--output-file", sandbox.path("out.csv")),
                        Stream.of(flags))
                .toArray());
    }

    private Map<String, double[]> result() throws IOException {
        return Sandbox.columns(sandbox.path("out.csv"));
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 6000, 4096})
    void anFmuTicksOnceInEachOfItsOwnSteps(int rate) throws IOException {
        ticker(rate, 0);
        assertThat(simulate("Ticker").err()).isEmpty();
        assertThat(result().get("ticks"))
                .containsExactly(IntStream.rangeClosed(0, rate).asDoubleStream().toArray());
        assertThat(result().get("time"))
                .containsExactly(IntStream.rangeClosed(0, rate)
                        .mapToDouble(row -> (double) row / rate)
                        .toArray());
    }

    @Test
    void initWritesTheExactStepAndTheStartTimeAndItsSpecMatchesItsOwnTrace() throws IOException {
        ticker(6000, 2);
        assertThat(sandbox.tspec("init", sandbox.path("Ticker.fmu")).status()).isZero();
        String spec = Files.readString(sandbox.path("Ticker.tspec"));
        assertThat(spec).contains("timestep 1 s / 6000\n", "with startTime = 2 s", "duration 1 s\n");
        assertThat(sandbox.run(spec).status()).isZero();
        assertThat(sandbox.trace("Smoke").get("ticks")).hasSize(6001).endsWith(6000);
        assertThat(sandbox.trace("Smoke").get("began")).containsOnly(2);

        Files.copy(
                sandbox.path("out")
                        .resolve(sandbox.job("Smoke").at("/cases/0/trace").asString()),
                sandbox.path("was.csv"));
        Sandbox.Ended again = sandbox.run("""
                system S { fmu m = "Ticker.fmu"  output ticks = m.ticks }
                test Same on S { expect ticks matches "was.csv" with absolute = 0, relative = 0 }
                """);
        assertThat(again.err()).isEmpty();
        assertThat(again.status()).isZero();
    }

    @Test
    void simulateRunsOnTheFmusClockAndSoDoesItsTable() throws IOException {
        Path table = sandbox.write("in.csv", "time,u,gear,enable\n20,0,0,0\n20.5,1,-2147483648,0\n21,2,0,0\n");
        Sandbox.Ended ended = simulate("Probe", "--input-file", table, "--output-interval", 0.25);
        assertThat(ended.err()).isEmpty();
        assertThat(ended.out()).contains("5 rows, from 20 s to 21 s");
        assertThat(result().get("time")).containsExactly(20, 20.25, 20.5, 20.75, 21);
        assertThat(result().get("clock")).containsExactly(20, 20.25, 20.5, 20.75, 21);
        assertThat(result().get("echo")).containsExactly(0, 0, 0.5, 1, 1.5);
        assertThat(sandbox.path("out.csv")).content().contains(",-2147483648,");
    }

    @Test
    void theStartTimeOfSimulateMayBeNegativeOrFarFromZeroButNotAfterTheStopTime() throws IOException {
        simulate("Probe", "--start-time", "-0.5", "--stop-time", 0, "--output-interval", 0.25);
        assertThat(result().get("clock")).containsExactly(-0.5, -0.25, 0);

        simulate("Probe", "--start-time", "30000000.1", "--stop-time", "30000000.4", "--output-interval", 0.1);
        assertThat(result().get("time"))
                .containsExactly(new double[] {30000000.1, 30000000.2, 30000000.3, 30000000.4}, within(1e-8));

        Sandbox.Ended refused = simulate("Probe", "--stop-time", 5);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("the stop time, 5 s, is not after the start time, 20 s", "--start-time");
    }

    @Test
    void aSystemStartsWhereItsOptionOrItsSspOrItsFmusSay() throws IOException {
        Archives.ssp(sandbox, Map.of("SystemStructure.ssd", """
                <SystemStructureDescription version="1.0" name="s"><System name="s"><Elements>
                <Component name="p" source="resources/Probe.fmu"/><Component name="lag" source="resources/Lag.fmu"/>
                </Elements></System><DefaultExperiment startTime="7"/></SystemStructureDescription>"""), "Probe", "Lag");
        Sandbox.Ended ended = sandbox.run("""
                system Own { fmu p = "Probe.fmu"  output clock = p.clock }
                system Given { fmu p = "Probe.fmu"  fmu lag = "Lag.fmu"  with startTime = -3 s  output clock = p.clock
                    output y = lag.y }
                system Archive { ssp "system.ssp"  output clock = p.clock }
                test A on Own { duration 1 s }
                test B on Given { duration 1 s }
                test C on Archive { duration 1 s }
                """);
        assertThat(ended.status()).as(ended.err()).isZero();
        for (var start : Map.of("A", 20, "B", -3, "C", 7).entrySet()) {
            Map<String, double[]> trace = sandbox.trace(start.getKey());
            assertThat(trace.get("time")).startsWith(0).endsWith(1);
            assertThat(trace.get("clock"))
                    .containsExactly(
                            Arrays.stream(trace.get("time"))
                                    .map(time -> time + start.getValue())
                                    .toArray(),
                            within(1e-12));
        }
    }

    @Test
    void fmusThatProposeDifferentStartTimesNeedAChoice() throws IOException {
        Sandbox.Ended ended = sandbox.check("system S { fmu p = \"Probe.fmu\"  fmu lag = \"Lag.fmu\" }");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.out() + ended.err())
                .contains("0 s for 'lag'", "20 s for 'p'", "add before this: with startTime = 0 s");
    }

    @Test
    void anExportKeepsTheStepAndTheStartTime() throws IOException, InterruptedException {
        Path spec = sandbox.write("all.tspec", """
                system S { fmu p = "Probe.fmu"  input u = p.u  output clock = p.clock  output echo = p.echo }
                test T on S {
                    duration 10 s
                    drive u = step(1 s / 3)
                    expect always abs(clock - 20 - time) < 1e-12
                    expect always abs(echo - step(11 s / 30)) < 0.5
                }
                campaign All { include T }
                """);
        Sandbox.Ended ended = sandbox.tspec("export", spec, "--out", sandbox.path("all"));
        assertThat(ended.status()).as(ended.err()).isZero();
        JsonNode test =
                JsonMapper.shared().readTree(sandbox.path("all/manifest.json")).at("/tests/0");
        assertThat(test.get("step").asDouble()).isEqualTo(1.0 / 30);
        assertThat(test.get("startTime").asDouble()).isEqualTo(20);
        assertThat(test.get("stopTime").asDouble()).isCloseTo(30 + 1.0 / 30, within(1e-13));
        assertThat(sandbox.path("all/tests/T/T_ref.opt")).content().startsWith("StartTime,20\nStopTime,30\n");
        assertThat(Sandbox.columns(sandbox.path("all/tests/T/T_in.csv")).get("\"time\""))
                .startsWith(20)
                .endsWith(30);

        sandbox.run("""
                system S {
                    ssp "all/tests/T/T.ssp"
                    with jacobi = true
                    output clock = p.clock
                }
                test Imported on S { duration 10 s + 1 s / 30 }
                """);
        assertThat(sandbox.trace("Imported").get("clock")).hasSize(302).startsWith(20);

        Path python = Path.of(System.getenv().getOrDefault("TSPEC_TOOLS", ""), "fmpy/bin/python");
        assumeTrue(
                Files.isExecutable(python) || System.getenv("TSPEC_REQUIRE_TOOLS") != null, "FMPy is not at " + python);
        Process script = new ProcessBuilder(
                        python.toString(), sandbox.path("all/run_with_fmpy.py").toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("1 passed");
        assertThat(script.waitFor()).isZero();
    }
}
