package org.tspec.ui.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.debug.core.DebugPlugin;
import org.tspec.core.diagnostic.Hints;

/** The command that ships inside the plug-in. It runs in a process of its own, so no FMU can take the workbench down. */
public final class BundledCommand {
    /** How long the engine gets to end its workers and clean up. */
    private static final int GRACE_SECONDS = 8;

    private static final int POLL_MILLISECONDS = 100;

    /** Windows can only kill a process, which would lose the results so far. */
    private static final boolean HAS_SIGNALS = ProcessHandle.current().supportsNormalTermination();

    private BundledCommand() {}

    /** Starts {@code tspec} with arguments. Its output is UTF-8, and includes its standard error. */
    public static Process start(Path folder, List<String> arguments) throws CoreException {
        try {
            var command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "@" + TSpecPlugin.file("engine/jvm.options"),
                    "-Dtspec.lifeline=" + !HAS_SIGNALS,
                    "-Dstdout.encoding=UTF-8",
                    "-Dstderr.encoding=UTF-8"));
            command.addAll(List.of(DebugPlugin.parseArguments(System.getenv("TSPEC_JAVA_OPTIONS"))));
            command.addAll(List.of("-cp", TSpecPlugin.file("engine/tspec.jar").toString(), "org.tspec.cli.Main"));
            command.addAll(arguments);
            return new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException failure) {
            throw TSpecPlugin.failure("The TSpec engine cannot be started: " + Hints.cause(failure));
        }
    }

    /**
     * Runs a command to its end, and returns what it printed. The monitor shows the latest line.
     *
     * @throws CoreException with what it printed, if it failed
     * @throws OperationCanceledException if the monitor was cancelled
     */
    public static String call(Path folder, List<String> arguments, IProgressMonitor monitor)
            throws CoreException, InterruptedException {
        Process process = start(folder, arguments);
        CompletableFuture<String> output =
                CompletableFuture.supplyAsync(() -> process.inputReader(StandardCharsets.UTF_8)
                        .lines()
                        .peek(monitor::subTask)
                        .collect(Collectors.joining("\n")));
        while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            if (monitor.isCanceled()) {
                stop(process);
                throw new OperationCanceledException();
            }
        }
        if (process.exitValue() != 0) {
            throw TSpecPlugin.failure(output.join());
        }
        return output.join();
    }

    /** Asks the engine to end, and kills it and its workers if it does not. Returns at once. */
    public static void stop(Process process) {
        if (HAS_SIGNALS) {
            // Through the handle, the streams stay open for the engine's last words.
            process.toHandle().destroy();
        } else {
            IOUtils.closeQuietly(process.getOutputStream());
        }
        CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS).execute(() -> {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        });
    }
}
