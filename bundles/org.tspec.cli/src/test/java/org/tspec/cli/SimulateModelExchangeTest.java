package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Simulates hybrid.c, in which x decays from 1 at a rate of 1/s. It samples u every 0.1 s. Its kind 2 ends the run at 0.2 s. */
class SimulateModelExchangeTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void packageTheSource() throws IOException {
        sandbox = new Sandbox(folder, "Probe");
        String source =
                Files.readString(Sandbox.ROOT.resolve("bundles/org.tspec.fmi/src/test/resources/models/hybrid.c"));
        try (FileSystem zip = FileSystems.newFileSystem(sandbox.path("Hybrid.fmu"), Map.of("create", true))) {
            Files.writeString(
                    Files.createDirectory(zip.getPath("sources")).resolve("model.c"), "#define VERSION 2\n" + source);
            Files.writeString(zip.getPath("modelDescription.xml"), """
                    <fmiModelDescription fmiVersion="2.0" modelName="Hybrid" guid="g" numberOfEventIndicators="1">
                    <ModelExchange modelIdentifier="Model"><SourceFiles><File name="model.c"/></SourceFiles></ModelExchange>
                    <ModelVariables>
                    <ScalarVariable name="x" valueReference="0" causality="output"><Real/></ScalarVariable>
                    <ScalarVariable name="kind" valueReference="4" causality="parameter" variability="fixed">
                    <Real start="0"/></ScalarVariable>
                    <ScalarVariable name="u" valueReference="2" causality="input" variability="discrete">
                    <Real start="0"/></ScalarVariable>
                    <ScalarVariable name="sample" valueReference="6" causality="output"><Real/></ScalarVariable>
                    </ModelVariables>
                    <ModelStructure><Derivatives><Unknown/><Unknown/></Derivatives></ModelStructure>
                    </fmiModelDescription>""");
        }
    }

    private Sandbox.Ended simulate(Object... flags) {
        return sandbox.tspec(Stream.concat(
                        Stream.of("simulate", sandbox.path("Hybrid.fmu"), "--output-file", sandbox.path("out.csv")),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void eulerTakesOneStepPerRow() throws IOException {
        assertThat(simulate("--solver", "euler", "--output-interval", 0.05).status())
                .isZero();
        assertThat(Sandbox.columns(sandbox.path("out.csv")).get("x"))
                .containsExactly(
                        IntStream.rangeClosed(0, 20)
                                .mapToDouble(row -> Math.pow(0.95, row))
                                .toArray(),
                        within(1e-13));
    }

    @Test
    void aTimeEventSeesAnInputThatJumpsAtItsRow() throws IOException {
        Path table = sandbox.write("in.csv", "time,u\n0,0\n0.3,0\n0.3,1\n0.7,1\n0.7,5\n1,5\n1,6\n");
        assertThat(simulate("--input-file", table, "--output-interval", 0.001).status())
                .isZero();
        assertThat(Sandbox.columns(sandbox.path("out.csv")).get("sample"))
                .containsExactly(IntStream.rangeClosed(0, 1000)
                        .mapToDouble(row -> row < 300 ? 0 : row < 700 ? 1 : row < 1000 ? 5 : 6)
                        .toArray());
    }

    @Test
    void aTimeEventSeesWhatAnotherFmuShowsAtItsRowUnderEitherCouplingAndAtAnyRate() throws IOException {
        var spec = new StringBuilder();
        List<String> variants = List.of("", "with jacobi = true", "every 50 ms");
        for (int index = 0; index < variants.size(); index++) {
            spec.append("""
                    system S%1$d {
                        fmu m = "Hybrid.fmu" %2$s
                        fmu p = "Probe.fmu"  connect p.clock -> m.u  timestep 10 ms  output held = m.sample
                    }
                    test T%1$d on S%1$d { duration 1 s }
                    """.formatted(index, variants.get(index)));
        }
        assertThat(sandbox.run(spec.toString()).status()).isZero();
        for (int index = 0; index < variants.size(); index++) {
            assertThat(sandbox.trace("T" + index).get("held"))
                    .containsExactly(
                            IntStream.rangeClosed(0, 100)
                                    .mapToDouble(row -> (row - row % 10) / 100.0)
                                    .toArray(),
                            within(1e-12));
        }
    }

    @Test
    void anEndBetweenTwoRowsGetsARowOfItsOwn() throws IOException {
        Sandbox.Ended ended = simulate("--start-value", "kind=2", "--output-interval", 0.125);
        assertThat(ended.status()).isZero();
        assertThat(ended.out()).contains("3 rows, from 0 s to 0.2 s, where the model ended the run");
        Map<String, double[]> result = Sandbox.columns(sandbox.path("out.csv"));
        assertThat(result.get("time")).containsExactly(0, 0.125, 0.2);
        assertThat(result.get("x")).containsExactly(new double[] {1, Math.exp(-0.125), Math.exp(-0.2)}, within(1e-6));
    }
}
