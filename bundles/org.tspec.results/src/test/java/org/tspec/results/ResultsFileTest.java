package org.tspec.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import tools.jackson.databind.json.JsonMapper;

/** In the JSON of these tests, ' stands for ". */
class ResultsFileTest {
    private static final ExpectationResult FAILED = new ExpectationResult(
            "low",
            "always y < 1",
            Verdict.FAILED,
            Double.NEGATIVE_INFINITY,
            null,
            0.5,
            0.75,
            "violated at 0.5 s",
            9,
            new ExpectationResult.Cause("y < 1", 0.5, 0.75, "is false"),
            null,
            List.of(new ExpectationResult.Figure("rms(y)", 2, "m", null)));

    @TempDir
    Path folder;

    private static JobResult job(String file) {
        var details =
                new CaseResults(List.of(new CaseResult("a=1", Verdict.FAILED, null, "J/a.csv", List.of(FAILED))), null);
        return new JobResult(
                "J",
                "test",
                new SourcePosition(Path.of("specs", file), 7, 1, 1, ""),
                null,
                new JobDefinition(List.of("duration 1 s"), Map.of("low", "always y < 1")),
                new Findings(Verdict.FAILED, null, 1, details),
                Duration.ZERO);
    }

    private void publish(JobResult... jobs) throws IOException, InputException {
        var provenance = new Provenance("9.9", null, List.of(), List.of(), List.of());
        try (OutputFolder out = OutputFolder.open(folder)) {
            out.publish(new RunResult(Long.MAX_VALUE, List.of(jobs), Map.of("größe", "2"), provenance), RunInputs.NONE);
        }
    }

    private JobDetails detailsOf(String fields) throws IOException, InputException {
        String text = "{'format':1,'seed':1,'jobs':[{'name':'J','verdict':'failed'," + fields + "}]}";
        Files.writeString(folder.resolve("results.json"), text.replace('\'', '"'));
        return ResultsFile.read(folder).jobs().getFirst().details();
    }

    @Test
    void whatIsWrittenIsReadBack() throws Exception {
        JobResult job = job("a.tspec");
        publish(job);

        ResultsFile results = ResultsFile.read(folder);

        assertThat(results.seed()).isEqualTo(Long.MAX_VALUE);
        assertThat(results.overrides()).isEqualTo(Map.of("größe", "2"));
        assertThat(results.jobs().getFirst().header())
                .isEqualTo(new JobHeader(
                        "J", "test", Verdict.FAILED, null, 1, "a.tspec", 7, null, job.definition(), null));
        assertThat(results.jobs().getFirst().details()).isEqualTo(job.findings().details());
        assertThat(JsonMapper.shared()
                        .readTree(folder.resolve("results.json"))
                        .at("/jobs/0")
                        .propertyNames())
                .containsExactly("name", "kind", "verdict", "simulations", "file", "line", "definition", "cases");
    }

    @Test
    void aFileThatAnEditorSavedInUtf16IsRead() throws Exception {
        publish(job("a.tspec"));
        Path copy = Files.writeString(
                folder.resolve("copy"), Files.readString(folder.resolve("results.json")), StandardCharsets.UTF_16);

        assertThat(ResultsFile.read(copy).overrides()).containsKey("größe");
    }

    @Test
    void ofTwoJobsOfOneNameThatOfTheSpecIsTaken() throws Exception {
        publish(job("a.tspec"), job("b.tspec"));
        ResultsFile results = ResultsFile.read(folder);

        assertThat(results.job("J", Path.of("x/b.tspec")))
                .contains(results.jobs().getLast());
        assertThat(results.job("J", Path.of("moved.tspec")))
                .contains(results.jobs().getFirst());
        assertThat(results.job("K", Path.of("a.tspec"))).isEmpty();
    }

    @Test
    void anUnfinishedRunIsRefusedAndTheOneBeforeItIsStillThere() throws Exception {
        publish(job("a.tspec"));
        try (OutputFolder out = OutputFolder.open(folder)) {
            out.markUnfinished(2, "it was killed");
        }

        assertThatThrownBy(() -> ResultsFile.read(folder)).hasMessageContaining("has no results");
        assertThat(ResultsFile.readLastFinished(folder).seed()).isEqualTo(Long.MAX_VALUE);
        assertThat(ResultsFile.readEvenIfUnfinished(folder.resolve("results.json"))
                        .jobs())
                .singleElement()
                .satisfies(job -> assertThat(job.header().message()).startsWith("it was killed"));
    }

