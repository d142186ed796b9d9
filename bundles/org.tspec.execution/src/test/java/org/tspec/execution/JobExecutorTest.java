package org.tspec.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.SignalDescription;
import org.tspec.core.result.Verdict;
import org.tspec.results.OutputFolder;

/** Order, prerequisites, checkpoints and resuming, with jobs of two steps each. */
class JobExecutorTest {
    @TempDir
    Path folder;

    private final List<String> planned = new ArrayList<>();
    private final List<String> steps = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Job first = new Job("A");
    private final Job second = new Job("B");
    private final Job third = new Job("C");
    private Map<String, String> digests = Map.of("'spec.tspec'", "1");
    private BiConsumer<String, JobExecutor> onStep = (_, _) -> {};
    private JobExecutor executor;

    private final class Job implements PlannedJob {
        private final String name;
        private final List<Job> prerequisites;

        Job(String name, Job... prerequisites) {
            this.name = name;
            this.prerequisites = List.of(prerequisites);
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public String kind() {
            return "count";
        }

        @Override
        public SourcePosition position() {
            return new SourcePosition(Path.of("spec.tspec"), 1, 1, 1, "");
        }

        @Override
        public Optional<List<SignalDescription>> signals() {
            return Optional.empty();
        }

        @Override
        public JobDefinition definition() {
            return new JobDefinition(List.of(), Map.of());
        }

        @Override
        public JobPlan plan(Context context) throws IOException, InputException {
            planned.add(name);
            for (Job other : prerequisites) {
                String trace = context.findings()
                        .of(other)
                        .cases(other.name)
                        .getFirst()
                        .trace();
                assertThat(context.traces().resolve(trace)).exists();
            }
            return new CountingKind.Plan(
                    name,
                    2,
                    step -> {
                        steps.add(step);
                        onStep.accept(step, executor);
                    },
                    name.startsWith("small"));
        }
    }

    private Path out(String path) {
        return folder.resolve("out").resolve(path);
    }

    private RunResult run(boolean resume, PlannedJob... jobs) throws IOException, InputException {
        planned.clear();
        steps.clear();
        executor = new JobExecutor(
                new RunRequest(List.of(), List.of(), out(""), 2, 1, Map.of(), folder, resume, null, List.of()),
                warning -> warnings.add(warning.message() + "; " + warning.hint()),
                () -> 0);
        try (OutputFolder output = OutputFolder.open(out(""));
                var _ = executor) {
            return executor.execute(
                    List.of(jobs), digests, _ -> new Provenance("0", null, List.of(), List.of(), List.of()), output);
        } finally {
            onStep = (_, _) -> {};
        }
    }

    private void at(String wanted, Consumer<JobExecutor> action) {
        onStep = (step, running) -> {
            if (step.equals(wanted)) {
                action.accept(running);
            }
        };
    }

    /** Leaves a checkpoint with all of A, and the first step of B. */
    private RunResult interruptedRun() throws IOException, InputException {
        at("B0", JobExecutor::interrupt);
        return run(false, first, second, third);
    }

    private static Stream<Verdict> verdicts(RunResult run) {
        return run.jobs().stream().map(job -> job.findings().verdict());
    }

    @Test
    void aResumedRunTakesOnlyTheStepsThatAreLeft() throws Exception {
        run(false, first, second, third);
        String uninterrupted = Files.readString(out("results.json"));

        assertThat(verdicts(interruptedRun())).containsExactly(Verdict.PASSED, Verdict.ERROR, Verdict.ERROR);
        run(true, first, second, third);

        assertThat(planned).containsExactly("B", "C");
        assertThat(steps).containsExactly("B1", "C0", "C1");
        assertThat(out("results.json")).hasContent(uninterrupted);
        assertThat(out("A/counts.csv")).hasContent("time,n\n0,1\n1,2\n");
        assertThat(out("B/counts.csv")).hasContent("time,n\n0,1\n1,2\n");
        assertThat(out(".tspec-checkpoint")).doesNotExist();
    }

