package org.tspec.cosim.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tspec.cosim.TestSystem.failure;
import static org.tspec.cosim.TestSystem.signal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.TestSystem;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.cosim.internal.WorkerPlanner;
import org.tspec.cosim.internal.WorkerRequest;

/** Connected FMUs in this JVM, against closed forms and against a master algorithm written out here. */
class MasterAlgorithmTest {
    @TempDir
    Path folder;

    /** Each input of the system is constant. */
    private Outcome simulate(TestSystem system, int samples, double... inputs) throws IOException {
        SystemModel model = system.build();
        WorkerPlan plan = new WorkerPlanner(folder).plan(model);
        var grid = new Grid(model.ports().step(), samples);
        double[][] columns = new double[inputs.length][samples];
        IntStream.range(0, inputs.length).forEach(input -> Arrays.fill(columns[input], inputs[input]));
        double[][] filled = new double[plan.outputs().size()][grid.rows()];
        var master = new MasterAlgorithm(
                plan,
                new SampleBlock(grid, grid.rows(), columns, filled, _ -> {}),
                WorkerRequest.Overrides.NONE,
                false);
        Optional<Outcome.Aborted> failure = master.run();
        var outputs = new HashMap<String, double[]>();
        plan.outputs().forEach(name -> outputs.put(name, filled[outputs.size()]));
        return failure.isPresent() ? failure.get() : new Outcome.Completed(new Trace(grid, outputs));
    }

    private static void assertSignal(Outcome outcome, String name, IntToDoubleFunction atSample) {
        double[] found = signal(outcome, name);
        assertThat(found)
                .as(name)
                .containsExactly(
                        IntStream.range(0, found.length).mapToDouble(atSample).toArray(), within(1e-11));
    }

    private Outcome servo(String controller) throws Exception {
        return simulate(
                new TestSystem(folder, 0.001)
                        .fmu(controller, "Controller")
                        .fmu("plant", "Plant")
                        .connect(controller + ".command", "plant.force")
                        .connect("plant.position", controller + ".measured")
                        .input(controller + ".target")
                        .output("plant.position")
                        .output(controller + ".command"),
                206,
                1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"controller", "regulator"})
    void aControllerStepsBeforeItsPlantWhateverItsNameAndAddsNoDelay(String name) throws Exception {
        assertSignal(servo(name), "plant.position", sample -> 1 - Math.pow(0.996, sample));
    }

