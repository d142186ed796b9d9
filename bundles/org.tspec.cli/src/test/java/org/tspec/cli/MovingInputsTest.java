package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs between their samples, and parameters and texts as inputs. The amplifier's q is the integral of its w. */
class MovingInputsTest {
    private static final String SYSTEM = """
            system %1$s { fmu m = "%1$s.fmu"  timestep 100 ms  input w = m.w  input k = m.k  input u = m.u
                output q = m.q  output y = m.y  output sets = m.setsOfK }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
    }

    /** Runs a test of 1 s for each text of statements, and compares the last q. */
    private void assertIntegrals(Amplifier fmu, Map<String, Double> expected) throws IOException {
        fmu.writeTo(sandbox);
        List<String> bodies = List.copyOf(expected.keySet());
        String tests = bodies.stream()
                .map(body -> "test T%d on %s { duration 1 s  %s }%n".formatted(bodies.indexOf(body), fmu, body))
                .collect(Collectors.joining());
        Sandbox.Ended ended = sandbox.run(SYSTEM.formatted(fmu) + tests, "--jobs", "1");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
        for (String body : bodies) {
            assertThat(sandbox.trace("T" + bodies.indexOf(body)).get("q")[10])
                    .as(body)
                    .isCloseTo(expected.get(body), within(1e-6));
        }
    }

    @Test
    void modelExchangeFollowsFormulasAndTables() throws IOException {
        sandbox.write("spike.csv", "time,w\n0,0\n0.32,0\n0.33,100\n0.35,0\n1,0\n");
        var integrals = new LinkedHashMap<String, Double>();
        integrals.put("drive w = ramp(0 s, 1 s)", 0.5);
        integrals.put("drive w = 100 * pulse(320 ms, 321 ms)", 0.1);
        integrals.put("drive w = step(320 ms) - step(330 ms)", 0.01);
        integrals.put("drive w = max(0, 100 - 100 * abs(time - 330 ms) / 2 ms)", 0.2);
        integrals.put("drive w = min(1, 300 * (ramp(320 ms, 323 ms) - ramp(323 ms, 326 ms)))", 0.00599);
        integrals.put("drive w = delay(100 * pulse(320 ms, 321 ms), 200 ms)", 0.1);
        integrals.put("drive w = if abs(time - 330 ms) < 1 ms then 100 else 0", 0.2);
        integrals.put("drive w = if time % 100 ms > 30 ms and time % 100 ms < 32 ms then 1 else 0", 0.02);
        integrals.put("drive w = if time % 40 ms < 10 ms then 1 else 0", 0.25);
        integrals.put("drive w = pulse(950 ms, 960 ms)", 0.01);
        integrals.put("drive w = step(950 ms)", 0.05);
        integrals.put("drive w = if time > 320 ms and time <= 340 ms then 1 else 0", 0.02);
        integrals.put("drive w = sin(7 * time / 1 s)", (1 - Math.cos(7)) / 7);
        integrals.put("drive w = (time % 250 ms) / 1 s", 0.125);
        integrals.put("drive w = floor(3 * time / 1 s)", 1.0);
        integrals.put("drive w = square(430 ms)", 0.14);
        integrals.put("drive w = delay(1 + ramp(0 s, 450 ms), 200 ms)", 0.8 + 0.225 + 0.35);
        integrals.put("drive w = if time == 300 ms then 1 else 0", 0.1);
        integrals.put("drive w from \"spike.csv\"", 1.5);
        integrals.put("drive w from \"spike.csv\" held", 2.0);
        integrals.put("drive w = ramp(0 s, 1 s)  fault m.w gain 2", 1.0);
        integrals.put("drive w = ramp(0 s, 1 s)  fault m.w stuck during [500 ms, 1 s]", 0.125 + 0.25);
        integrals.put("drive w = ramp(0 s, 1 s)  sequence { wait 200 ms  drive u = 1 }", 0.5);
        assertIntegrals(Amplifier.INTEGRATED, integrals);

        assertThat(sandbox.check(SYSTEM.formatted("INTEGRATED") + """
                        test Late on INTEGRATED { duration 1 s  drive w = delay(pulse(820 ms, 830 ms), 200 ms) }
                        test Smooth on INTEGRATED { duration 1 s  drive w = exp(-pow((time - 330 ms) / 0.1 ms, 2)) }
                        """).err())
                .contains("this never arrives: the last step", "the solver of 'm' stops only at jumps, at corners");
    }

    @Test
    void coSimulationGetsSlopesWhereItTakesThem() throws IOException {
        assertIntegrals(
                Amplifier.INTERPOLATING,
                Map.of("drive w = ramp(0 s, 1 s) + step(500 ms)", 1.0, "drive w = step(450 ms)", 0.5));
        assertIntegrals(Amplifier.ANSWERING, Map.of("drive w = ramp(0 s, 1 s)", 0.45));
    }

    @Test
    void aSavedCounterexampleGivesTheSameOutputsAgain() throws IOException {
        Amplifier.INTEGRATED.writeTo(sandbox);
        sandbox.write("slope.csv", "time,w\n0,0\n1,1\n");
        sandbox.run(SYSTEM.formatted("INTEGRATED") + """
                falsify F on INTEGRATED { duration 1 s  set m.a = 1  drive from "slope.csv"  vary u in [-1, 1] freely
                    expect always y < 2 }
                """, "--jobs", "1");
        double[] found = sandbox.trace("F").get("y");
        sandbox.tspec(
                "save",
                sandbox.path("out"),
                "--job",
                "F",
                "--finding",
                1,
                "--spec",
                sandbox.path("spec.tspec"),
                "--out",
                sandbox.path("saved.tspec"));
        sandbox.tspec("run", sandbox.path("saved.tspec"), "--out", sandbox.path("out"), "--jobs", "1");
        assertThat(sandbox.trace("FReplay").get("y")).containsExactly(found);
    }

    @Test
    void aTunableParameterIsSetWhenItChanges() throws IOException {
        assertIntegrals(Amplifier.ANSWERING, Map.of("drive u = 1  drive k = 2 + step(500 ms)", 0.0));
        assertThat(sandbox.trace("T0").get("y")).containsExactly(2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3);
        assertThat(sandbox.trace("T0").get("sets")[10]).isEqualTo(1);
    }

    @Test
    void simulateTakesParametersAndTextsFromATable() throws IOException {
        Path table = sandbox.write("in.csv", "time,w,u,k,say\n0,0,1,1,\"a, b\"\n0.25,1,1,3,=1+1\n1,1,1,3,=1+1\n");
        Sandbox.Ended ended = sandbox.tspec(
                "simulate",
                Amplifier.INTEGRATED.writeTo(sandbox),
                "--input-file",
                table,
                "--output-interval",
                0.5,
                "--output-variable",
                "echo",
                "--output-variable",
                "y",
                "--output-file",
                sandbox.path("out.csv"));
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(Files.readAllLines(sandbox.path("out.csv")))
                .containsExactly("time,echo,y", "0,\"a, b\",1", "0.5,'=1+1,4", "1,'=1+1,4");
    }
}
