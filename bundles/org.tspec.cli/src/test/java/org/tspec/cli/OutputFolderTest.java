package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The result files, the exit status, and the user's own files beside them. */
class OutputFolderTest {
    private static final String SYSTEM = "system S { fmu lag = \"Lag.fmu\"  input u = lag.u  output y = lag.y }\n";
    private static final String PASSING =
            SYSTEM + "test Good on S { duration 1 s  drive u = 1  expect \"rises\": eventually y > 0.5 }\n";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    @Test
    void everyVerdictReachesBothResultFiles() throws Exception {
        Sandbox.Ended ended = sandbox.run(PASSING + """
                test Bad on S { duration 1 s  drive u = 1  expect "<a> & \u0007": always y < 0.5 }
                test Short on S { duration 1 s  expect always[0 s, 2 s] y < 1 }
                test Broken on S { duration 1 s  drive u = 1 / time }
                """, "--jobs=1");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(Stream.of("Good", "Bad", "Short", "Broken")
                        .map(name -> sandbox.job(name).get("verdict").asString()))
                .containsExactly("passed", "failed", "untested", "error");
        assertThat(sandbox.job("Bad").at("/cases/0/expectations/0/robustness").asDouble())
                .isCloseTo(0.5 - (1 - Math.exp(-5)), within(1e-12));
        assertThat(sandbox.job("Bad").at("/cases/0/name").asString()).isEqualTo("Bad");
        assertThat(Files.readString(sandbox.path("out/results.json")))
                .contains("\"format\": 1", "\"seed\": 1", "\"kind\": \"test\"", "\"simulations\": 1");

        Element suites = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(sandbox.path("out/junit.xml").toFile())
                .getDocumentElement();
        assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suites::getAttribute))
                .containsExactly("4", "2", "1", "0");
        assertThat(suites.getElementsByTagName("failure").item(0).getTextContent())
                .contains("<a> & \uFFFD", "violated at 0.14 s");
    }

    @Test
    void wrongFlagsAreBadInput() throws IOException {
        assertThat(sandbox.run(PASSING, "--only", "Godo").err()).contains("did you mean 'Good'?");
        assertThat(sandbox.run(PASSING, "--seeds", "1").err()).contains("did you mean '--seed'?");
        for (List<String> flags : List.of(
                List.of("--only", "Other"),
                List.of("--jobs", "0"),
                List.of("--seed", "x"),
                List.of("--set", "x"),
                List.of("missing.tspec"))) {
            assertThat(sandbox.run(PASSING, flags.toArray(String[]::new)).status())
                    .as("%s", flags)
                    .isEqualTo(2);
        }
        assertThat(sandbox.run(SYSTEM).err()).contains("no job to run");
        assertThat(sandbox.tspec().status()).isEqualTo(2);
        assertThat(sandbox.tspec("run", sandbox.write("spec.tspec", PASSING), "--out", "")
                        .status())
                .isEqualTo(2);
        assertThat(sandbox.path("out")).doesNotExist();
    }

    @Test
    void aRunReplacesTheLastOneAndSparesTheUsersFiles() throws IOException {
        sandbox.run(PASSING + "test Old on S { duration 1 s }  test Edited on S { duration 1 s }", "--jobs=1");
        sandbox.write("out/notes.txt", "mine");
        sandbox.write("out/Good/Good.csv", "mine");
        sandbox.write("out/Edited/Edited.csv", "mine");
        assertThat(sandbox.run(PASSING + "test Skipped on S { duration 1 s }", "--only", "Good")
                        .status())
                .isZero();
        assertThat(sandbox.trace("Good").get("y")).hasSize(101);
        assertThat(Stream.of("notes.txt", "Good/Good.csv", "Edited/Edited.csv")
                        .map(name -> sandbox.path("out/" + name)))
                .allSatisfy(file -> assertThat(file).hasContent("mine"));
        assertThat(sandbox.path("out").toFile().list())
                .containsExactlyInAnyOrder(
                        ".tspec-files", "report.html", "junit.xml", "results.json", "notes.txt", "Good", "Edited");
    }

    @Test
    void aUsersOwnReportStopsTheRunBeforeItStarts() throws IOException {
        sandbox.write("out/report.html", "mine");
        Sandbox.Ended ended = sandbox.run(PASSING);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("out/report.html", "--out");
        assertThat(sandbox.path("out/report.html")).hasContent("mine");
    }
}
