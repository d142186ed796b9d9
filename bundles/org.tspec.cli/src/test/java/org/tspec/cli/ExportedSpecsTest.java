package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The specs in an export test what the originals did, or say what they lack. */
class ExportedSpecsTest {
    private static final String LAG = """
            system Lag { fmu lag = "Lag.fmu"  timestep 0.1 s  input u = lag.u in [0, 3]  output y = lag.y }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Faulty", "Probe");
    }

    private Sandbox.Ended export(String spec, Object... flags) throws IOException {
        return sandbox.tspec(Stream.concat(
                        Stream.of("export", sandbox.write("spec.tspec", spec), "--out", sandbox.path("a"), "--jobs", 1),
                        Stream.of(flags))
                .toArray());
    }

    private Sandbox.Ended runExport(Object... flags) {
        return sandbox.tspec(Stream.concat(
                        Stream.of("run", sandbox.path("a"), "--out", sandbox.path("out"), "--jobs", 1),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void commentsAndOtherSheetsStayAtHomeAndWhatLeavesIsNamed() throws IOException {
        try (FileSystem book = FileSystems.newFileSystem(sandbox.path("log.xlsx"), Map.of("create", true))) {
            Files.createDirectory(book.getPath("_rels"));
            String link = "<Relationship Id='%s' Type='x/%s' Target='%1$s.xml'/>";
            String text = "<c t='inlineStr'><is><t>%s</t></is></c>";
            for (Map.Entry<String, String> part : Map.of(
                            "_rels/.rels",
                            link.formatted("book", "officeDocument"),
                            "_rels/book.xml.rels",
                            link.formatted("a", "worksheet") + link.formatted("b", "worksheet"),
                            "book.xml",
                            "<sheet name='Run' id='a'/><sheet name='Prices' id='b'/>",
                            "a.xml",
                            "<row>" + text.formatted("time") + text.formatted("u")
                                    + "</row><row><c><v>0</v></c><c><v>2</v></c></row>",
                            "b.xml",
                            "<row>" + text.formatted("secret") + "</row>")
                    .entrySet()) {
                Files.writeString(book.getPath(part.getKey()), "<x>" + part.getValue() + "</x>");
            }
        }
        try (FileSystem fmu = FileSystems.newFileSystem(sandbox.path("Lag.fmu"))) {
            Files.writeString(Files.createDirectories(fmu.getPath("sources")).resolve("lag.c"), "");
        }
        String spec = """
                /* A secret
                   of "two lines. */
                const/*secret*/`a//b` = 1 // secret
                const level = 0
                """ + LAG + """
                test Logged on Lag { /* secret */ duration 1 s /* secret */
                    // It's a `secret.
                    drive from "log.xlsx#Run"
                    expect "see http://x /* y */": always u == level * `a//b`
                }
                falsify High on Lag { duration 1 s  vary u  with budget = 3  expect always /* secret */ y < 0.1 }
                campaign Out { include Logged, High } // secret
                """;

        Sandbox.Ended ended = export(spec, "--set", "level=2 // level");

        assertThat(ended.out())
                .as(ended.err())
                .contains("passed    Logged", "  fmus/Lag.fmu, with its source code", "data/log_Run.csv")
                .doesNotContain("Probe");
        assertThat(sandbox.path("a/specs/spec.tspec"))
                .content()
                .startsWith("const `a//b` = 1\nconst level = 2\n")
                .contains("duration 1 s\n    drive from", "\"see http://x /* y */\"");
        try (Stream<Path> files = Files.walk(sandbox.path("a"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .noneMatch(file -> file.toString().endsWith(".xlsx"))
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain("secret"));
        }
        assertThat(export(spec.replace(", High", ""), "--without-fmus").out()).contains("holds none of your FMUs");
    }

    @Test
    void anExportThatFailsLeavesNoFolder() throws IOException {
        Sandbox.Ended ended = export(LAG + "test Idle on Lag { duration 1 s }  campaign Out { include Idle }");

        assertThat(ended.err()).contains("has no test to export");
        assertThat(sandbox.path("a")).doesNotExist();
    }

    @Test
    void anExportDoesNotReplaceTheFilesThatItReads() throws IOException {
        Sandbox.Ended first = export(LAG.replace("output y", "output z = lag.y  output y") + """
                test Calm on Lag { duration 1 s  expect always y < 1 }
                test Idle on Lag { duration 1 s }
                campaign Out { include Calm, Idle }
                """);
        assertThat(first.status()).as(first.err()).isZero();
        assertThat(sandbox.path("a/tests/Calm/Calm_ref.csv")).content().startsWith("\"time\",\"y\"\n");

        for (String out : List.of("a", "Lag.fmu")) {
            assertThat(sandbox.tspec(
                                    "export", sandbox.path("a/Out.tspec"), "--without-fmus", "--out", sandbox.path(out))
                            .status())
                    .isEqualTo(2);
        }
        assertThat(sandbox.path("a/fmus/Lag.fmu")).hasSameBinaryContentAs(sandbox.path("Lag.fmu"));
    }

    @Test
    void aJobThatCouldNotBeExportedIsNoPass() throws IOException {
        Sandbox.Ended ended = export(LAG + """
                system Broken {
                    fmu lag = "Faulty.fmu"
                    set lag.mode = 9
                    timestep 0.1 s
                    input u = lag.u in [0, 3]
                    output y = lag.y tracks u
                }
                search Lost on Broken { duration 2 s }
                test Calm on Lag { duration 1 s  expect always y < 1 }
                campaign Out { include Lost, Calm }
                """);
        assertThat(ended.status()).as(ended.err()).isEqualTo(3);

        assertThat(runExport().status()).isEqualTo(3);
        assertThat(sandbox.job("Lost").get("verdict").asString()).isEqualTo("error");
        assertThat(runExport("--only", "Calm").status()).isZero();
    }
}
