package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.execution.RunRequest;
import org.tspec.io.output.FolderLock;
import org.tspec.runner.Run;
import org.tspec.runner.api.SpecRun;

/** No command leaves old results to pass for new ones, or replaces what it reads or did not write. */
class KeptFilesTest {
    private static final String SYSTEM = "system S { fmu lag = \"Lag.fmu\"  input u = lag.u  output y = lag.y }\n";
    private static final String PASSING =
            SYSTEM + "test A on S { duration 1 s  drive u = 1  expect eventually y > 0.5 }\n";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    private String read(String name) throws IOException {
        return Files.readString(sandbox.path(name));
    }

    private List<String> outputs(String... names) {
        return Stream.of(names)
                .map(name -> assertThat(sandbox.path("out/" + name)).content().actual())
                .toList();
    }

    private void assertRed(String reason) throws IOException {
        assertThat(read("out/junit.xml")).contains("errors=\"1\"", "<error", reason);
        assertThat(read("out/results.json"))
                .contains("\"verdict\": \"error\"", reason)
                .doesNotContain("passed");
        assertThat(read("out/report.html")).contains("\"error\"", reason);
    }

    @Test
    void aRefusedOrStoppedRunIsRedAndKeepsTheLastResults() throws IOException {
        assertThat(sandbox.run(PASSING).status()).isZero();
        List<String> green = outputs("junit.xml", "results.json", "report.html", "A/A.csv");

        sandbox.run(PASSING, "--seed", "x");
        assertRed("--seed");
        sandbox.run(PASSING, "--jbos", "1");
        assertRed("did you mean '--jobs'?");
        sandbox.run(PASSING, "--jobs", "0");
        assertRed("--jobs cannot be 0");
        sandbox.tspec("run", "--jobs", "--out=" + sandbox.path("out"));
        assertRed("Expected parameter");
        sandbox.run(PASSING + "}");
        assertRed("spec.tspec:3:1");
        sandbox.run(PASSING, "missing.tspec");
        assertRed("missing.tspec");
        sandbox.run(PASSING.replace("Lag.fmu", "Gone.fmu"));
        assertRed("Gone.fmu");

        var run = new Run(
                RunRequest.local(
                        List.of(sandbox.write("spec.tspec", PASSING)),
                        List.of(),
                        sandbox.path("out"),
                        1,
                        1,
                        Map.of(),
                        sandbox.path("")),
                _ -> {},
                () -> 0);
        run.cancel();
        assertThatThrownBy(run::execute).isInstanceOf(CancellationException.class);
        assertRed("has not finished");
        assertThat(outputs("previous-junit.xml.txt", "previous-results.json", "previous-report.html", "A/A.csv"))
                .isEqualTo(green);

        Path previous = sandbox.path("out/previous-results.json");
        for (Sandbox.Ended ended : List.of(
                sandbox.tspec("compare", previous, sandbox.path("out")),
                sandbox.tspec("compare", sandbox.path("out"), previous))) {
            assertThat(ended.status()).isEqualTo(2);
            assertThat(ended.err()).contains("has no results", "out/previous-results.json");
        }

        assertThat(sandbox.run(PASSING).status()).isZero();
        assertThat(sandbox.path("out").toFile().list())
                .containsExactlyInAnyOrder(".tspec-files", "report.html", "junit.xml", "results.json", "A");

        sandbox.write("out/report.html", "mine");
        sandbox.write("out/previous-results.json", "mine");
        sandbox.run(PASSING);
        assertThat(outputs("report.html", "previous-results.json")).containsOnly("mine");
        assertThat(read("out/junit.xml")).contains("<error", "not written by TSpec");
    }

