package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Verdict;
import org.tspec.io.text.Digests;
import org.tspec.results.ResultsFile;
import org.tspec.results.StoredJob;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What users of TSpec 0.1.0 have stored still works, apart from the steps in CHANGELOG.md. That release wrote the files,
 * or had them as examples and in its manual. Never write them anew.
 */
class ReleasedFilesTest {
    private static final Path STORED = Sandbox.ROOT.resolve("bundles/org.tspec.cli/src/test/resources");

    /** The results of jobs.tspec with --set limit=0.6 --seed 3 are in "out"; those of a changed model, in changed.json. */
    private static final Path JOBS = STORED.resolve("released/jobs");

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox() throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    private static List<Path> filesIn(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static void copy(Path from, Path to, String pattern) throws IOException {
        for (Path file : filesIn(from)) {
            if (file.toString().matches(pattern)) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private Sandbox.Ended run(Path spec, Object... flags) {
        return sandbox.tspec(
                Stream.concat(Stream.of("run", spec, "--out", sandbox.path("out"), "--jobs", 1), Stream.of(flags))
                        .toArray());
    }

    private JsonNode comparison(Path before, Path after) {
        Sandbox.Ended ended = sandbox.tspec("compare", before, after, "--json");
        assertThat(ended.err()).isEmpty();
        return JsonMapper.shared().readTree(ended.out());
    }

    /** Later releases may add fields. */
    private static void assertKeepsFields(JsonNode now, JsonNode stored, String place) {
        if (stored.isObject()) {
            stored.forEachEntry((name, value) -> assertKeepsFields(now.path(name), value, place + "/" + name));
        } else if (stored.isArray()) {
            assertThat(now.size()).as(place).isEqualTo(stored.size());
            IntStream.range(0, stored.size())
                    .forEach(index -> assertKeepsFields(now.get(index), stored.get(index), place + "/" + index));
        } else {
            assertThat(now).as(place).isEqualTo(stored);
        }
    }

    @Test
    void examplesAndSnippetsOfTheManualPassTheCheck() throws IOException {
        copy(Sandbox.ROOT.resolve("fmus/target/fmus"), folder, ".*");
        copy(Sandbox.ROOT.resolve("examples"), sandbox.path("examples"), "(?!.*tspec-out).*\\.(fmu|csv|keras|py)");
        copy(STORED.resolve("released/examples"), sandbox.path("examples"), ".*");
        copy(STORED.resolve("released/manual"), folder, ".*");
        // The changelog's step for a formula that reads in two ways: add parentheses.
        Path cars = sandbox.path("examples/chasing-cars/chasing-cars.tspec");
        Files.writeString(cars, Files.readString(cars).replaceAll("(?m)^ {8}(\\(always.*)$", "($1)"));
        List<Path> specs = filesIn(folder).stream()
                .filter(file -> file.toString().endsWith(".tspec"))
                .toList();

        Sandbox.Ended ended =
                sandbox.tspec(Stream.concat(Stream.of("check"), specs.stream()).toArray());

        assertThat(specs).hasSize(31);
        assertThat(ended.status()).as(ended.err()).isZero();
    }

    @Test
    void theResultsOfEveryKindOfJobAreReadAsItsDetails() throws InputException {
        ResultsFile results = ResultsFile.read(JOBS.resolve("out"));
        var rows = new ArrayList<String>();
        for (StoredJob job : results.jobs()) {
            JobDetails details = job.details();
            Stream<String> groups = details.groups().stream()
                    .filter(group -> !group.items().isEmpty())
                    .map(group -> group.name() + " " + group.items().size());
            rows.add(String.join(
                    ", ",
                    details.getClass().getSimpleName(),
                    "cases " + details.cases().size(),
                    "findings " + details.findings().size(),
                    groups.toList().toString()));
        }

        assertThat(results.seed()).isEqualTo(3);
        assertThat(results.overrides()).isEqualTo(Map.of("limit", "0.6"));
        assertThat(rows)
                .containsExactly(
                        "CaseResults, cases 1, findings 0, []",
                        "FalsifyDetails, cases 1, findings 0, [inputs 1, progress 1]",
                        "LocalizeDetails, cases 0, findings 0, [ranking 1, fmus 1]",
                        "SearchDetails, cases 1, findings 2, [archive 4]",
                        "MergeDetails, cases 0, findings 0, [coverage 2, runs 1]",
                        "PlayDetails, cases 1, findings 0, []",
                        "MetamorphicDetails, cases 0, findings 0, [relations 3]");
    }

    @Test
    void noStoredFieldIsLostOnReading() throws InputException {
        JsonNode stored = JsonMapper.shared().readTree(JOBS.resolve("out/results.json"));
        List<StoredJob> jobs = ResultsFile.read(JOBS.resolve("out")).jobs();
        for (int index = 0; index < jobs.size(); index++) {
            ObjectNode read = JsonMapper.shared().valueToTree(jobs.get(index).header());
            read.setAll(
                    JsonMapper.shared().<ObjectNode>valueToTree(jobs.get(index).details()));
            // A plain mapper spells verdicts in capitals.
            assertKeepsFields(lowerCase(read), lowerCase(stored.get("jobs").get(index)), "job " + index);
        }
    }

    private static JsonNode lowerCase(JsonNode node) {
        return JsonMapper.shared().readTree(node.toString().toLowerCase(Locale.ROOT));
    }

    @Test
    void twoStoredRunsCompareAsTheReleaseComparedThem() {
        assertKeepsFields(
                comparison(JOBS.resolve("out"), JOBS.resolve("changed.json")),
                JsonMapper.shared().readTree(JOBS.resolve("comparison.json")),
                "");
        assertThat(sandbox.tspec("compare", JOBS.resolve("out"), JOBS.resolve("changed.json"))
                        .out())
                .contains("\nfixed\n", "fixed: 2", "check that no test was made easier")
                .doesNotContain("mended");
    }

    @Test
    void aNewRunShowsNoFalseChangeAndReplacesOnlyTheReleasesFiles() throws IOException {
        copy(JOBS, folder, ".*");
        Path edited = sandbox.write("out/Subtle/finding-1-rest.csv", "mine");

        Sandbox.Ended ended = run(
                sandbox.path("jobs.tspec"),
                "--set=limit=0.6",
                "--seed=3",
                "--only=Both",
                "--only=Played",
                "--only=Ranking");

        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(filesIn(sandbox.path("out/Subtle"))).containsExactly(edited);
        assertThat(comparison(JOBS.resolve("out"), sandbox.path("out"))
                        .get("changes")
                        .valueStream()
                        .map(change -> change.get("kind").asString() + " "
                                + change.get("job").asString()))
                .containsExactly("gone Step", "gone High", "gone Why", "gone Subtle");
    }

    @Test
    void testsOfEveryVerdictShowNoFalseChange() throws IOException {
        Path stored = STORED.resolve("results-format-1");
        copy(stored, folder, ".*\\.tspec");
        run(sandbox.path("spec.tspec"), "--set", "limit=0.5");

        assertThat(sandbox.tspec("compare", stored, sandbox.path("out")))
                .isEqualTo(new Sandbox.Ended(
                        0, "No change to list.\nNot passed, as before: 3.\nThe whole run: error -> error.\n", ""));
        assertThat(sandbox.tspec("compare", sandbox.path("out"), stored).out()).startsWith("No change to list.");
    }

    @Test
    void aFindingIsSavedAsATestThatFails() throws IOException {
        copy(JOBS, folder, ".*");

        Sandbox.Ended ended =
                sandbox.tspec("save", sandbox.path("out"), "--job=Subtle", "--spec", sandbox.path("jobs.tspec"));

        assertThat(ended.out()).as(ended.err()).contains("The test fails now");
        assertThat(sandbox.path("Subtle-finding-1.tspec")).content().contains("seed 3", "--set limit=0.6");
    }

    @Test
    void aBaselineMatchesAndTheEventsOfItsRunKeepTheirFields() throws IOException, InputException {
        copy(STORED.resolve("released/recorded"), folder, ".*");
        Path spec = sandbox.path("recorded.tspec");

        assertThat(run(spec, "--events", sandbox.path("new.jsonl")).status()).isZero();

        List<String> stored = Files.readAllLines(sandbox.path("events.jsonl"));
        List<String> now = Files.readAllLines(sandbox.path("new.jsonl"));
        assertKeepsFields(events(now, folder.toString()), events(stored, "/project"), "");
        JsonNode finished = JsonMapper.shared().readTree(stored.get(4)).get("result");
        assertThat(new StoredJob(finished, "events").details().cases())
                .extracting(ResultItem::verdict)
                .containsExactly(Verdict.PASSED);
        // Only a baseline that TSpec recorded, and that nobody has changed, may be replaced.
        assertThat(sandbox.tspec("record", spec, "--update").status()).isZero();
    }

    /** Without what differs from run to run: the folder, the name of the hidden one, and the wall time. */
    private static JsonNode events(List<String> lines, String folder) {
        return JsonMapper.shared()
                .readTree(lines.toString()
                        .replace(folder, "")
                        .replaceAll("\\.tspec-\\w+", "")
                        .replaceAll("(\"seconds\":)[\\d.]+", "$1 0"));
    }

    @Test
    void aCampaignRunsWithItsResults() {
        Path campaign = STORED.resolve("campaign-format-1");

        assertThat(run(campaign, "--fmu", sandbox.path("Lag.fmu")).out()).contains("1 passed", "2 failed", "seed 7");
        assertThat(comparison(campaign.resolve("results.json"), sandbox.path("out"))
                        .get("changes"))
                .isEmpty();
    }

    @Test
    void aCheckpointOpensAndIsNotMixedIn() throws IOException {
        Path stored = STORED.resolve("checkpoint-format-1");
        copy(stored, folder, ".*\\.tspec");
        run(sandbox.path("spec.tspec"));
        Map<Path, String> uninterrupted = output();

        copy(stored, sandbox.path("out/.tspec-checkpoint"), ".*\\.(journal|traces)");
        // The FMU's bytes depend on the compiler.
        sandbox.write(
                "out/.tspec-checkpoint/run.json",
                Files.readString(stored.resolve("run.json"))
                        .replaceFirst("(?<='Lag.fmu'\":\")\\w+", Digests.sha256(sandbox.path("Lag.fmu"))));
        Sandbox.Ended ended = run(sandbox.path("spec.tspec"), "--resume", "--events", sandbox.path("events"));

        assertThat(ended.err()).containsOnlyOnce("from TSpec 0.1.0, and cannot be reused");
        assertThat(sandbox.path("events")).content().contains("\"progressed\",\"job\":0");
        assertThat(output()).isEqualTo(uninterrupted);
    }

    /** The files of the last run, without what depends on the clock. */
    private Map<Path, String> output() throws IOException {
        var contents = new TreeMap<Path, String>();
        for (Path file : filesIn(sandbox.path("out"))) {
            contents.put(
                    file, file.endsWith("junit.xml") || file.endsWith(".tspec-files") ? "" : Sandbox.timeless(file));
        }
        return contents;
    }
}