    @Test
    void aTornNoteAndADamagedTraceAreMadeAgain() throws Exception {
        interruptedRun();
        Path journal = out(".tspec-checkpoint/1.journal");
        Files.writeString(journal, Files.readString(journal).stripTrailing());
        Files.writeString(out(".tspec-checkpoint/0.traces"), "damaged");

        assertThat(run(true, first, second, third).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(planned).containsExactly("A", "B", "C");
        assertThat(steps).containsExactly("B0", "B1", "C0", "C1");
    }

    @Test
    void aRunWithoutResumeKeepsTheCheckpointOfAnother() throws Exception {
        interruptedRun();
        Map<String, String> checkpoint = contents(out(".tspec-checkpoint"));

        run(false, third);
        assertThat(warnings).singleElement().asString().contains("'" + out(".tspec-checkpoint-1") + "'", "--resume");
        assertThat(contents(out(".tspec-checkpoint-1"))).isEqualTo(checkpoint);

        assertThat(run(true, first, second, third).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(steps).containsExactly("B1", "C0", "C1");
        assertThat(out("").toFile().list()).noneMatch(name -> name.contains("checkpoint"));
    }

    private static Map<String, String> contents(Path checkpoint) throws IOException {
        var contents = new HashMap<String, String>();
        for (String name : checkpoint.toFile().list()) {
            contents.put(name, Files.readString(checkpoint.resolve(name), StandardCharsets.ISO_8859_1));
        }
        return contents;
    }

    @Test
    void otherInputsAreNotResumed() throws Exception {
        interruptedRun();
        digests = Map.of("'spec.tspec'", "2");

        assertThatThrownBy(() -> run(true, first, second))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("the list of jobs and 'spec.tspec' have changed");
        assertThat(steps).isEmpty();
    }

    @Test
    void aPrerequisiteRunsAsAPartOfItsJobUnlessItHasRun() throws Exception {
        var dependent = new Job("D", first, second);

        RunResult result = run(false, first, dependent);

        assertThat(steps).containsExactly("A0", "A1", "B0", "B1", "D0", "D1");
        assertThat(result.jobs())
                .extracting(job -> job.findings().simulations())
                .containsExactly(2L, 4L);
        assertThat(out("D").toFile().list()).containsOnly("B-counts.csv", "counts.csv");
    }

    @Test
    void aPrerequisiteResumesFromNotesOfItsOwn() throws Exception {
        var dependent = new Job("D", first);
        at("A0", JobExecutor::interrupt);
        run(false, dependent);

        run(true, dependent);

        assertThat(steps).containsExactly("A1", "D0", "D1");
    }

    @Test
    void aJobThatCannotBeCompletedLeavesTheOthersToRun() throws Exception {
        at("A1", _ -> {
            throw new UncheckedIOException(new IOException("the disk is full"));
        });

        RunResult result = run(false, first, second);

        assertThat(verdicts(result)).containsExactly(Verdict.ERROR, Verdict.PASSED);
        assertThat(result.jobs().getFirst().findings().message()).endsWith("the disk is full");
    }

    @Test
    void smallJobsRunSideBySideAndAreReportedInOrder() throws Exception {
        var overtaken = new CompletableFuture<Boolean>();
        onStep = (step, _) -> {
            if (step.equals("smallX0")) {
                overtaken.orTimeout(1, TimeUnit.MINUTES).join();
            } else if (step.equals("smallZ1")) {
                overtaken.complete(true);
            }
        };
        var slow = new Job("smallX");

        RunResult result = run(false, slow, new Job("smallY"), new Job("smallZ"), new Job("D", slow), first);

        assertThat(steps).endsWith("smallZ1", "smallX1", "D0", "D1", "A0", "A1");
        assertThat(result.jobs()).extracting(JobResult::name).containsExactly("smallX", "smallY", "smallZ", "D", "A");
        assertThat(verdicts(result)).containsOnly(Verdict.PASSED);
    }

    @Test
    void aCancelledRunPublishesNothing() {
        at("A0", JobExecutor::cancel);

        assertThatThrownBy(() -> run(false, first, second)).isInstanceOf(CancellationException.class);
        assertThat(steps).containsExactly("A0");
        assertThat(out("results.json")).doesNotExist();
    }
}
