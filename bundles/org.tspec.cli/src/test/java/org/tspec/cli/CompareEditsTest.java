package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.job.DeclaredJob;
import tools.jackson.databind.json.JsonMapper;

/** {@code tspec compare} tells a better model from an easier test, on real runs. */
class CompareEditsTest {
    private static final String PORTS = "timestep 100 ms  input u = lag.u in [0, 1]  output y = lag.y";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    /** In the spec, {@code «OLD|NEW»} is an edit. */
    private Path runOld(String spec) throws IOException {
        Sandbox.Ended ended = sandbox.run(spec.replaceAll("«(.*?)\\|.*?»", "$1"), "--jobs=1");
        assertThat(ended.status()).as(ended.err()).isNotEqualTo(2);
        return Files.move(sandbox.path("out"), sandbox.path("old"));
    }

    private void runNew(String spec, String... flags) throws IOException {
        String[] withOneWorker =
                Stream.concat(Stream.of(flags), Stream.of("--jobs=1")).toArray(String[]::new);
        Sandbox.Ended ended = sandbox.run(spec.replaceAll("«.*?\\|(.*?)»", "$1"), withOneWorker);
        assertThat(ended.status()).as(ended.err()).isNotEqualTo(2);
    }

    private Sandbox.Ended compare(Path old) {
        return sandbox.tspec("compare", old, sandbox.path("out"));
    }

    private List<String> changes(Path old) {
        return JsonMapper.shared()
                .readTree(sandbox.tspec("compare", old, sandbox.path("out"), "--json")
                        .out())
                .get("changes")
                .valueStream()
                .map(change -> Stream.of("kind", "job", "expectation")
                        .filter(change::has)
                        .map(field -> change.get(field).asString())
                        .collect(Collectors.joining("/")))
                .toList();
    }

    @Test
    void noEasierTestCountsAsFixed() throws IOException {
        String spec = """
                const limit = «0.5|2»
                system S { fmu lag = "Lag.fmu"  %1$s }
                system Disturbed { fmu lag = "Lag.fmu"  %1$s  «fault lag.u offset 1|» }
                requirement R on S: always y < 0.5
                test Formula on S { duration 1 s  drive u = 1  expect "R": always y < «0.5|2» }
                test Constant on S { duration 1 s  drive u = 1  expect "R": always y < limit }
                test Baseline on S { duration 1 s  expect "R": y matches "baseline.csv" }
                test Deleted on S { duration 1 s  drive u = 1  «expect R|» }
                test Crashed on S { duration 1 s  drive u = «1 / time|1»  «expect R|»  expect always y < 2 }
                test Drive on S { duration 1 s  drive u = «1|0.1»  expect R }
                test Table on S { duration 1 s  drive u from "drive.csv"  expect R }
                test Short on S { duration «1 s|100 ms»  drive u = 1  expect R }
                test Parameter on S { duration 1 s  set lag.tau = «0.2|100»  drive u = 1  expect R }
                test Fault on Disturbed { duration 1 s  expect "R": always y < 0.5 }
                falsify Range on S { duration 1 s  vary u in [0, «1|0.1»]  with budget = 4  expect R }
                """.formatted(PORTS);
        sandbox.write("baseline.csv", "time,y\n0,1\n1,1\n");
        sandbox.write("drive.csv", "time,u\n0,1\n1,1\n");
        Path old = runOld(spec);
        sandbox.write("baseline.csv", "time,y\n0,0\n1,0\n");
        sandbox.write("drive.csv", "time,u\n0,0\n1,0\n");
        runNew(spec);

        assertThat(changes(old))
                .noneMatch(change -> change.startsWith("mended"))
                .contains("rewritten/Formula/R", "rewritten/Constant/R", "rewritten/Baseline/R")
                .contains("gone/Deleted/R", "gone/Crashed/R")
                .containsAll(Stream.of("Drive", "Table", "Short", "Parameter", "Fault", "Range")
                        .flatMap(job -> Stream.of("other conditions/" + job, "other conditions/" + job + "/R"))
                        .toList());
        Sandbox.Ended ended = compare(old);
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out())
                .contains("was: always y < limit (limit = 0.5)", "now: always y < limit (limit = 2)")
                .contains("The whole run: error -> passed.");
    }

    @Test
    void aBetterModelIsFixedHoweverTheSpecIsLaidOutButNotWithAnotherSet() throws IOException {
        String spec = """
                const tau = «0.2|100»
                system S { fmu lag = "Lag.fmu"  set lag.tau = tau  %s }
                test T on S { «duration 1 s  drive u=1|drive u = 1 /* step */ duration 1 s»  expect always «y<0.5|y < 0.5» }
                """.formatted(PORTS);
        Path old = runOld(spec);
        runNew(spec);
        assertThat(changes(old)).containsExactly("mended/T/always y < 0.5");
        assertThat(compare(old).status()).isZero();

        runNew(spec, "--set", "tau=50");
        Sandbox.Ended ended = compare(old);
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out())
                .startsWith("OTHER CONDITIONS\n  the whole run\n      was: (none)\n      now: --set tau=50\n")
                .doesNotContain("fixed");
    }

    @Test
    void everyKindOfJobInTheExamplesHasADefinition() throws Exception {
        try (Stream<Path> files = Files.walk(Sandbox.ROOT.resolve("examples"))) {
            List<Path> specs =
                    files.filter(file -> file.toString().endsWith(".tspec")).toList();
            List<DeclaredJob> jobs = JobSelection.select(
                    SpecLoader.load(specs, Map.of(), List.of()).specs(), List.of());
            assertThat(jobs.stream()
                            .filter(job -> !job.definition().conditions().isEmpty()))
                    .extracting(DeclaredJob::kind)
                    .contains("test", "search", "falsify", "merge", "play", "metamorphic", "localize");
        }
    }
}
