package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher, and what is left when a command ends, however it ends. */
class ProcessesTest {
    private static final String HANGING = """
            system S { fmu plant = "Faulty.fmu"  set plant.mode = 2  input u = plant.u  output y = plant.y }
            test Calm on S { duration 1 s  expect always y == 0 }
            test Hangs on S { duration 1 s  drive u = 2 }
            """;

    @TempDir
    Path folder;

    @Test
    void anUpToDateLauncherNeedsNoMavenAndWorksThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Shell.TSPEC);
        ProcessBuilder builder =
                Shell.builder(folder, link, "check", Shell.ROOT.resolve("examples/engine/engine.tspec"));
        // Were it to build, it would stop at the missing compiler.
        builder.environment().put("CC", "no-such-compiler");
        Shell.Ended ended = Shell.finish(builder.start());
        assertThat(ended.output()).endsWith("engine.tspec: ok\n").hasLineCount(1);
        assertThat(ended.status()).isZero();
    }

    @Test
    void aMissingToolIsNamedInOneLine() throws IOException {
        ProcessBuilder builder = Shell.builder(folder, Shell.ROOT.resolve("build"), "--version");
        builder.environment().put("CC", "no-such-compiler");
        assertThat(Shell.finish(builder.start()).output())
                .startsWith("tspec: install a C compiler")
                .hasLineCount(1);
    }

    /** A signal goes to the command alone, or to its whole process group as a terminal's or a CI runner's does. */
    @ParameterizedTest
    @CsvSource({"INT, -", "TERM, ''", "KILL, ''", "KILL, -"})
    void nothingOutlivesASignal(String signal, String group) throws Exception {
        Path temp = Files.createDirectory(folder.resolve("temp with ä space"));
        Files.copy(Shell.FMUS.resolve("Faulty.fmu"), folder.resolve("Faulty.fmu"));
        Files.writeString(folder.resolve("spec.tspec"), HANGING);
        boolean afterAPass = signal.equals("KILL") && group.isEmpty();
        if (afterAPass) {
            Shell.run(folder, Shell.TSPEC, "run", "spec.tspec", "--only", "Calm");
        }
        // A process that was started in the background inherits that SIGINT is ignored.
        ProcessBuilder builder =
                Shell.builder(folder, "setsid", "env", "--default-signal=INT", Shell.TSPEC, "run", "spec.tspec");
        builder.environment().put("TMPDIR", temp.toString());
        Process command = builder.start();
        try {
            assertThat(command.inputReader().readLine()).startsWith("passed");
            await(() -> command.descendants().anyMatch(ProcessesTest::hasLoadedTheFmu));
            List<ProcessHandle> started = command.descendants().toList();
            Shell.run(folder, "bash", "-c", "kill -s " + signal + " -- " + group + command.pid());

            assertThat(command.waitFor()).isGreaterThan(128);
            await(() -> started.stream().noneMatch(ProcessesTest::isRunning));
            assertThat(temp).isEmptyDirectory();
            if (afterAPass) {
                assertThat(folder.resolve("tspec-out/junit.xml")).content().contains("<error", "has not finished");
                assertThat(folder.resolve("tspec-out/results.json")).content().doesNotContain("passed");
                assertThat(folder.resolve("tspec-out/previous-results.json"))
                        .content()
                        .contains("passed");
            } else if (signal.equals("KILL")) {
                assertThat(folder.resolve("tspec-out").toFile().list())
                        .containsExactlyInAnyOrder(".tspec-checkpoint", ".tspec-lock");
            } else {
                assertThat(Files.readString(folder.resolve("tspec-out/results.json")))
                        .containsSubsequence("Calm", "passed", "Hangs", "error", "the job was interrupted");
            }
        } finally {
            command.destroyForcibly();
        }
    }

    /** This is how the plug-in stops a run on Windows. */
    @Test
    void closingTheLifelineKeepsTheResultsSoFar() throws Exception {
        Files.copy(Shell.FMUS.resolve("Faulty.fmu"), folder.resolve("Faulty.fmu"));
        Files.writeString(folder.resolve("spec.tspec"), HANGING);
        ProcessBuilder builder = Shell.builder(folder, Shell.TSPEC, "run", "spec.tspec");
        builder.environment().put("TSPEC_JAVA_OPTIONS", "-Dtspec.lifeline=true " + Shell.BRIEF_COMMAND);
        Process command = builder.start();
        try {
            assertThat(command.inputReader().readLine()).startsWith("passed");
            await(() -> command.descendants().anyMatch(ProcessesTest::hasLoadedTheFmu));
            command.getOutputStream().close();

            assertThat(command.waitFor()).isGreaterThan(128);
            assertThat(Files.readString(folder.resolve("tspec-out/results.json")))
                    .containsSubsequence("Calm", "passed", "Hangs", "error", "the job was interrupted");
        } finally {
            command.destroyForcibly();
        }
    }

    @Test
    void aKilledSearchResumesToTheResultOfAnUninterruptedOne() throws Exception {
        Files.writeString(
                folder.resolve("spec.tspec"), """
                import "%s"
                search Long on Engine { duration 10 s  with population = 10, offspring = 10, generations = 20 }
                """.formatted(Shell.ROOT.resolve("examples/engine/engine.tspec")));
        Shell.run(folder, Shell.TSPEC, "run", "spec.tspec", "--jobs", 1, "--out", "uninterrupted");
        Process command = Shell.builder(folder, Shell.TSPEC, "run", "spec.tspec", "--jobs", 1)
                .start();
        Path journal = folder.resolve("tspec-out/.tspec-checkpoint/0.journal");
        await(() -> journal.toFile().length() > 2000);
        command.destroyForcibly().waitFor();
        assertThat(folder.resolve("tspec-out/results.json")).doesNotExist();

        assertThat(Shell.run(folder, Shell.TSPEC, "run", "spec.tspec", "--jobs", 1, "--resume")
                        .status())
                .isZero();
        assertThat(folder.resolve("tspec-out/results.json"))
                .hasSameBinaryContentAs(folder.resolve("uninterrupted/results.json"));
    }

    @Test
    void nothingOutlivesACrashEither() throws IOException {
        Path temp = Files.createDirectories(folder.resolve("long-".repeat(30)));
        Files.copy(Shell.FMUS.resolve("Faulty.fmu"), folder.resolve("Faulty.fmu"));
        Files.writeString(folder.resolve("spec.tspec"), HANGING.replace("mode = 2", "mode = 1"));
        ProcessBuilder builder = Shell.builder(folder, Shell.TSPEC, "run", "spec.tspec");
        builder.environment().put("TMPDIR", temp.toString());
        Shell.Ended ended = Shell.finish(builder.start());
        assertThat(ended.output()).contains("1 passed, 1 error");
        assertThat(temp).isEmptyDirectory();
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(temp.getFileName().toString(), "Faulty.fmu", "spec.tspec", "tspec-out");
    }

    private static boolean hasLoadedTheFmu(ProcessHandle process) {
        return proc(process, "maps").contains("Faulty.so");
    }

    /** An orphan that nobody has reaped yet has ended all the same. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !proc(process, "stat").matches("(?s)|.*\\) Z .*");
    }

    private static String proc(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc", String.valueOf(process.pid()), file), StandardCharsets.ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        for (int attempt = 0; attempt < 1200 && !condition.getAsBoolean(); attempt++) {
            Thread.sleep(50);
        }
        assertThat(condition.getAsBoolean()).isTrue();
    }
}
