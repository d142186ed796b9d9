package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A probe echoes u times its gain. One gives a speed in a unit of its own, of 2 m/s, and the other takes km/h. */
class UnitsTest {
    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Probe");
        Files.copy(sandbox.path("Probe.fmu"), sandbox.path("Other.fmu"));
        unit("Probe", "u", "m/s");
        unit("Probe", "echo", "pace");
        unit("Probe", "gain", "ms");
        Archives.edit(sandbox, "Probe", "<UnitDefinitions>", """
                <UnitDefinitions><Unit name="pace"><BaseUnit m="1" s="-1" factor="2"/></Unit>
                <Unit name="m/s"><BaseUnit m="1" s="-1"/><DisplayUnit name="tick" factor="10" offset="5"/></Unit>""");
        unit("Other", "u", "km/h");
        unit("Other", "echo", "K");
    }

    private void unit(String fmu, String variable, String unit) throws IOException {
        Archives.edit(sandbox, fmu, "(name=\"" + variable + "\"[^>]*>\\s*<Real)", "$1 unit=\"" + unit + "\"");
    }

    @Test
    void connectionsTablesAndTimesAreConvertedUnlessTheSpecStatesHow() throws IOException {
        sandbox.write("log.csv", "time,u [tick],y [degC]\n0,35,-229.95\n1,35,-229.95\n");
        Sandbox.Ended ended = sandbox.run("""
                system S {
                    fmu p = "Probe.fmu"  fmu q = "Other.fmu"  fmu r = "Other.fmu"  timestep 500 ms
                    connect p.echo -> q.u  connect p.echo -> r.u gain 10
                    set p.gain = 0.002 s
                    input u = p.u  output y = q.echo  output stated = r.echo
                }
                test Converted on S { drive from "log.csv"  expect y matches "log.csv" with absolute = 1e-9 }
                test Stated on S { drive u from "log.csv" gain 1 }""");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
        Map<String, double[]> trace = sandbox.trace("Converted");
        assertThat(trace.get("u")[1]).isCloseTo(3, within(1e-12));
        assertThat(trace.get("y")[1]).isCloseTo(3 * 2 * 2 * 3.6, within(1e-12));
        assertThat(trace.get("stated")[1]).isCloseTo(60, within(1e-12));
        assertThat(sandbox.trace("Stated").get("u")).containsOnly(35);
    }

    @Test
    void oneInputFeedsVariablesInTheirOwnUnits() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                system S { fmu p = "Probe.fmu"  fmu q = "Other.fmu"  timestep 1 s  input u = p.u, q.u  output x = p.echo  output y = q.echo }
                test T on S { duration 1 s  drive u = 10 }""");
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(sandbox.trace("T").get("x")).containsOnly(10);
        assertThat(sandbox.trace("T").get("y")).containsOnly(36);
    }

    @Test
    void otherDimensionsAreRefused() throws IOException {
        sandbox.write("log.csv", "time,u [bar]\n0,1\n1,1\n");
        String system = "system S { fmu p = \"Probe.fmu\"  fmu q = \"Other.fmu\"  timestep 1 s  output y = p.echo %s }";
        assertThat(sandbox.check(system.formatted("connect q.echo -> p.u")).err())
                .contains("error: 'q.echo' is in K, but 'p.u' is in m/s, and they measure different things");
        assertThat(sandbox.check(system.formatted("input u = p.u  output z = q.echo")
                                + "test T on S { drive from \"log.csv\" }")
                        .err())
                .contains("error: 'u' is in bar in 'log.csv', but 'u' is in m/s");
    }

    @Test
    void simulateConvertsItsTableAndItsStartValues() throws IOException {
        Sandbox.Ended ended = sandbox.tspec(
                "simulate", sandbox.path("Probe.fmu"),
                "--input-file", sandbox.write("in.csv", "time,u (pace)\n0,4\n1,4\n"),
                "--start-value", "gain=0.5 [s]",
                "--output-variable", "echo",
                "--output-file", sandbox.path("out.csv"));
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(Sandbox.columns(sandbox.path("out.csv")).get("echo")).containsOnly(8 * 500);
    }

    @Test
    void initConnectsFmusByNameAndUnit() throws IOException {
        Archives.edit(sandbox, "Probe", "name=\"echo\"", "name=\"SpeedOut\"");
        Archives.edit(sandbox, "Other", "name=\"u\"", "name=\"speed_in\"");
        Archives.edit(sandbox, "Other", "name=\"echo\"", "name=\"u\"");
        Archives.edit(sandbox, "Other", "<CoSimulation ", "<CoSimulation fixedInternalStepSize=\"0.25\" ");
        Sandbox.Ended written = sandbox.tspec("init", sandbox.path("Probe.fmu"), sandbox.path("Other.fmu"));
        assertThat(written.status()).as(written.err()).isZero();
        String spec = Files.readString(sandbox.path("Probe_Other.tspec"));
        assertThat(spec)
                .contains(
                        "connect probe.SpeedOut -> other.speed_in // GUESS: their names are alike. converted from pace to km/h",
                        "// other.u is not connected to probe.u, as K does not convert to m/s.",
                        "input gear = probe.gear, other.gear",
                        "fmu other = \"Other.fmu\" every 250 ms");
        Sandbox.Ended ran = sandbox.run(spec, "--only", "Smoke");
        assertThat(ran.status()).as(spec + ran).isZero();
        assertThat(ran.err()).doesNotContain("warning");
    }
}
