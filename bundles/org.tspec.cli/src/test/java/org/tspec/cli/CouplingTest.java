package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Connected FMUs, as a spec declares them, against closed forms. */
class CouplingTest {
    private static final String LOOP = """
            system %1$s {
                fmu %2$s = "Controller.fmu" %3$s
                fmu plant = "Plant.fmu"
                connect %2$s.command -> plant.force
                connect plant.position -> %2$s.measured
                timestep 1 ms
                with timeout = 30 s %4$s
                input target = %2$s.target in [-2, 2]
                output position = plant.position tracks target
                output command = %2$s.command
            }
            test %1$s on %1$s { duration 205 ms  drive target = 1 }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Controller", "Plant", "Sensor", "Lag", "Probe");
    }

    private void run(String spec) throws IOException {
        Sandbox.Ended ended = sandbox.run(spec, "--jobs", "1");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
    }

    private void assertSignal(String test, String signal, IntToDoubleFunction atRow) throws IOException {
        double[] found = sandbox.trace(test).get(signal);
        assertThat(found)
                .as("%s of %s", signal, test)
                .hasSizeGreaterThan(1)
                .containsExactly(
                        IntStream.range(0, found.length).mapToDouble(atRow).toArray(), within(1e-11));
    }

    @Test
    void aSlowControllerHoldsItsCommandAndJacobiCouplingDelaysIt() throws IOException {
        run(LOOP.formatted("Slow", "regulator", "every 10 ms", "")
                + LOOP.formatted("Jacobi", "controller", "", ", jacobi = true"));
        assertSignal("Slow", "position", row -> 1 - Math.pow(0.96, row / 10) * (1 - 0.004 * (row % 10)));
        assertSignal("Slow", "command", row -> 4 * Math.pow(0.96, Math.max(0, row / 10 - 1)));
        // e[k+1] = e[k] - 0.004 e[k-1], from e[-1] = e[0] = 1.
        double large = (1 + Math.sqrt(1 - 0.016)) / 2;
        double small = 1 - large;
        assertSignal(
                "Jacobi",
                "position",
                row -> 1 - (Math.pow(large, row + 2) - Math.pow(small, row + 2)) / (large - small));
    }

    @Test
    void wildcardsAndConversionsCarryEveryTypeAndASlowClockIsNeverAhead() throws IOException {
        run("""
                system S {
                    fmu plant = "Plant.fmu"  fmu a = "Sensor.fmu"  fmu slow = "Probe.fmu" every 5 ms  fmu b = "Probe.fmu"
                    connect plant.* -> a.*
                    connect slow.clock -> b.u gain 1000 offset -1
                    connect slow.gearEcho -> b.gear
                    connect slow.enableEcho -> b.enable
                    set plant.force = 2  set plant.startPosition = 3  set slow.offset = 6  set slow.inverted = true
                    output measured = a.measured  output clock = b.echo  output gear = b.gearEcho  output on = b.enableEcho
                }
                test T on S { duration 23 ms }
                """);
        assertSignal("T", "measured", row -> 3 + 0.002 * row);
        assertSignal("T", "clock", row -> row - row % 5 - 1);
        assertSignal("T", "gear", _ -> 7);
        assertSignal("T", "on", _ -> 1);
    }

    @Test
    void aBrokenLoopThatDoesNotSettleIsAnErrorUnlessItHasAnInitialValue() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                system S {
                    fmu a = "Sensor.fmu"  fmu b = "Probe.fmu"
                    connect a.measured -> b.u
                    connect b.echo -> a.position
                    with breakLoops = true
                    set a.bias = 1
                    output y = a.measured
                }
                test Swings on S { duration 5 ms  set b.gain = -1 }
                test Given on S { duration 5 ms  set b.gain = -1  set a.position = 3 initially }
                """);
        assertThat(ended.status()).as(ended.err()).isEqualTo(3);
        assertThat(sandbox.job("Swings").toString()).contains("the value of a.position still changes");
        assertSignal("Given", "y", row -> row % 2 == 0 ? 4 : -3);
    }

    @Test
    void refusesOtherUnitsAndStepsThatAnFmuCannotTakeAndPassesOnWarnings() throws IOException {
        Archives.edit(sandbox, "Plant", "<CoSimulation ", "<CoSimulation fixedInternalStepSize=\"0.004\" ");
        Archives.edit(sandbox, "Plant", "<Real/>", "<Real unit=\"mA\"/>");
        Archives.edit(
                sandbox, "Sensor", "<Real start=\"0\"/>", "<Real start=\"0\" unit=\"m\" declaredType=\"Length\"/>");
        String spec =
                "system S { fmu p = \"Plant.fmu\" %s  fmu q = \"Sensor.fmu\"  connect p.position -> q.position %s }";
        assertThat(sandbox.check(spec.formatted("", "")).err())
                .contains("error: 'p' has a fixed step of 0.004 s, of which 0.001 s is no multiple", "every 0.004 s")
                .contains("error: 'p.position' is in mA, but 'q.position' is in m");
        Sandbox.Ended cured = sandbox.check(spec.formatted("every 8 ms", "gain 0.001"));
        assertThat(cured.status()).as(cured.err()).isZero();
        assertThat(cured.err()).contains("warning: the FMU of 'q'", "'Length' is not defined");
    }

    @Test
    void warnsOfAStepThatARigidFmuMayReject() throws IOException {
        Archives.edit(sandbox, "Plant", "canHandleVariableCommunicationStepSize=\"true\"", "");
        assertThat(sandbox.check("system S { fmu p = \"Plant.fmu\"  timestep 1.5 ms }")
                        .err())
                .contains("warning: the FMU of 'p' cannot vary its step");
        assertThat(sandbox.check("system S { fmu p = \"Plant.fmu\"  timestep 20 ms }")
                        .err())
                .isEmpty();
    }
}
