package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Connected FMUs, against closed forms and against a master algorithm written out here. */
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
    void aControllerStepsBeforeItsPlantWhateverItsNameAndAddsNoDelay() throws IOException {
        run(LOOP.formatted("Early", "controller", "", "")
                + LOOP.formatted("Late", "regulator", "", "")
                + LOOP.formatted("Slow", "regulator", "every 10 ms", "")
                + LOOP.formatted("Jacobi", "controller", "", ", jacobi = true"));
        assertSignal("Early", "position", row -> 1 - Math.pow(0.996, row));
        assertSignal("Late", "position", row -> 1 - Math.pow(0.996, row));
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
    void aLoopOfFmusThatDeclareNoDependenciesRunsAndStartsByName() throws IOException {
        Archives.edit(sandbox, "Controller", " dependencies=\"\\d*\"", "");
        Archives.edit(sandbox, "Plant", " dependencies=\"\\d*\"", "");
        run(LOOP.formatted("Early", "controller", "", "") + LOOP.formatted("Late", "regulator", "", ""));
        assertSignal("Early", "command", row -> 4 * Math.pow(0.996, Math.max(0, row - 1)));
        assertSignal("Late", "command", row -> 4 * Math.pow(0.996, row));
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
    void initialValuesSettleRoundABrokenLoopOrTheRunIsAnError() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                system S {
                    fmu a = "Sensor.fmu"  fmu b = "Probe.fmu"
                    connect a.measured -> b.u
                    connect b.echo -> a.position
                    with breakLoops = true
                    set a.bias = 1
                    output initial = b.initialInput  output y = a.measured
                }
                test Settles on S { duration 5 ms  set b.gain = 0.5 }
                test Swings on S { duration 5 ms  set b.gain = -1 }
                test Given on S { duration 5 ms  set b.gain = -1  set a.position = 3 initially }
                """);
        assertThat(ended.status()).as(ended.err()).isEqualTo(3);
        assertSignal("Settles", "initial", _ -> 2);
        assertThat(sandbox.job("Swings").toString()).contains("the value of a.position still changes");
        assertSignal("Given", "y", row -> row % 2 == 0 ? 4 : -3);
    }

    @Test
    void refusesOtherUnitsAndStepsThatAnFmuCannotTakeAndPassesOnWarnings() throws IOException {
        Archives.edit(sandbox, "Plant", "<CoSimulation ", "<CoSimulation fixedInternalStepSize=\"0.004\" ");
        Archives.edit(sandbox, "Plant", "<Real/>", "<Real unit=\"mm\"/>");
        Archives.edit(
                sandbox, "Sensor", "<Real start=\"0\"/>", "<Real start=\"0\" unit=\"m\" declaredType=\"Length\"/>");
        String spec =
                "system S { fmu p = \"Plant.fmu\" %s  fmu q = \"Sensor.fmu\"  connect p.position -> q.position %s }";
        assertThat(sandbox.check(spec.formatted("", "")).err())
                .contains("error: 'p' has a fixed step of 0.004 s, of which 0.001 s is no multiple", "every 0.004 s")
                .contains("error: 'p.position' is in mm, but 'q.position' is in m");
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

    @Test
    void aLoopThatDivergesAtInitialisationHasNotSettled() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
         system S {
             fmu a = "Sensor.fmu"  fmu b = "Sensor.fmu"  set a.scale = 10  set a.bias = 1  with breakLoops = true
             connect a.measured -> b.position  connect b.measured -> a.position  output y = a.measured
         }
         test T on S { duration 1 s  expect always y > 0 }
         """);
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.out()).contains("still changes");
    }

    /** Lags in a ring or in a chain, each fed by the one before, with random names, rates and time constants. */
    private record Network(List<String> names, int[] strides, double[] taus, boolean ring, boolean jacobi) {
        static final int ROWS = 41;

        static Network random(Random random) {
            var names = new ArrayList<>(List.of("a", "b", "c", "d").subList(0, 2 + random.nextInt(3)));
            Collections.shuffle(names, random);
            return new Network(
                    names,
                    random.ints(names.size(), 1, 4).toArray(),
                    random.doubles(names.size(), 0.02, 0.2).toArray(),
                    random.nextBoolean(),
                    random.nextBoolean());
        }

        String spec(String name, Random random) {
            var statements = new ArrayList<>(List.of("timestep 10 ms", "with jacobi = " + jacobi));
            for (int index = 0; index < names.size(); index++) {
                String lag = names.get(index);
                statements.add("fmu %s = \"Lag.fmu\" every %d ms".formatted(lag, 10 * strides[index]));
                statements.add("set %s.tau = %s".formatted(lag, taus[index]));
                statements.add("set %s.y0 = %d".formatted(lag, index + 1));
                statements.add("output %s = %s.y".formatted(lag, lag));
                if (ring || index > 0) {
                    statements.add("connect %s.y -> %s.u".formatted(names.get(before(index)), lag));
                }
            }
            Collections.shuffle(statements, random);
            return "system %1$s {\n%2$s\n}\ntest %1$s on %1$s { duration 400 ms }\n"
                    .formatted(name, String.join("\n", statements));
        }

        int before(int index) {
            return Math.floorMod(index - 1, names.size());
        }

        double[][] simulate() {
            int count = names.size();
            double[][] y = new double[count][ROWS];
            double[] next = new double[count];
            for (int index = 0; index < count; index++) {
                y[index][0] = index + 1;
            }
            int first = ring ? names.indexOf("a") : 0;
            for (int row = 0; row < ROWS - 1; row++) {
                for (int turn = 0; turn < count; turn++) {
                    int lag = (first + turn) % count;
                    if (row % strides[lag] == 0) {
                        double u = ring || lag > 0 ? y[before(lag)][jacobi || turn == 0 ? row : row + 1] : 0;
                        next[lag] = u + (y[lag][row] - u) * Math.exp(-0.01 * strides[lag] / taus[lag]);
                    }
                    y[lag][row + 1] = (row + 1) % strides[lag] == 0 ? next[lag] : y[lag][row];
                }
            }
            return y;
        }
    }

    @Test
    void randomNetworksMatchANaiveMasterInAnyOrderOfDeclaration() throws IOException {
        var random = new Random(5);
        List<Network> networks =
                Stream.generate(() -> Network.random(random)).limit(24).toList();
        run(IntStream.range(0, networks.size())
                .mapToObj(index -> networks.get(index).spec("A" + index, random)
                        + networks.get(index).spec("B" + index, random))
                .collect(Collectors.joining()));
        for (int index = 0; index < networks.size(); index++) {
            Network network = networks.get(index);
            double[][] expected = network.simulate();
            for (String lag : network.names()) {
                assertSignal("A" + index, lag, row -> expected[network.names().indexOf(lag)][row]);
                assertThat(sandbox.trace("B" + index).get(lag))
                        .isEqualTo(sandbox.trace("A" + index).get(lag));
            }
        }
    }
}
