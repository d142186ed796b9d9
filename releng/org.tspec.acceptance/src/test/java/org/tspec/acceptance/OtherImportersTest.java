package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import no.ntnu.ihb.fmi4j.importer.fmi2.CoSimulationSlave;
import no.ntnu.ihb.fmi4j.importer.fmi2.Fmu;
import org.javafmi.wrapper.Simulation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine gives the same trace in TSpec as in three independent importers. */
class OtherImportersTest {
    private static final Path ENGINE = Shell.FMUS.resolve("Engine.fmu");
    private static final double STEP = 0.01;
    private static final int ROWS = 1001;
    private static final double LOAD = 30;

    private static double[] ours;

    private static double demand(int row) {
        return row < 200 ? 2000 : row < 600 ? 5000 : 1500;
    }

    @BeforeAll
    static void simulateInTSpec(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("spec.tspec"), """
                system S { fmu engine = "%s"  set engine.load = 30  input demand = engine.demand  output speed = engine.speed }
                test T on S { duration 10 s  drive demand = 2000 + 3000 * step(2 s) - 3500 * step(6 s) }
                """.formatted(ENGINE));
        Shell.run(folder, Shell.TSPEC, "run", "spec.tspec");
        ours = Files.readAllLines(folder.resolve("tspec-out/T/T.csv")).stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",")[2]))
                .toArray();
        assertThat(Arrays.stream(ours)).hasSize(ROWS).anyMatch(speed -> speed > 5000);
    }

    @Test
    void inFmpy() throws IOException {
        assertThat(Shell.run(Shell.FMUS, Shell.fmpy("fmpy"), "validate", ENGINE))
                .isEqualTo(new Shell.Ended(0, "No problems found.\n"));
        Shell.Ended ended = Shell.run(Shell.FMUS, Shell.fmpy("python"), "-c", """
                import fmpy, numpy
                # The jumps lie between rows: at a row, FMPy would take the value from before the jump.
                rows = [(0, 2000), (1.992, 2000), (1.998, 5000), (5.992, 5000), (5.998, 1500), (10, 1500)]
                demand = numpy.array(rows, dtype=[("time", float), ("demand", float)])
                result = fmpy.simulate_fmu("Engine.fmu", stop_time=10, output_interval=0.01, input=demand, start_values={"load": 30})
                print(*result["speed"], sep="\\n")
                """);
        assertThat(ended.output().lines().mapToDouble(Double::parseDouble).toArray())
                .containsExactly(ours, within(1e-6));
    }

    @Test
    void inFmi4j() throws IOException {
        double[] speeds = new double[ROWS];
        try (Fmu fmu = Fmu.from(ENGINE.toFile());
                CoSimulationSlave slave = fmu.asCoSimulationFmu().newInstance()) {
            Function<String, long[]> reference =
                    name -> new long[] {slave.getModelDescription().getValueReference(name)};
            slave.writeReal(reference.apply("load"), new double[] {LOAD});
            slave.simpleSetup();
            double[] speed = new double[1];
            for (int row = 0; row < ROWS; row++) {
                slave.readReal(reference.apply("speed"), speed);
                speeds[row] = speed[0];
                slave.writeReal(reference.apply("demand"), new double[] {demand(row)});
                slave.doStep(row * STEP, STEP);
            }
            slave.terminate();
        }
        assertThat(speeds).containsExactly(ours, within(1e-6));
    }

    @Test
    void inJavafmi() {
        double[] speeds = new double[ROWS];
        var simulation = new Simulation(ENGINE.toString());
        simulation.write("load").with(LOAD);
        simulation.init(0);
        for (int row = 0; row < ROWS; row++) {
            speeds[row] = simulation.read("speed").asDouble();
            simulation.write("demand").with(demand(row));
            simulation.doStep(STEP);
        }
        simulation.terminate();
        assertThat(speeds).containsExactly(ours, within(1e-6));
    }
}