    @Test
    void aLoopOfFmusThatDeclareNoDependenciesRunsAndStartsByName() throws Exception {
        TestSystem.edit(folder, "Controller", " dependencies=\"\\d*\"", "");
        TestSystem.edit(folder, "Plant", " dependencies=\"\\d*\"", "");

        assertSignal(servo("controller"), "controller.command", sample -> 4 * Math.pow(0.996, Math.max(0, sample - 1)));
        assertSignal(servo("regulator"), "regulator.command", sample -> 4 * Math.pow(0.996, sample));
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

        /** Declares the lags, and then their connections, in a random order. */
        TestSystem system(Path folder, Random random) throws IOException, InputException {
            var system = new TestSystem(folder, 0.01).jacobi(jacobi);
            var order = new ArrayList<>(IntStream.range(0, names.size()).boxed().toList());
            Collections.shuffle(order, random);
            for (int index : order) {
                String lag = names.get(index);
                system.fmu(lag, "Lag")
                        .every(lag, strides[index])
                        .set(lag + ".tau", taus[index])
                        .set(lag + ".y0", index + 1)
                        .output(lag + ".y");
            }
            Collections.shuffle(order, random);
            for (int index : order) {
                if (ring || index > 0) {
                    system.connect(names.get(before(index)) + ".y", names.get(index) + ".u");
                }
            }
            return system;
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
    void randomNetworksMatchANaiveMasterInAnyOrderOfDeclaration() throws Exception {
        var random = new Random(5);
        for (int trial = 0; trial < 24; trial++) {
            Network network = Network.random(random);
            double[][] expected = network.simulate();
            Outcome first = simulate(network.system(folder, random), Network.ROWS);
            Outcome second = simulate(network.system(folder, random), Network.ROWS);
            for (String lag : network.names()) {
                assertSignal(
                        first, lag + ".y", sample -> expected[network.names().indexOf(lag)][sample]);
                assertThat(signal(second, lag + ".y")).isEqualTo(signal(first, lag + ".y"));
            }
        }
    }

    private TestSystem algebraicLoop(double gain) throws Exception {
        return new TestSystem(folder, 0.001)
                .fmu("a", "Sensor")
                .fmu("b", "Probe")
                .connect("a.measured", "b.u")
                .connect("b.echo", "a.position")
                .set("a.bias", 1)
                .set("b.gain", gain)
                .output("b.initialInput");
    }

    @Test
    void initialValuesSettleRoundAnAlgebraicLoopOrTheRunFails() throws Exception {
        assertSignal(simulate(algebraicLoop(0.5), 6), "b.initialInput", _ -> 2);
        assertThat(failure(simulate(algebraicLoop(-1), 6))).contains("the value of a.position still changes");
    }

    @Test
    void aLoopThatDivergesAtInitialisationHasNotSettled() throws Exception {
        TestSystem system = new TestSystem(folder, 0.001)
                .fmu("a", "Sensor")
                .fmu("b", "Sensor")
                .set("a.scale", 10)
                .set("a.bias", 1)
                .connect("a.measured", "b.position")
                .connect("b.measured", "a.position");

        assertThat(failure(simulate(system, 2))).contains("still changes");
    }

    /** The 0 that an output has before it is computed is none of the items. */
    private void makeGearAnEnumeration() throws IOException {
        TestSystem.edit(folder, "Probe", "(name=\"gear\"[^>]*>\\s*)<Integer", "$1<Enumeration declaredType='Mode'");
        TestSystem.edit(folder, "Probe", "<LogCategories>", """
                <TypeDefinitions><SimpleType name="Mode"><Enumeration><Item name="OFF" value="1"/><Item name="ECO" value="10"/>
                </Enumeration></SimpleType></TypeDefinitions><LogCategories>""");
    }

    /** Deferred computes its initial outputs only as initialisation ends. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachFmuOfAChainStartsFromItsSource(boolean jacobi) throws Exception {
        makeGearAnEnumeration();
        Outcome chain = simulate(
                new TestSystem(folder, 0.5)
                        .fmu("z", "Deferred")
                        .fmu("p", "Probe")
                        .fmu("a", "Deferred")
                        .connect("z.y", "p.u")
                        .connect("z.mode", "p.gear")
                        .connect("p.echo", "a.u")
                        .set("z.bias", 1)
                        .set("p.gain", 2)
                        .jacobi(jacobi)
                        .input("z.u")
                        .output("a.y")
                        .output("a.integral")
                        .output("p.gearEcho"),
                3,
                2);

        assertThat(signal(chain, "a.y")).containsExactly(6, 6, 6);
        assertThat(signal(chain, "a.integral")).containsExactly(0, 3, 6);
        assertThat(signal(chain, "p.gearEcho")).containsExactly(10, 10, 10);
    }

    /** a.y = b.y + 1, and b.y = gain * a.y + 4. */
    private TestSystem cycle(double gain) throws Exception {
        return new TestSystem(folder, 0.5)
                .fmu("a", "Deferred")
                .fmu("b", "Deferred")
                .connect("a.y", "b.u")
                .connect("b.y", "a.u")
                .set("a.bias", 1)
                .set("b.bias", 4)
                .set("b.gain", gain)
                .output("a.y")
                .output("b.y")
                .output("a.integral");
    }

    @Test
    void aCycleStartsFromItsSolutionOrFails() throws Exception {
        Outcome state = simulate(cycle(0), 3);

        assertThat(signal(state, "a.y")).containsExactly(5, 5, 5);
        assertThat(signal(state, "a.integral")).containsExactly(0, 2, 4);
        assertThat(signal(simulate(cycle(-0.25), 3), "a.y")).containsExactly(new double[] {4, 4, 4}, within(1e-5));
        assertThat(failure(simulate(cycle(-1), 3))).contains("the value of a.u still changes", "'set ... initially'");
        assertThat(signal(simulate(cycle(-1).set("a.u", 1.5), 3), "b.y")).containsExactly(1.5, 1.5, 1.5);
    }

    @Test
    void anEnumerationInACycleWaitsForAnItem() throws Exception {
        makeGearAnEnumeration();
        TestSystem system = new TestSystem(folder, 0.5)
                .fmu("a", "Probe")
                .fmu("b", "Deferred")
                .connect("a.echo", "b.u")
                .connect("b.mode", "a.gear")
                .output("a.gearEcho");

        assertThat(signal(simulate(system, 3), "a.gearEcho")).containsExactly(10, 10, 10);
    }

    @Test
    void aParameterThatIsIgnoredIsAFailure() throws Exception {
        assertThat(failure(
                        simulate(new TestSystem(folder, 1).fmu("probe", "Probe").set("probe.ignored", 2), 2)))
                .contains("probe ignored the value 2 for 'ignored' and has 1");
    }

    @Test
    void aDelayGivesTheInitialValueUntilItsTimeHasPassed() throws Exception {
        TestSystem system = new TestSystem(folder, 1)
                .fmu("a", "Probe")
                .fmu("b", "Sensor")
                .connect("a.clock", "b.position")
                .fault("b.position", InjectedFault.Kind.DELAY, 2, TimeWindow.REST_OF_RUN)
                .output("b.measured");

        // The sensor shows what it received one sample later.
        assertThat(signal(simulate(system, 6), "b.measured")).endsWith(0, 0, 1, 2, 3);
    }

    @Test
    void noiseIsWhiteAndGaussian() throws Exception {
        TestSystem system = new TestSystem(folder, 1)
                .fmu("b", "Sensor")
                .input("b.position")
                .output("b.measured")
                .fault("b.position", InjectedFault.Kind.NOISE, 0.5, TimeWindow.REST_OF_RUN);
        double[] z = Arrays.stream(signal(simulate(system, 10_001, 3), "b.measured"))
                .skip(1)
                .map(value -> (value - 3) / 0.5)
                .toArray();

        // Each bound is about four standard errors of 10,000 samples.
        assertThat(Arrays.stream(z).sum() / z.length).isCloseTo(0, within(0.04));
        assertThat(Arrays.stream(z).map(x -> x * x).sum() / z.length).isCloseTo(1, within(0.06));
        assertThat(Arrays.stream(z).filter(x -> Math.abs(x) < 1).count()).isBetween(6640L, 7010L);
        assertThat(IntStream.range(1, z.length)
                                .mapToDouble(row -> z[row] * z[row - 1])
                                .sum()
                        / z.length)
                .isCloseTo(0, within(0.04));
    }
}
