package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Brittle", "Unseeded");
    }

    private Sandbox.Ended inspect(String fmu) {
        return sandbox.tspec("inspect", sandbox.path(fmu + ".fmu"));
    }

    /** Adds tables of results, and an experiment that has none. */
    private void addReferences(String fmu, Map<String, String> tables) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(sandbox.path(fmu + ".fmu"))) {
            Path extra = Files.createDirectories(zip.getPath("extra/org.fmi-standard.fmi-ls-ref"));
            var related = new StringBuilder("<Related role='experiment' source='a.exp'/>");
            Files.writeString(
                    extra.resolve("a.exp"), "<Experiments><Experiment name='bare' stopTime='1'/></Experiments>");
            for (Map.Entry<String, String> table : tables.entrySet()) {
                Files.writeString(extra.resolve(table.getKey()), table.getValue());
                related.append("<Related role='result' source='")
                        .append(table.getKey())
                        .append("'/>");
            }
            Files.writeString(extra.resolve("fmi-ls-manifest.xml"), "<fmiReferences>" + related + "</fmiReferences>");
        }
    }

    @Test
    void aReferenceThatIsNotReproducedIsAFailure() throws IOException {
        addReferences("Lag", Map.of("rise.csv", "time,y\n0,0\n1,1\n"));
        Sandbox.Ended ended = inspect("Lag");

        assertThat(ended.out()).contains("'rise.csv' is NOT reproduced: 'y' is 0 at 1 s, where the reference has 1");
        assertThat(ended.status()).isEqualTo(1);
    }

    @Test
    void aHealthyFmuWithFiftyThousandVariables() throws IOException {
        String locals = IntStream.range(0, 50_000)
                .mapToObj(index ->
                        "<ScalarVariable name=\"inner.x" + index + "\" valueReference=\"1\"><Real/></ScalarVariable>")
                .collect(Collectors.joining());
        EditedFmu.describe(
                sandbox.path("Lag.fmu"), xml -> xml.replace("</ModelVariables>", locals + "</ModelVariables>"));
        addReferences("Lag", Map.of("rest.csv", "time,y\n0,0\n1,0\n", "text.csv", "time,y\n0,high\n"));
        Sandbox.Ended ended = inspect("Lag");

        assertThat(ended.status()).isZero();
        assertThat(ended.out().replaceAll(" +", " "))
                .contains(
                        "FMI version 2.0",
                        "canGetAndSetFMUstate",
                        "stop 10 s, step 0.01 s",
                        "tau Float64 fixed = 0.2 s Time constant",
                        "Local variables (50000)",
                        "and 49990 more",
                        "It repeats exactly",
                        "'rest.csv' is reproduced",
                        "'bare' runs: it has no results",
                        "'text.csv' was not run");
        assertThat(ended.out().lines()).hasSizeLessThan(50);
    }

    @Test
    void anFmuForAnotherPlatformIsStillDescribed() throws IOException {
        EditedFmu.breakLibrary(sandbox.path("Lag.fmu"), _ -> "win32");
        Sandbox.Ended ended = sandbox.tspec("inspect", sandbox.path("Lag.fmu"), "--all");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.out()).contains("win32", "rateLimit");
        assertThat(ended.err()).contains("it has binaries for win32", "hint: export it for");
    }

    @Test
    void anFmuThatReadsTheClockDoesNotRepeat() {
        Sandbox.Ended ended = inspect("Unseeded");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out()).contains("does not repeat", "'y' was", "fixed seed");
    }

    @Test
    void aModelMayEndItsOwnRun() {
        Sandbox.Ended ended = inspect("Brittle");
        assertThat(ended.status()).isZero();
        assertThat(ended.out())
                .contains("to 3 s, where the model ends the run", "these become NaN or infinite: undefined");
    }

    @Test
    void anErrorOnTheWayIsAFailure() throws IOException {
        EditedFmu.start(sandbox.path("Brittle.fmu"), "u", "start=\"1\"");
        Sandbox.Ended ended = inspect("Brittle");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("u is 1 and not 0");
    }

    @Test
    void aLibraryThatDoesNotLoad() throws IOException {
        EditedFmu.breakLibrary(sandbox.path("Lag.fmu"), same -> same);
        Sandbox.Ended ended = inspect("Lag");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("'Lag.fmu' does not run here");
    }

    @Test
    void aFileThatIsNoFmu() throws IOException {
        sandbox.write("Text.fmu", "version https://git-lfs.github.com/spec/v1");
        assertThat(inspect("Text").status()).isEqualTo(2);
    }
}
