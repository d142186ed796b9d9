package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.job.Progress;
import org.tspec.core.result.Verdict;
import org.tspec.execution.RunListener;
import org.tspec.execution.RunRequest;
import org.tspec.io.text.Digests;
import org.tspec.runner.Run;
import org.tspec.semantics.InputFiles;
import org.tspec.semantics.SpecLoader;

/** Runs of several jobs that are interrupted, and go on. */
class ResumeTest {
    private static final String SPEC = SaveTest.SYSTEM + """
            test Before on S { duration 1 s  sweep lag.tau in {1, 2}  drive u = 100  expect always y < 97.5  expect always true }
            search Subtle on S { duration 5 s  set lag.rateLimit = rateLimit  with population = 6, offspring = 6, generations = 4  expect fitness >= 0 }
            test After on S { duration 1 s }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    /** Interrupts a run as a job reports a note. */
    private void interruptAt(String jobName, String note) throws IOException {
        var run = new AtomicReference<Run>();
        var listener = new RunListener() {
            @Override
            public void diagnosed(Diagnostic diagnostic) {}

            @Override
            public Progress started(String name) {
                return (_, _, text) -> {
                    if (name.equals(jobName) && text.startsWith(note)) {
                        run.get().interrupt();
                    }
                };
            }
        };
        run.set(new Run(
                RunRequest.local(
                        List.of(sandbox.write("spec.tspec", SPEC)),
                        List.of(),
                        sandbox.path("out"),
                        1,
                        1,
                        Map.of(),
                        sandbox.path("")),
                listener,
                () -> 0));
        assertThat(run.get().execute().orElseThrow().verdict()).isEqualTo(Verdict.ERROR);
    }

    private Map<Path, String> contents() throws IOException {
        return contents("out");
    }

    private Map<Path, String> contents(String folder) throws IOException {
        var contents = new TreeMap<Path, String>();
        try (Stream<Path> files = Files.walk(sandbox.path(folder))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                boolean timed = file.endsWith("junit.xml") || file.endsWith(".tspec-files");
                contents.put(
                        file,
                        timed ? "" : file.endsWith("report.html") ? Sandbox.timeless(file) : Digests.sha256(file));
            }
        }
        return contents;
    }

    @Test
    void anInterruptedRunReportsWhatItFoundAndResumesToTheSameFiles() throws IOException {
        Path events = sandbox.path("events");
        assertThat(sandbox.run(SPEC, "--resume", "--events", events.toString()).status())
                .isEqualTo(1);
        Map<Path, String> uninterrupted = contents();

        interruptAt("Subtle", "generation 3");
        assertThat(Stream.of("Before", "Subtle", "After")
                        .map(job -> sandbox.job(job).get("verdict").asString()))
                .containsExactly("failed", "error", "error");
        assertThat(sandbox.job("Subtle").get("generations")).hasSize(4);
        assertThat(sandbox.trace(sandbox.job("Subtle").at("/archive/0"))).containsKey("y.expected");

        // As a kill in the middle of a write leaves it.
        Path journal = sandbox.path("out/.tspec-checkpoint/1.journal");
        Files.write(journal, Arrays.copyOf(Files.readAllBytes(journal), (int) Files.size(journal) - 40));
        assertThat(sandbox.run(SPEC, "--resume", "--jobs", "1", "--events", events.toString())
                        .status())
                .isEqualTo(1);
        assertThat(contents()).isEqualTo(uninterrupted);
        assertThat(Files.readAllLines(events))
                .filteredOn(line -> line.contains("\"finished\""))
                .hasSize(3);
        assertThat(Files.readString(events))
                .as("a finished job is not run again")
                .doesNotContain("\"progressed\",\"job\":0");

        interruptAt("After", "");
        sandbox.run(SPEC, "--resume", "--jobs", "1");
        assertThat(contents()).isEqualTo(uninterrupted);
    }

    @Test
    void aWorkbookCountsWhenTheSpecNamesOneOfItsSheets() throws Exception {
        Path spec = sandbox.write(
                "spec.tspec", SaveTest.SYSTEM + "test T on S { duration 1 s  drive from \"in.xlsx#Run\" }");

        Path book = sandbox.write("in.xlsx", "any contents");
        assertThat(new InputFiles(SpecLoader.load(List.of(spec), Map.of(), List.of())).digests())
                .containsEntry("'in.xlsx'", Digests.sha256(book));
    }

    @Test
    void aCheckpointOfSomethingElseIsRefusedAndKept() throws IOException {
        interruptAt("Before", "");
        Map<Path, String> before = contents("out/.tspec-checkpoint");
        assertThat(sandbox.run(SPEC + "// more", "--resume").err()).contains("cannot resume: 'spec.tspec' has changed");
        assertThat(sandbox.run(SPEC, "--resume", "--seed", "2", "--set", "tau=2")
                        .err())
                .contains("the seed and --set have changed");
        EditedFmu.describe(sandbox.path("Lag.fmu"), xml -> xml + "\n");
        Sandbox.Ended ended = sandbox.run(SPEC, "--resume");
        assertThat(ended.err()).contains("'Lag.fmu' has changed");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(contents("out/.tspec-checkpoint")).isEqualTo(before);

        sandbox.write("out/.tspec-checkpoint/run.json", "{\"format\": 2}");
        assertThat(sandbox.run(SPEC, "--resume").err()).contains("another version");
        Path mine = sandbox.write("mine.txt", "notes");
        assertThat(sandbox.run(SPEC, "--resume", "--events", mine.toString()).status())
                .isEqualTo(2);
        assertThat(mine).hasContent("notes");
    }
}
