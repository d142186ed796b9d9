package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Simulates hybrid.c, in which x decays from 1 at a rate of 1/s. Its kind 2 ends the run at 0.2 s. */
class SimulateModelExchangeTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void packageTheSource() throws IOException {
        sandbox = new Sandbox(folder);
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
    void anEndBetweenTwoRowsGetsARowOfItsOwn() throws IOException {
        Sandbox.Ended ended = simulate("--start-value", "kind=2", "--output-interval", 0.125);
        assertThat(ended.status()).isZero();
        assertThat(ended.out()).contains("3 rows, from 0 s to 0.2 s, where the model ended the run");
        Map<String, double[]> result = Sandbox.columns(sandbox.path("out.csv"));
        assertThat(result.get("time")).containsExactly(0, 0.125, 0.2);
        assertThat(result.get("x")).containsExactly(new double[] {1, Math.exp(-0.125), Math.exp(-0.2)}, within(1e-6));
    }
}
