package org.tspec.cli.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C or a kill cancels the work and gives it time to clean up. */
final class SignalGuard {
    /** How long a signal waits for the work to clean up. The janitors of the scratch folders do the rest. */
    private static final int CLEANUP_SECONDS = 3;

    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    private final Thread hook;

    SignalGuard(Runnable cancel) {
        this(cancel, CLEANUP_SECONDS);
    }

    /** For work that needs up to so many seconds to end well. */
    SignalGuard(Runnable cancel, int seconds) {
        hook = new Thread(() -> {
            cancel.run();
            over.completeOnTimeout(false, seconds, TimeUnit.SECONDS).join();
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Says that the work has ended and cleaned up. */
    void release() {
        over.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The hook is running, and the JVM is about to end.
        }
    }
}
