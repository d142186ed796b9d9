package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import no.ntnu.ihb.fmi4j.importer.fmi2.CoSimulationSlave;
import no.ntnu.ihb.fmi4j.importer.fmi2.Fmu;
import org.javafmi.wrapper.Simulation;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.trace.TimeWindow;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;

/** Testers run in three independent importers. The system multiplies its input, which ends at 4, by a gain. */
class OtherImportersTest {
    @TempDir
    Path temp;

    private Path tester() throws IOException {
        return Files.write(temp.resolve("tester.fmu"), TesterFmu.pack(Testers.belowTen(0), FmiVersion.V2));
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 2", "3, 0, -2"})
    void inFmi4j(double gain, int verdict, double robustness) throws IOException {
        try (Fmu fmu = Fmu.from(tester().toFile());
                CoSimulationSlave slave = fmu.asCoSimulationFmu().newInstance()) {
            Function<String, long[]> reference =
                    name -> new long[] {slave.getModelDescription().getValueReference(name)};
            slave.simpleSetup();
            double[] real = new double[1];
            for (int row = 0; row < 4; row++) {
                slave.readReal(reference.apply("u"), real);
                slave.writeReal(reference.apply("y"), new double[] {gain * real[0]});
                slave.doStep(row * 0.1, 0.1);
            }
            int[] integer = new int[1];
            slave.readInteger(reference.apply("verdict"), integer);
            slave.readReal(reference.apply("robustness"), real);
            slave.terminate();
            assertThat(integer).containsExactly(verdict);
            assertThat(real).containsExactly(robustness);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 2", "3, 0, -2"})
    void inJavafmi(double gain, int verdict, double robustness) throws IOException {
        var simulation = new Simulation(tester().toString());
        simulation.init(0);
        for (int row = 0; row < 4; row++) {
            simulation.write("y").with(gain * simulation.read("u").asDouble());
            simulation.doStep(0.1);
        }
        assertThat(simulation.read("verdict").asInteger()).isEqualTo(verdict);
        assertThat(simulation.read("robustness").asDouble()).isEqualTo(robustness);
        simulation.terminate();
    }

    /** Here an injector is the system. The tester runs twice, with a reset between. */
    @Test
    void inFmpy() throws IOException {
        Path python = Path.of(String.valueOf(System.getenv("TSPEC_TOOLS")), "fmpy/bin/python");
        Assumptions.assumeTrue(
                Files.isExecutable(python) || System.getenv("TSPEC_REQUIRE_TOOLS") != null,
                "FMPy is not installed; .ci/run installs it");
        writeTestersAndGains();
        Process process = new ProcessBuilder(python.toString(), "-c", """
                import glob, os, fmpy, fmpy.validation

                # This is what `fmpy validate` reports.
                print(*[len(fmpy.validation.validate_fmu(file)) or "valid" for file in glob.glob("*.fmu")])

                def load(file):
                    description = fmpy.read_model_description(file)
                    fmu = fmpy.instantiate_fmu(fmpy.extract(file, os.path.abspath(file + ".folder")), description)
                    fmu.at = {variable.name: [variable.valueReference] for variable in description.modelVariables}
                    return fmu

                for version, real, integer in ("V2", "Real", "Integer"), ("V3", "Float64", "Int32"):
                    get = lambda fmu, name, type=real: getattr(fmu, "get" + type)(fmu.at[name])
                    put = lambda fmu, name, values: getattr(fmu, "set" + real)(fmu.at[name], values)
                    tester = load(version + "-tester.fmu")
                    for gain in "23":
                        system = load(version + "-gain" + gain + ".fmu")
                        for fmu in tester, system:
                            fmu.enterInitializationMode()
                            fmu.exitInitializationMode()
                        for row in range(4):
                            put(system, "in", get(tester, "u"))
                            put(tester, "y", get(system, "out"))
                            for fmu in tester, system:
                                fmu.doStep(row * 0.1, 0.1)
                        print(version, *get(tester, "verdict", integer), *get(tester, "robustness"))
                        tester.reset()
                    alone = fmpy.simulate_fmu(version + "-tester.fmu", start_values={"y": 4})
                    print(version, alone["verdict"][-1], alone["robustness"][-1])
                """)
                .directory(temp.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo("""
                valid valid valid valid valid valid valid valid valid valid
                V2 1 2.0
                V2 0 -2.0
                V2 1 6.0
                V3 1 2.0
                V3 0 -2.0
                V3 1 6.0
                """);
    }

    private void writeTestersAndGains() throws IOException {
        Tester agent = RandomPlay.firstWon().testers().getFirst();
        for (FmiVersion version : FmiVersion.values()) {
            Files.write(temp.resolve(version + "-tester.fmu"), TesterFmu.pack(Testers.belowTen(0), version));
            Files.write(temp.resolve(version + "-agent.fmu"), TesterFmu.pack(agent, version));
            Files.write(temp.resolve(version + "-boolean.fmu"), TesterFmu.pack(new RandomRun(0).tester, version));
            for (int gain = 2; gain <= 3; gain++) {
                Coupling coupling = InjectorFmuTest.coupling(
                        0,
                        List.of(new InjectedFault(
                                InjectorFmuTest.TARGET, InjectedFault.Kind.GAIN, gain, TimeWindow.REST_OF_RUN)));
                Files.write(
                        temp.resolve(version + "-gain" + gain + ".fmu"),
                        InjectorFmu.pack(coupling, InjectorFmuTest.TARGET, Testers.FOUR_ROWS, 0, version));
            }
        }
    }
}