    @Test
    void unknownFieldsAndKindsArePassedOverAndMissingListsAreEmpty() throws Exception {
        assertThat(detailsOf("'kind':'later','new':[{}],'cases':[{'name':'C','verdict':'passed','new':1}]"))
                .isEqualTo(new CaseResults(List.of(new CaseResult("C", Verdict.PASSED, null, null, List.of())), null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'cases':{}                                    | 'cases' is no list
            'cases':[{'verdict':'passed'}]                | an entry has no 'name'
            'cases':[{'name':'C'}]                        | 'C' has no known verdict
            'cases':[{'name':'C','verdict':'good'}]       | 'C' has no known verdict
            'cases':[{'name':'C','verdict':[]}]           | 'C' has no known verdict
            'cases':[null]                                | a 'cases' is of the wrong type
            'message':5                                   | a 'message' is of the wrong type
            'definition':{'conditions':[5]}               | a condition is no text
            'definition':{'expectations':[]}              | 'expectations' is of the wrong type
            'definition':{'expectations':{'low':null}}    | an entry has no 'low'
            'cases':[{'expectations':[{'robustness':'x'}]}] | a 'robustness' is no number
            """)
    void damageIsNamed(String fields, String cause) {
        assertThatThrownBy(() -> detailsOf(fields))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith("results.json' is not as TSpec writes results: " + cause);
    }

    @Test
    void theSimpleFieldsOfAnItemAreSpelt() {
        record Item(String name, double size, List<Integer> places, Map<String, Double> set, List<Object> nested) {}

        assertThat(ResultFields.describe(FAILED)).containsExactly("formula: always y < 1", "robustness: -inf");
        assertThat(ResultFields.describe(new Item("n", 1.0 / 3, List.of(1, 2), Map.of("k", 2.5), List.of(FAILED))))
                .containsExactly("size: 0.3333", "places: 1, 2", "set: k 2.5");
    }

    /** Each job saves its traces on a thread of its own, and the jobs start in the given order. */
    private Path saveSideBySide(String name, List<String> jobs, List<String> order) throws Exception {
        var trace = new Trace(new Grid(StepSize.NANOSECOND, 3), Map.of("y", new double[] {1, 2, 4}));
        try (OutputFolder out = OutputFolder.open(folder.resolve(name))) {
            order.parallelStream().forEach(job -> {
                TraceStore store = out.traces(job);
                IntStream.range(0, 10).forEach(_ -> store.save("case", trace));
            });
            JobResult one = job("a.tspec");
            List<JobResult> results = jobs.stream()
                    .map(job -> new JobResult(
                            job, "test", one.position(), null, one.definition(), one.findings(), Duration.ZERO))
                    .toList();
            out.publish(
                    new RunResult(1, results, Map.of(), new Provenance("9.9", null, List.of(), List.of(), List.of())),
                    RunInputs.NONE);
        }
        return folder.resolve(name);
    }

    @Test
    void theOrderInWhichJobsSaveChangesNoFile() throws Exception {
        List<String> jobs = List.of("C", "A", "D", "B");
        Path forward = saveSideBySide("forward", jobs, jobs);
        Path backward = saveSideBySide("backward", jobs, jobs.reversed());

        // The list has the path and the SHA-256 of each file.
        assertThat(backward.resolve(".tspec-files")).hasSameTextualContentAs(forward.resolve(".tspec-files"));
        assertThat(forward.resolve("report.html"))
                .content()
                .containsSubsequence("C/case.csv", "C/case-10.csv", "A/case.csv");
    }

    @Test
    void threadsThatShareAStoreEachGetTheirOwnFile() throws Exception {
        try (OutputFolder out = OutputFolder.open(folder)) {
            TraceStore store = out.traces("J");
            IntStream.range(0, 100).parallel().forEach(value -> {
                var trace = new Trace(new Grid(StepSize.NANOSECOND, 1), Map.of("y", new double[] {value}));
                Path file = out.pendingTraces().resolve(store.save("case", trace));
                assertThat(file).content().endsWith("," + value + "\n");
            });
        }
    }

    @Test
    void jobNamesCannotLeaveTheFolderOrCollide() throws Exception {
        var trace = new Trace(new Grid(StepSize.NANOSECOND, 2), Map.of("y", new double[2]));
        List<String> paths;
        try (OutputFolder out = OutputFolder.open(folder)) {
            paths = Stream.of("../../up", "a/b", "A/b", "results.json", "NUL", "..", "x".repeat(300))
                    .map(name -> out.traces(name).save(name, trace))
                    .toList();
            out.publish(
                    new RunResult(1, List.of(), Map.of(), new Provenance("9.9", null, List.of(), List.of(), List.of())),
                    RunInputs.NONE);
        }

        assertThat(paths.stream().map(path -> path.toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates()
                .allMatch(path -> path.matches("[^./][^/]*/[^./][^/]*\\.csv"));
        assertThat(paths).allSatisfy(path -> assertThat(folder.resolve(path)).isRegularFile());
    }
}