    @Test
    void aRunKeepsTheOutputsOfAnEarlierOneThatItReads() throws IOException {
        sandbox.run(PASSING + """
                test B on S { duration 1 s  drive u = 2 }
                test C on S { duration 1 s  drive u = 3 }
                test Unread on S { duration 1 s }
                """);
        List<String> inputs = outputs("A/A.csv", "B/B.csv", "C/C.csv");
        Files.createSymbolicLink(sandbox.path("link.csv"), sandbox.path("out/B/B.csv"));
        String spec = SYSTEM + """
                test A on S { duration 1 s  drive u = 5  expect y matches "out/C/../A/A.csv" with absolute = 0.01 }
                test B on S { duration 1 s  drive from "link.csv"  expect always y <= outputUnder(y, "out/C/C.csv") }
                """;
        Sandbox.Ended first = sandbox.run(spec, "--only", "A");
        assertThat(first.status()).isEqualTo(1);
        assertThat(first.err()).contains("'out/A/A.csv' is an output of an earlier run");
        assertThat(sandbox.run(spec, "--only", "A").status()).isEqualTo(1);
        assertThat(sandbox.trace("A").get("u")).containsOnly(5);
        assertThat(outputs("A/A.csv", "B/B.csv", "C/C.csv")).isEqualTo(inputs);
        assertThat(sandbox.path("out/Unread")).doesNotExist();
    }

    @Test
    void aFolderInUseIsRefusedAndLeftAlone() throws Exception {
        Path events = sandbox.path("events");
        sandbox.run(PASSING + "campaign C { include A }", "--events", events.toString());
        List<String> before = outputs("junit.xml", "results.json", ".tspec-files", "../events");
        Path spec = sandbox.path("spec.tspec");
        Path alias = Files.createSymbolicLink(sandbox.path("alias"), sandbox.path("out"));
        try (var _ = FolderLock.acquire(alias)) {
            for (Sandbox.Ended ended : List.of(
                    sandbox.tspec("run", spec, "--out", sandbox.path("out")),
                    sandbox.tspec("run", spec, "--out", alias, "--resume", "--events", events),
                    sandbox.tspec("export", spec, "--out", sandbox.path("out")))) {
                assertThat(ended.status()).isEqualTo(2);
                assertThat(ended.err()).contains("another run or export is writing to");
            }
            assertThat(sandbox.tspec("run", spec, "--out", alias, "--seed", "x").status())
                    .isEqualTo(2);
            assertThatThrownBy(SpecRun.of(spec).out(alias)::run).hasMessageContaining("another run");
        }
        assertThat(outputs("junit.xml", "results.json", ".tspec-files", "../events"))
                .isEqualTo(before);

        // As a kill leaves it.
        sandbox.write("out/.tspec-lock", "");
        FolderLock.acquire(alias).close();
        assertThat(sandbox.path("out/.tspec-lock")).doesNotExist();
    }

    @Test
    void recordKeepsABaselineThatAlsoDrivesATest() throws IOException {
        String recorded =
                SYSTEM + "test A on S { duration 1 s  drive u = 1  expect y matches \"b.csv\" with absolute = 1 }\n";
        Path spec = sandbox.write("spec.tspec", recorded);
        assertThat(sandbox.tspec("record", spec))
                .isEqualTo(new Sandbox.Ended(0, "Recorded b.csv from A: 101 rows of u, y.\n", ""));
        String before = read("b.csv");
        sandbox.write(
                "spec.tspec",
                recorded.replace("u = 1", "u = 2") + "test B on S { duration 1 s  drive from \"./b.csv\" }");
        Sandbox.Ended refused = sandbox.tspec("record", spec, "--update");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.out()).contains("also read as an input");
        assertThat(read("b.csv")).isEqualTo(before);
    }

    private Sandbox.Ended simulate(String file, double stop) {
        return sandbox.tspec(
                "simulate", sandbox.path("Lag.fmu"), "--stop-time", stop, "--output-file", sandbox.path(file));
    }

    @Test
    void simulateReplacesOnlyItsOwnResult() throws IOException {
        for (Map.Entry<String, String> file : Map.of("x.tspec", PASSING, "measured.csv", "time,y\n0,0\n1,0.9\n")
                .entrySet()) {
            sandbox.write(file.getKey(), file.getValue());
            Sandbox.Ended ended = simulate(file.getKey(), 1);
            assertThat(ended.status()).isEqualTo(2);
            assertThat(ended.err()).contains(file.getKey(), "will not be overwritten");
            assertThat(read(file.getKey())).isEqualTo(file.getValue());
        }
        sandbox.write("own.csv", "");
        assertThat(simulate("own.csv", 1).status()).isZero();
        assertThat(simulate("own.csv", 2).status()).isZero();
        assertThat(Sandbox.columns(sandbox.path("own.csv")).get("time")).endsWith(2);
        Files.delete(sandbox.path(".tspec-simulated"));
        assertThat(simulate("own.csv", 2).status()).as("the same bytes").isZero();
    }
}
