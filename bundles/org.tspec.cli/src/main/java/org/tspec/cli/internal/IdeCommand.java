package org.tspec.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tspec ide}. */
@Command(name = "ide", description = "Start the Eclipse workbench with TSpec in it.")
final class IdeCommand implements Callable<Integer> {
    /** The folder of the ready workbench, which the launcher script sets. */
    private static final String WORKBENCH_PROPERTY = "tspec.workbench";

    /** The statuses with which Eclipse asks to be started again, as after a change of theme. */
    private static final Set<Integer> RESTART = Set.of(23, 24);

    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            description = "Where projects and settings are kept (default: tspec-workspace in your home folder).")
    private volatile Path workspace = Path.of(System.getProperty("user.home"), "tspec-workspace");

    private final Terminal terminal;

    IdeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, InputException {
        int status;
        do {
            Process workbench = new ProcessBuilder(command())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            var guard = new SignalGuard(workbench::destroy);
            try {
                Thread reader = Thread.ofVirtual().start(() -> followWorkspace(workbench));
                status = workbench.waitFor();
                // A browser that the workbench started may keep the stream open.
                reader.join(Duration.ofSeconds(1));
            } finally {
                guard.release();
            }
        } while (RESTART.contains(status));
        return status == 0 ? ExitStatus.OK : ExitStatus.INCOMPLETE;
    }

    /** On Switch Workspace, Eclipse prints the arguments for its next start, one a line. */
    private void followWorkspace(Process workbench) {
        Iterator<String> lines = workbench.inputReader().lines().iterator();
        try {
            while (lines.hasNext()) {
                String line = lines.next();
                if (line.equals("-data") && lines.hasNext()) {
                    workspace = Path.of(lines.next());
                } else {
                    terminal.out().println(line);
                }
            }
        } catch (UncheckedIOException _) {
            // The workbench was ended by a signal.
        }
    }

    private List<String> command() throws IOException, InputException {
        Path launcher = launcher();
        if (Stream.of("DISPLAY", "WAYLAND_DISPLAY")
                .map(System::getenv)
                .allMatch(display -> display == null || display.isEmpty())) {
            throw new InputException(
                    "ide",
                    "there is no display for the workbench",
                    "start it on a desktop; without one, use 'tspec run'");
        }
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dguice_bytecode_gen_option=DISABLED",
                "-jar",
                launcher.toString(),
                "-data",
                workspace.toAbsolutePath().toString());
    }

    private static Path launcher() throws IOException, InputException {
        Path plugins = Path.of(System.getProperty(WORKBENCH_PROPERTY, "workbench"), "plugins");
        try (Stream<Path> files = Files.isDirectory(plugins) ? Files.list(plugins) : Stream.empty()) {
            return files.filter(file -> String.valueOf(file.getFileName()).startsWith("org.eclipse.equinox.launcher_"))
                    .findFirst()
                    .orElseThrow(() -> new InputException(
                            "ide",
                            "this tspec has no workbench",
                            "on Linux, unpack tspec-workbench-*.zip where you unpacked TSpec; or install"
                                    + " tspec-update-site-*.zip into your own Eclipse"));
        }
    }
}
