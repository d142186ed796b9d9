package org.tspec.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Checks each spec in the folder "diagnostics", and compares what is printed with the text file of its name. */
class DiagnosticsTest {
    private static final Path GOLDEN =
            SpecFixture.ROOT.resolve("dsl/org.tspec.semantics/src/test/resources/diagnostics");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> printsWhatIsOnRecord() throws IOException {
        for (Path source : Stream.concat(
                        list(GOLDEN, ".tspec").stream(),
                        list(SpecFixture.ROOT.resolve("fmus/target/fmus"), ".fmu").stream())
                .toList()) {
            Files.copy(source, folder.resolve(source.getFileName()));
        }
        var specs = new SpecFixture(folder);
        return list(GOLDEN, ".txt").stream()
                .map(golden -> DynamicTest.dynamicTest(golden.getFileName().toString(), () -> {
                    String printed = specs.check(
                            specs.path(golden.getFileName().toString().replace(".txt", ".tspec")));
                    if (Boolean.getBoolean("golden.update")) {
                        Files.writeString(golden, printed);
                    }
                    assertThat(printed).isEqualTo(Files.readString(golden));
                }));
    }

    private static List<Path> list(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    /** Each mutant must end in a diagnostic or in "ok", never in a fault of the tool. */
    @Test
    void noDamageToASpecBreaksTheChecker() throws IOException {
        var specs = new SpecFixture(folder, "Engine");
        String spec = Files.readString(SpecFixture.ROOT.resolve("examples/engine/engine.tspec"))
                        .replaceAll("//.*", "")
                + "grammar G extends Linearity { rule r(a, k in [0, 1]) { input { speed : k * a } expect if k > 0 then a . speed else 0 } }\n"
                + "search S on Engine using G { duration 1 s with amplitude = { speed : 1 } expect falsification < load }\n"
                + "requirement R on Engine : always [ 0 s , duration ] overshoot ( speed , demand ) < load\n"
                + "system Old { fmu e = \"Engine.fmu\" input demand = e.demand output speed = e.speed }\n"
                + "test W on Engine { drive from \"log.csv\" sweep load in { 1 , 2 } sweep engine.load in [ 1 , 2 ] every 1 expect R\n"
                + "expect speed matches \"log.csv\" with lagging = 1 s expect speed matches Old }";
        specs.write("log.csv", "time,demand,speed\n0,1,1\n1,1,1\n");
        assertThat(specs.check(spec)).doesNotContain(": error: ");
        List<String> words = List.of(spec.strip().split("\\s+"));
        var random = new SplittableRandom(3);
        for (int trial = 0; trial < 200; trial++) {
            var mutant = new ArrayList<>(words);
            int place = random.nextInt(mutant.size());
            mutant.set(place, random.nextInt(3) == 0 ? "" : words.get(random.nextInt(words.size())));
            assertThatCode(() -> specs.check(String.join("\n", mutant)))
                    .as(String.join(" ", mutant))
                    .doesNotThrowAnyException();
        }
    }
}
