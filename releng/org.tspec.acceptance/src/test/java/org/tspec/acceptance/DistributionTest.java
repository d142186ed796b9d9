package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.fmi.internal.DllImports;

/** The archive, unpacked in a read-only folder with a space in its name, for a user with an empty home folder. */
class DistributionTest {
    private static final String NAME = "tspec-" + System.getProperty("tspec.version");
    private static final Path BUILT = Shell.ROOT.resolve("releng/org.tspec.distribution/target");
    private static final Path ARCHIVE = BUILT.resolve(NAME + ".tar.gz");

    /** Root may write anywhere, so the command then runs as the user with this number, which has no name. */
    private static final String STRANGER = "54321";

    private static final List<String> AS_STRANGER =
            List.of("setpriv", "--reuid", STRANGER, "--regid", STRANGER, "--clear-groups");

    @TempDir
    static Path place;

    private static Path installed;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        Path programs = Files.createDirectory(place.resolve("my programs"));
        installed = programs.resolve(NAME);
        succeed(Shell.builder(programs, "tar", "-xzf", ARCHIVE));
        // A short search shows as well that the installation works.
        Path example = installed.resolve("examples/engine/engine.tspec");
        Files.writeString(example, Files.readString(example).replaceFirst("generations = \\d+", "generations = 1"));
        succeed(Shell.builder(place, "chmod", "-R", "a+rX,a-w", place));
    }

    @AfterAll
    static void allowDeleting() throws IOException {
        succeed(Shell.builder(place, "chmod", "-R", "u+w", place));
    }

    private static String succeed(ProcessBuilder builder) throws IOException {
        Shell.Ended ended = Shell.finish(builder.start());
        assertThat(ended.status()).as(ended.output()).isZero();
        return ended.output();
    }

    /** A command that knows nothing of the build's environment but where a Java runtime without a compiler is. */
    private ProcessBuilder asUser(Object... command) throws IOException {
        Path home = Files.createDirectories(folder.resolve("home"));
        Path jre = folder.resolve("a jre");
        if (!Files.exists(jre)) {
            Path java = Path.of(System.getProperty("java.home"));
            Files.createSymbolicLink(
                    Files.createDirectories(jre.resolve("bin")).resolve("java"), java.resolve("bin/java"));
            Files.copy(java.resolve("release"), jre.resolve("release"));
        }
        ProcessBuilder builder = Shell.builder(folder, command);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of("PATH", "/usr/bin:/bin", "HOME", home.toString(), "JAVA_HOME", jre.toString()));
        return builder;
    }

    @Test
    void theMainExampleRunsThroughALinkAndWritesOnlyItsResults() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.relativize(installed.resolve("tspec")));
        ProcessBuilder builder = asUser(link, "run", installed.resolve("examples/engine/engine.tspec"));
        if (mayRunAsStranger()) {
            succeed(Shell.builder(folder, "chown", "-hR", STRANGER, folder));
            builder.command(Stream.concat(AS_STRANGER.stream(), builder.command().stream())
                    .toList());
        }

        assertThat(succeed(builder)).contains("SpeedStep", "Subtle");
        assertThat(folder.resolve("tspec-out/results.json")).content().contains("\"passed\"", "\"archive\"");
        assertThat(folder.resolve("tspec-out/report.html")).isNotEmptyFile();
        assertThat(folder.resolve("home")).isEmptyDirectory();
    }

    /** Only root can, and only if Java is not in a folder that is closed to others. */
    private boolean mayRunAsStranger() throws IOException {
        Stream<Object> probe = Stream.of("test", "-x", Path.of(System.getProperty("java.home"), "bin/java"));
        return Files.getAttribute(folder, "unix:uid").equals(0)
                && Shell.run(place, Stream.concat(AS_STRANGER.stream(), probe).toArray())
                                .status()
                        == 0;
    }

    @Test
    void withoutJavaItSaysHowToGetIt() throws IOException {
        // No machine has this release, wherever the launcher looks.
        Path copy = folder.resolve("copy");
        Shell.copyTree(installed.resolve("lib/scripts"), copy.resolve("lib/scripts"));
        Files.copy(installed.resolve("tspec"), copy.resolve("tspec"));
        Path script = copy.resolve("lib/scripts/launch.sh");
        String text = Files.readString(script).replace("java_release=25", "java_release=999");
        Files.delete(script);
        Files.writeString(script, text);

        Shell.Ended ended =
                Shell.finish(asUser("bash", copy.resolve("tspec"), "--version").start());

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.output()).hasLineCount(1).contains("Java 999 was not found", "JRE", "JAVA_HOME");
    }

    @Test
    void withoutTheWorkbenchItSaysWhereEclipseComesFrom() throws IOException {
        Shell.Ended ended =
                Shell.finish(asUser(installed.resolve("tspec"), "ide").start());

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.output()).contains("tspec-workbench", "tspec-update-site");
    }

    @Test
    void theZipHasTheSameFiles() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(BUILT.resolve(NAME + ".zip"))) {
            Path top = zip.getPath(NAME);
            assertThat(files(top))
                    .isEqualTo(files(installed))
                    .contains("LICENSE", "docs/guides/install.md", "licenses/commons-math3/META-INF/NOTICE.txt");
            assertThat(Files.readString(top.resolve("tspec.cmd"))).doesNotContainPattern("[^\r]\n");
            assertThat(Files.readString(top.resolve("licenses/THIRD-PARTY.txt")))
                    .contains("info.picocli", "org.eclipse.xtext")
                    .doesNotContain("junit");
        }
    }

    private static List<String> files(Path top) throws IOException {
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> top.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({"engine/Engine.fmu, win64, fmi2DoStep", "drone/Autopilot.fmu, x86_64-windows, fmi3DoStep"})
    void anExampleHasALibraryThatNeedsOnlyWindows(String fmu, String platform, String function) throws IOException {
        Path objdump = Shell.program("x86_64-w64-mingw32-objdump");
        try (FileSystem zip = FileSystems.newFileSystem(installed.resolve("examples/" + fmu));
                Stream<Path> libraries = Files.list(zip.getPath("binaries", platform))) {
            Files.copy(libraries.findFirst().orElseThrow(), folder.resolve("model.dll"));
        }

        String headers = succeed(Shell.builder(folder, objdump, "-p", "model.dll"));

        assertThat(headers).contains("pei-x86-64", "] " + function).containsPattern("Time/Date\\s+.* 19(69|70)");
        assertThat(groups("DLL Name: (.*)", headers)).containsExactlyInAnyOrder("KERNEL32.dll", "msvcrt.dll");
        byte[] library = Files.readAllBytes(folder.resolve("model.dll"));
        assertThat(DllImports.of(library)).isEqualTo(groups("DLL Name: (.*)", headers));
        for (int length = 0; length < library.length; length += 61) {
            assertThat(DllImports.of(Arrays.copyOf(library, length))).isSubsetOf("KERNEL32.dll", "msvcrt.dll");
        }
    }

    private static List<String> groups(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void theShellsCompleteCommandsAndOptions() throws IOException {
        Path script = installed.resolve("completion/tspec.sh");
        String bash = """
                . "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"
                _complete_tspec 2>/dev/null; echo "${COMPREPLY[@]}"
                """;
        assertThat(succeed(asUser("bash", "-c", bash, script, "tspec", "ins"))).isEqualTo("inspect\n");
        assertThat(succeed(asUser("bash", "-c", bash, script, "tspec", "run", "--res")))
                .isEqualTo("--resume\n");
        assertThat(succeed(asUser(Shell.program("zsh"), "-fc", ". \"$0\"; echo $_comps[tspec]", script)))
                .contains("_complete_tspec");
    }

    @ParameterizedTest
    @ValueSource(strings = {"github-actions.yml", "gitlab-ci.yml"})
    void aRecipeFailsWithItsSpecAndLeavesTheFilesThatItKeeps(String name) throws IOException {
        String recipe = Files.readString(installed.resolve("examples/ci").resolve(name));
        Files.copy(ARCHIVE, Files.createDirectory(folder.resolve("tools")).resolve("tspec.tar.gz"));
        Path specs = Files.createDirectory(folder.resolve("specs"));
        Files.copy(Shell.FMUS.resolve("Engine.fmu"), specs.resolve("Engine.fmu"));
        Files.writeString(specs.resolve("idle.tspec"), """
                system Engine { fmu engine = "Engine.fmu"  timestep 10 ms  output speed = engine.speed }
                test Idle on Engine { duration 1 s  expect "REQ-1 stands": always speed < 1 }
                """);
        List<String> commands = groups("(?m)^ +(?:run:|-) (\\S+(?<!:) .*)", recipe);

        Shell.Ended ended =
                Shell.finish(asUser("sh", "-ec", String.join("\n", commands)).start());

        assertThat(ended.status()).as(ended.output()).isEqualTo(1);
        assertThat(groups("(?m)(?:path:|junit:|-) (tspec-out/.*)$", recipe))
                .isNotEmpty()
                .allSatisfy(kept -> assertThat(folder.resolve(kept)).exists());
        assertThat(folder.resolve("tspec-out/junit.xml")).content().contains("<failure", "REQ-1 stands");
        assertThat(folder.resolve("tspec-out/report.html")).isNotEmptyFile();
    }
}
