package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code tspec export}, and {@code tspec run} on what it wrote. */
class ExportTest {
    private static final String SPEC = """
            const level = 1
            const secret = 42

            system Lag {
                fmu lag = "Lag.fmu"
                timestep 0.1 s
                input u = lag.u in [0, 3]
                output y = lag.y
            }

            test Step on Lag {
                duration 2 s
                drive u = level
                expect "<b>low</b>": always y < 1.5
            }

            test Logged on Lag {
                drive from "logs/run 1.csv"
                expect always y < 0.1
            }

            falsify High on Lag {
                duration 2 s
                vary u
                with budget = 3
                expect always y < 1
            }

            test Private on Lag {
                duration 1 s
                drive u = secret / 42
                expect always y < 2
            }

            campaign Out { include Step, Logged, High }
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void writeSpec() throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Lag3");
        sandbox.write("spec.tspec", SPEC);
        sandbox.write("logs/run 1.csv", "time;u\r\n0;0\r\n1;2,5\r\n2;2,5\r\n");
    }

    private Sandbox.Ended export(String out, Object... flags) {
        return sandbox.tspec(Stream.concat(
                        Stream.of("export", sandbox.path("spec.tspec"), "--out", sandbox.path(out)), Stream.of(flags))
                .toArray());
    }

    private Sandbox.Ended run(Path campaign, Object... flags) {
        return sandbox.tspec(Stream.concat(Stream.of("run", campaign, "--out", sandbox.path("out")), Stream.of(flags))
                .toArray());
    }

    private Map<String, String> hashes(String out) throws IOException, NoSuchAlgorithmException {
        var hashes = new TreeMap<String, String>();
        try (Stream<Path> files = Files.walk(sandbox.path(out))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                hashes.put(sandbox.path(out).relativize(file).toString(), sha256(file));
            }
        }
        return hashes;
    }

    private static String sha256(Path file) throws IOException, NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    }

    @Test
    void anExportRepeatsTravelsAndRunsAsItWasExported() throws IOException, NoSuchAlgorithmException {
        assertThat(export("a", "--seed", 7, "--set", "level=2", "--jobs", 1).out())
                .contains("failed    Step", "failed    Logged", "failed    HighReplay", "with 3 tests");
        assertThat(export("deep/b", "--seed", 7, "--set", "level=2", "--jobs", 2)
                        .status())
                .isZero();
        assertThat(hashes("deep/b")).isEqualTo(hashes("a"));

        JsonNode manifest = JsonMapper.shared().readTree(sandbox.path("a/manifest.json"));
        assertThat(manifest.at("/fmus/0/sha256").asString()).isEqualTo(sha256(sandbox.path("Lag.fmu")));
        assertThat(manifest.at("/tests/0/stopTime").asDouble()).isEqualTo(2.1);
        assertThat(sandbox.path("a/specs/spec.tspec")).content().doesNotContain("secret", "Private");
        assertThat(sandbox.path("a/README.html")).content().doesNotContain("<b>low", folder.toString());

        Files.delete(sandbox.path("Lag.fmu"));
        Files.delete(sandbox.path("logs/run 1.csv"));
        Path moved = Files.move(sandbox.path("a"), sandbox.path("at the supplier"));
        assertThat(run(moved).status()).isEqualTo(1);
        assertThat(sandbox.job("Step").get("cases")).isEqualTo(referenceCases(moved));
        assertThat(sandbox.tspec("compare", moved.resolve("results"), sandbox.path("out"), "--json")
                        .out())
                .containsPattern("\"changes\" ?: ?\\[ ?]")
                .containsPattern("\"seed\" ?: ?7");
    }

    private static JsonNode referenceCases(Path campaign) {
        return JsonMapper.shared()
                .readTree(campaign.resolve("results/results.json"))
                .at("/jobs/0/cases");
    }

    @Test
    void aCampaignWithoutItsModelsRunsOnTheRecipients() throws IOException {
        sandbox.write("spec.tspec", SPEC.replace("Step, Logged, High", "Step"));
        export("a", "--without-fmus");
        assertThat(sandbox.path("a/fmus/Lag.fmu")).doesNotExist();
        try (var ssp = new ZipFile(sandbox.path("a/tests/Step/Step.ssp").toFile())) {
            assertThat(ssp.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".fmu")))
                    .containsExactly("resources/tester.fmu");
        }
        assertThat(run(sandbox.path("a")).err()).contains("exported without a/fmus/Lag.fmu", "--fmu");

        assertThat(run(sandbox.path("a"), "--only", "Step", "--fmu", sandbox.path("Lag3.fmu"))
                        .status())
                .isZero();

        Files.createDirectories(sandbox.path("a/fmus"));
        Files.copy(sandbox.path("Lag3.fmu"), sandbox.path("a/fmus/Lag.fmu"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(run(sandbox.path("a"), "--only", "Step").err()).contains("is not the version that was exported");
    }

    @Test
    void aRunKeepsTheReferenceResultsAndSaysWhatTheyAre() throws IOException, NoSuchAlgorithmException {
        sandbox.write("spec.tspec", SPEC.replace("Step, Logged, High", "Step"));
        export("a");
        Map<String, String> before = hashes("a");

        for (String out : List.of("a/results", "a/tests/../results/.")) {
            Sandbox.Ended refused = sandbox.tspec("run", sandbox.path("a"), "--out", sandbox.path(out));
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains("holds the reference results", "tspec compare");
        }
        assertThat(hashes("a")).isEqualTo(before);

        Files.move(sandbox.path("a/results"), sandbox.path("reference"));
        for (int round = 0; round < 2; round++) {
            Sandbox.Ended ended = sandbox.tspec("run", sandbox.path("a"), "--out", sandbox.path("a/results"));
            assertThat(ended.status()).as(ended.err()).isZero();
        }
    }

    @Test
    void exportingAgainReplacesOnlyTheLastExport() throws IOException, NoSuchAlgorithmException {
        sandbox.write("spec.tspec", SPEC.replace("Step, Logged, High", "Step, Logged"));
        export("a");
        sandbox.write("a/notes.txt", "mine");
        sandbox.write("spec.tspec", SPEC.replace("Step, Logged, High", "Step"));
        assertThat(export("a").status()).isZero();
        assertThat(sandbox.path("a/tests/Logged")).doesNotExist();
        assertThat(sandbox.path("a/notes.txt")).hasContent("mine");

        sandbox.write("a/specs/spec.tspec", "// edited");
        Map<String, String> before = hashes("a");
        Sandbox.Ended refused = export("a");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("specs/spec.tspec");
        assertThat(hashes("a")).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --campaign=Ot     | did you mean 'Out'
            --fmi-version=1   | give 2 or 3
            --set=height=2    | height
            """)
    void wrongFlagsWriteNothing(String flag, String message) {
        Sandbox.Ended ended = export("a", flag);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).containsIgnoringCase(message);
        assertThat(sandbox.path("a")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "formatVersion": 1    | "formatVersion": 2      | install a newer TSpec
            "spec": "Out.tspec"   | "spec": "../spec.tspec" | not a path inside
            "seed": 7             | "seed": 7.5             | not a whole number
            "fmus": [             | "fmus": [[              | JSON breaks at line
            """)
    void aDamagedManifestIsRefused(String sound, String damaged, String message) throws IOException {
        String text = Files.readString(stored().resolve("manifest.json"));
        assertThat(text).contains(sound);
        Sandbox.Ended ended = run(sandbox.write("a/manifest.json", text.replace(sound, damaged)));
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("a/manifest.json", message);
    }

    private static Path stored() {
        return Sandbox.ROOT.resolve("bundles/org.tspec.cli/src/test/resources/campaign-format-1");
    }
}
