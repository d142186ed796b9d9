package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two ways to get the plug-in. {@code ./build} provides the display. */
class WorkbenchInstallationTest {
    private static final Path BARE =
            Shell.ROOT.resolve("releng/org.tspec.workbench/target/products/org.tspec.bare/linux/gtk/x86_64");

    @TempDir
    Path folder;

    @Test
    void theDirectorInstallsTheFeatureIntoABareWorkbenchWhereAnExampleRuns() throws IOException {
        Path eclipse = folder.resolve("my eclipse");
        Shell.copyTree(BARE, eclipse);
        assertThat(eclipse.resolve("plugins")).isDirectoryNotContaining("glob:**/org.tspec.*");
        Shell.Ended installed = eclipse(
                eclipse,
                "-Declipse.p2.mirrors=false",
                "-application",
                "org.eclipse.equinox.p2.director",
                "-data",
                folder.resolve("director"),
                "-repository",
                Shell.ROOT.resolve("releng/org.tspec.site/target/repository").toUri(),
                "-installIU",
                "org.tspec.feature.feature.group");
        assertThat(installed.status()).as(installed.output()).isZero();

        // The bundle that stands in for the user is no part of the installation.
        Path user = Shell.ROOT.resolve("bundles/org.tspec.ui.tests/target/org.tspec.ui.tests.jar");
        Files.writeString(
                eclipse.resolve("configuration/org.eclipse.equinox.simpleconfigurator/bundles.info"),
                "org.tspec.ui.tests,0.2.0," + user.toUri() + ",4,false\n",
                StandardOpenOption.APPEND);
        Path verdicts = folder.resolve("verdicts.txt");
        Shell.Ended ended = eclipse(eclipse, "-Dtspec.verdicts=" + verdicts, "-data", folder.resolve("workspace"));

        assertThat(folder.resolve("workspace/.metadata/.log"))
                .as(ended.output())
                .doesNotExist();
        assertThat(Files.readAllLines(verdicts))
                .containsExactly("FullThrottle: failed", "  REQ-4 red line: failed", "  REQ-5 settles: passed");
    }

    private Shell.Ended eclipse(Path home, String property, Object... arguments) throws IOException {
        try (DirectoryStream<Path> launchers =
                Files.newDirectoryStream(home.resolve("plugins"), "org.eclipse.equinox.launcher_*.jar")) {
            Stream<Object> options = Stream.of(
                    "--enable-native-access=ALL-UNNAMED",
                    "-Duser.home=" + folder,
                    property,
                    "-jar",
                    launchers.iterator().next(),
                    "-consoleLog");
            return Shell.java(
                    folder, Stream.concat(options, Stream.of(arguments)).toArray());
        }
    }

    @Test
    void tspecIdeStartsTheReadyWorkbenchAndEndsWithIt() throws IOException {
        Path xdotool = Shell.program("xdotool");
        Process ide = Shell.builder(folder, Shell.TSPEC, "ide", "--workspace", "bench")
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        List<ProcessHandle> started;
        try {
            Shell.Ended window = Shell.run(
                    folder, "timeout", "120", xdotool, "search", "--sync", "--onlyvisible", "--name", "^bench - TSpec");
            assertThat(window.status())
                    .as(Files.readString(folder.resolve("output")))
                    .isZero();
            assertThat(folder.resolve("bench/.metadata/.log")).doesNotExist();
        } finally {
            started = ide.descendants().toList();
            ide.destroy();
        }
        assertThat(started)
                .isNotEmpty()
                .allSatisfy(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1)));
    }

    @Test
    void withoutADisplayTheCommandSaysSo() throws IOException {
        ProcessBuilder builder = Shell.builder(folder, Shell.TSPEC, "ide");
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));

        Shell.Ended ended = Shell.finish(builder.start());

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.output()).contains("there is no display");
    }
}
