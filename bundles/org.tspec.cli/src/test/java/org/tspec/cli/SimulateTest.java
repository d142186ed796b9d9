package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Probe", "Faulty");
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

    /** The command in a process of its own, which has the folder as its working directory. */
    private Process start(String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Files.createDirectories(folder.resolve("log"))
                        .resolve("out")
                        .toFile());
        builder.environment()
                .put("TMPDIR", Files.createDirectories(folder.resolve("temp")).toString());
        return builder.start();
    }

    @Test
    void theDefaultExperimentFollowsTheClosedForm() throws IOException {
        Sandbox.Ended ended = simulate("Lag", "--start-value", "u=2", "--start-value", "tau=0.5");
        assertThat(ended).isEqualTo(new Sandbox.Ended(0, "Wrote out.csv: 1001 rows, from 0 s to 10 s\n", ""));
        Map<String, double[]> result = result();
        assertThat(result.get("y"))
                .containsExactly(
                        IntStream.rangeClosed(0, 1000)
                                .mapToDouble(row -> 2 * (1 - Math.exp(-row * 0.01 / 0.5)))
                                .toArray(),
                        within(1e-12));
    }

    @Test
    void aDiscreteRealIsHeld() throws IOException {
        EditedFmu.describe(sandbox.path("Probe.fmu"), xml -> xml.replaceFirst("\"continuous\"", "\"discrete\""));
        simulate(
                "Probe",
                "--input-file",
                sandbox.write("in.csv", "time,u\n0,0\n2,4\n"),
                "--stop-time",
                3,
                "--output-interval",
                1);
        assertThat(result().get("echo")).containsExactly(0, 0, 0, 4);
    }

    @Test
    void startValuesOfEveryTypeAndChosenVariables() throws IOException {
        simulate(
                "Probe",
                "--stop-time",
                "10ms",
                "--start-value",
                "label=a=b c",
                "--start-value",
                "inverted=true",
                "--start-value",
                "offset=-4",
                "--output-variable",
                "labelLength",
                "--output-variable",
                "enableEcho",
                "--output-variable",
                "offset");
        assertThat(sandbox.path("out.csv")).hasContent("time,labelLength,enableEcho,offset\n0,5,1,-4\n0.01,5,1,-4\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    --start-value     | gian=2     | did you mean 'gain'?
                    --start-value     | gain=1,5   | the decimal mark is a point
                    --start-value     | offset=0.5 | 'offset' cannot be '0.5'
                    --start-value     | echo=1     | 'echo' is an output that takes no start value
                    --output-variable | ecoh       | did you mean 'echo'?
                    --stop-time       | soon       | is not a time
                    --output-interval | 1e-9       | and the limit is 50000000
                    --interface-type  | me         | does not offer model exchange
                    --interface-type  | se         | is neither cs nor me
                    --solver          | cvode      | is not adaptive, stiff or euler
                    --input-file      | none.csv   | does not exist
                    """)
    void badFlagsAreNamed(String flag, String value, String message) {
        Sandbox.Ended ended = simulate("Probe", flag, value);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains(message);
        assertThat(sandbox.path("out.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    time,gear/0,1/1,1.5 | 'in.csv', row 3, column 2 (gear): 'gear' cannot be 1.5
                    time,u/0,nan        | has no value for 'u'
                    time,u,u/0,1,2      | column 3 (u) gives 'u' a second time
                    time,u,gain/0,1,2   | column 3 (gain) is a parameter
                    time,v/0,1          | its inputs are u, gear, enable
                    """)
    void badTablesAreNamed(String table, String message) throws IOException {
        Sandbox.Ended ended = simulate("Probe", "--input-file", sandbox.write("in.csv", table.replace('/', '\n')));
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains(message);
    }

    @Test
    void anArrayIsNamedWholeOrByElement() throws IOException {
        Path fmu = Files.copy(Sandbox.ROOT.resolve("fmus/target/fmus/Lag3.fmu"), sandbox.path("Array.fmu"));
        EditedFmu.describe(
                fmu, xml -> xml.replaceFirst("(name=\"u\"[^>]*)/>", "$1><Dimension start=\"2\"/></Float64>"));
        assertThat(simulate("Array", "--start-value", "u=1 2 3").err()).contains("'u' has 2 elements, but is given 3");
        assertThat(simulate("Array", "--input-file", sandbox.write("in.csv", "time,u,u[2]\n0,1 2,3\n"))
                        .err())
                .contains("gives 'u[2]' a second time");
    }

    @Test
    void aModelMayEndTheRun() throws IOException {
        Path table = sandbox.write("in.csv", "time,u\n0,0\n0.5,0\n0.5,2\n10,2\n");
        assertThat(simulate("Faulty", "--input-file", table, "--start-value", "mode=5"))
                .isEqualTo(new Sandbox.Ended(
                        0, "Wrote out.csv: 51 rows, from 0 s to 0.5 s, where the model ended the run\n", ""));
        assertThat(result().get("time")).hasSize(51).endsWith(0.5);
    }

    @Test
    void aSolverIsOfNoUseInCoSimulation() {
        assertThat(simulate("Lag", "--solver", "euler").err()).contains("--solver has no effect in co-simulation");
    }

    @Test
    void aRunThatFailsSaysWhereAndKeepsItsRows() throws IOException {
        Path table = sandbox.write("in.csv", "time,u\n0,0\n0.5,0\n0.5,2\n10,2\n");
        Sandbox.Ended ended = simulate("Faulty", "--input-file", table, "--start-value", "mode=4");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("at 0.5 s, Faulty answered fmi2DoStep with fmi2Error");
        assertThat(result().get("time")).hasSize(51).endsWith(0.5);
    }

    @Test
    void aHangEndsAtTheTimeOutAndLeavesTheOldResult() throws IOException {
        simulate("Lag");
        String old = Files.readString(sandbox.path("out.csv"));
        Sandbox.Ended ended = simulate("Faulty", "--start-value", "mode=2", "--start-value", "u=2", "--timeout", 0.5);
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("timed out after 0.5 s", "raise --timeout");
        assertThat(sandbox.path("out.csv")).hasContent(old);
    }

    @Test
    void anInputIsNeverOverwritten() throws IOException {
        Path table = sandbox.write("in.csv", "time,u\n0,1\n");
        Files.createSymbolicLink(sandbox.path("out.csv"), table);
        assertThat(simulate("Lag", "--input-file", table).err()).contains("is an input of this run");
        assertThat(table).hasContent("time,u\n0,1\n");
    }

    @Test
    void theDefaultFileIsWrittenOnlyIfItIsNew() throws Exception {
        assertThat(start("simulate", "Lag.fmu").waitFor()).isZero();
        assertThat(Files.readAllLines(sandbox.path("result.csv"))).hasSize(1002);
        assertThat(start("simulate", "Lag.fmu", "--stop-time", "1").waitFor()).isEqualTo(2);
        assertThat(Files.readAllLines(sandbox.path("result.csv"))).hasSize(1002);
    }

    @Test
    void standardOutputIsWrittenToAndNotReplaced() throws Exception {
        assertThat(start(
                                "simulate",
                                "Lag.fmu",
                                "--stop-time",
                                "0.01",
                                "--log-fmi-calls",
                                "--output-file",
                                "/dev/stdout")
                        .waitFor())
                .isZero();
        assertThat(sandbox.path("log/out"))
                .content()
                .containsSubsequence("fmi2Instantiate", "fmi2DoStep", "fmi2Terminate")
                .containsOnlyOnce("fmi2DoStep")
                .endsWith("time,y\n0,0\n0.01,0\n");
    }

    @Test
    void aSignalEndsTheWorkerAndLeavesNoFile() throws Exception {
        Process command = start("simulate", "Faulty.fmu", "--start-value", "mode=2", "--start-value", "u=2");
        List<ProcessHandle> workers = List.of();
        while (workers.isEmpty() && !command.waitFor(50, TimeUnit.MILLISECONDS)) {
            workers = command.children()
                    .filter(child -> child.info().command().orElse("").endsWith("java"))
                    .toList();
        }
        command.destroy();
        command.waitFor();
        workers.getFirst().onExit().get(10, TimeUnit.SECONDS);
        assertThat(sandbox.path("temp")).isEmptyDirectory();
        assertThat(folder.toFile().list()).containsOnly("Lag.fmu", "Probe.fmu", "Faulty.fmu", "temp", "log");
    }
}
