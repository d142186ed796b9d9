package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.core.unit.Unit;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;

/** An injector disturbs a signal as TSpec's own master does. */
class InjectorFmuTest {
    private static final long STEP = 100_000_000;

    static final Endpoint TARGET = new Endpoint(
            "sink",
            new Variable(
                    "force",
                    0,
                    Variable.Storage.FLOAT64,
                    Variable.Causality.INPUT,
                    Variable.Variability.CONTINUOUS,
                    Variable.Initial.EXACT,
                    Unit.named("N"),
                    "",
                    0,
                    Double.NEGATIVE_INFINITY,
                    Double.POSITIVE_INFINITY,
                    "",
                    EnumerationType.NONE,
                    0,
                    List.of()));

    @TempDir
    Path temp;

    static Coupling coupling(long seed, List<InjectedFault> faults) {
        return new Coupling(List.of(), Map.of(), false, faults, seed);
    }

    /** Gets the output both before and after each step, as importers differ in that. */
    private double[] disturbed(Coupling coupling, Endpoint target, FmiVersion version, double... values)
            throws Exception {
        var fmu = new PackedFmu(
                InjectorFmu.pack(coupling, target, new Grid(StepSize.ofNanos(STEP), values.length), 0, version), temp);
        double[] disturbed = new double[values.length];
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0);
            for (int row = 0; row < values.length; row++) {
                run.set("in", values[row]);
                disturbed[row] = run.get("out");
                run.step(0.1);
                assertThat(run.get("out")).isEqualTo(disturbed[row]);
            }
        }
        return disturbed;
    }

    @ParameterizedTest
    @CsvSource({
        "DELAY, 0.2, 1 1 1 2 5",
        "GAIN, 10, 1 20 30 40 5",
        "OFFSET, -1, 1 1 2 3 5",
        "STUCK, 0, 1 2 2 2 5",
        "STUCK_AT, 7, 1 7 7 7 5"
    })
    void aFaultActsInItsWindow(InjectedFault.Kind kind, double amount, String expected) throws Exception {
        Coupling coupling =
                coupling(0, List.of(new InjectedFault(TARGET, kind, amount, new TimeWindow(STEP, 3 * STEP))));
        assertThat(disturbed(coupling, TARGET, FmiVersion.V3, 1, 2, 3, 4, 5))
                .containsExactly(Stream.of(expected.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @Test
    void aDelayBeginsWithTheInitialValue() throws Exception {
        Coupling coupling =
                coupling(0, List.of(new InjectedFault(TARGET, InjectedFault.Kind.DELAY, 0.1, TimeWindow.REST_OF_RUN)));
        var fmu = new PackedFmu(InjectorFmu.pack(coupling, TARGET, Testers.FOUR_ROWS, 0, FmiVersion.V2), temp);
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0, Map.of("in", 8.0));
            run.set("in", 1);
            assertThat(run.get("out")).isEqualTo(8);
            run.step(0.1);
            run.set("in", 2);
            assertThat(run.get("out")).isEqualTo(1);
        }
    }

    /** The system is made of injectors without faults: after each step, they show what they received. */
    @Test
    void randomFaultsActAsInOurSimulations() throws Exception {
        var grid = new Grid(StepSize.ofNanos(STEP), 21);
        var random = new SplittableRandom(1);
        FmuArchive sink = new PackedFmu(InjectorFmu.pack(Coupling.NONE, TARGET, grid, 0, FmiVersion.V2), temp).archive;
        Variable in = sink.description().variables().get("in");
        Variable out = sink.description().variables().get("out");
        List<String> names =
                IntStream.range(0, 20).mapToObj(index -> "sink" + index).toList();
        var instances = new ArrayList<SystemModel.Instance>();
        var faults = new ArrayList<InjectedFault>();
        var inputs = new HashMap<String, double[]>();
        for (String name : names) {
            instances.add(new SystemModel.Instance(
                    name, sink, List.of(), Map.of(name, List.of(in)), Map.of(name + ".out", out)));
            Stream.generate(() -> fault(new Endpoint(name, in), random))
                    .limit(random.nextInt(1, 6))
                    .forEach(faults::add);
            inputs.put(name, random.doubles(grid.rows()).toArray());
        }
        Coupling coupling = coupling(7, faults);
        Ports ports = Testers.ports(
                grid, names, names.stream().map(name -> name + ".out").toList());
        Outcome ours;
        try (var pool = new WorkerPool(1, temp)) {
            ours = pool.simulator(new SystemModel(ports, instances, 120_000_000_000L, coupling))
                    .simulate(List.of(new Stimulus(new Trace(grid, inputs), Map.of())))
                    .getFirst();
        }

        assertThat(ours).isInstanceOf(Outcome.Completed.class);
        for (String name : names) {
            double[] shown = ((Outcome.Completed) ours).outputs().column(name + ".out");
            assertThat(disturbed(coupling, new Endpoint(name, in), FmiVersion.V2, inputs.get(name)))
                    .as(name)
                    .startsWith(Arrays.copyOfRange(shown, 1, shown.length));
        }
    }

    private static InjectedFault fault(Endpoint target, SplittableRandom random) {
        InjectedFault.Kind kind = InjectedFault.Kind.values()[random.nextInt(InjectedFault.Kind.values().length)];
        long from = random.nextBoolean() ? 0 : random.nextInt(45) * STEP / 2;
        var window =
                new TimeWindow(from, random.nextInt(4) == 0 ? Long.MAX_VALUE : from + random.nextInt(20) * STEP / 2);
        return new InjectedFault(target, kind, random.nextInt(random.nextBoolean() ? 4 : 30) / 10.0, window);
    }
}
