package org.tspec.runner.api;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.tspec.core.result.RunResult;
import org.tspec.runner.Run;

/** Gives a run in somebody else's JVM what the launcher and the command give it in their own. */
final class HostJvm {
    /** Room for the deepest expression that the parser lets through. */
    private static final long STACK_BYTES = 64L << 20;

    private static final String CLASS_PATH = "java.class.path";

    private HostJvm() {}

    /** {@link Run#execute()}, which an interrupt of this thread cancels. It returns only when the run has ended. */
    static Optional<RunResult> execute(Run run) throws IOException {
        offerClassesToWorkers();
        var work = new FutureTask<>(run::execute);
        var ended = new Semaphore(0);
        Thread thread = Thread.ofPlatform().name("tspec").stackSize(STACK_BYTES).unstarted(() -> {
            work.run();
            ended.release();
        });
        thread.setContextClassLoader(HostJvm.class.getClassLoader());
        thread.start();
        try {
            return work.get();
        } catch (InterruptedException _) {
            run.cancel();
            ended.acquireUninterruptibly();
            Thread.currentThread().interrupt();
            throw new CancellationException("the run was cancelled, as its thread was interrupted");
        } catch (ExecutionException failure) {
            switch (failure.getCause()) {
                case IOException cause -> throw cause;
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw new IllegalStateException(failure);
            }
        }
    }

    /** Workers start with this JVM's class path, which lacks TSpec where a launcher loads it with a loader of its own. */
    private static synchronized void offerClassesToWorkers() {
        CodeSource source = HostJvm.class.getProtectionDomain().getCodeSource();
        if (source == null || !source.getLocation().getProtocol().equals("file")) {
            return;
        }
        try {
            String own = Path.of(source.getLocation().toURI()).toString();
            String listed = System.getProperty(CLASS_PATH, "");
            if (!ClassLoader.getSystemClassLoader().equals(HostJvm.class.getClassLoader())
                    && !List.of(listed.split(File.pathSeparator)).contains(own)) {
                System.setProperty(CLASS_PATH, listed.isEmpty() ? own : own + File.pathSeparator + listed);
            }
        } catch (URISyntaxException failure) {
            throw new IllegalStateException("cannot find TSpec's jar; put it on the class path", failure);
        }
    }
}
