package org.tspec.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.TempFolder;
import org.tspec.core.trace.Times;
import org.tspec.fmutools.FmuSession;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the subcommands on one FMU share: its argument, the time-out, and what becomes of bad input and of Ctrl-C. */
abstract class FmuCommand implements Callable<Integer>, EarlyStarter {
    @Parameters(index = "0", paramLabel = "MODEL.fmu", description = "The FMU.")
    Path fmu = Path.of("");

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = SecondsConverter.class,
            description = "The wall time that one simulation may take (default: 300).")
    Long timeoutNanos = Times.nanos(300);

    final Terminal terminal;

    private final FmuSession session;

    FmuCommand(Terminal terminal) {
        this.terminal = terminal;
        session = new FmuSession(TempFolder.path(), terminal::report);
    }

    /** Does the work, prints its result, and returns the exit status. */
    abstract int execute(FmuSession session) throws InputException, IOException;

    @Override
    public final void begin() {
        session.startWorker();
    }

    @Override
    public final void close() throws IOException {
        session.close();
    }

    @Override
    public final Integer call() throws InputException {

        var guard = new SignalGuard(session::cancel);
        try (session) {
            return execute(session);
        } catch (IOException failure) {
            return incomplete(Hints.cause(failure), "");
        } catch (UncheckedIOException failure) {
            return incomplete(Hints.cause(Objects.requireNonNull(failure.getCause())), "");
        } catch (OutOfMemoryError _) {
            return incomplete("out of memory", "give Java more with TSPEC_JAVA_OPTIONS=-Xmx16g");
        } catch (CancellationException _) {
            terminal.err().println("tspec: interrupted; no file was written");
            return ExitStatus.INTERRUPTED;
        } finally {
            guard.release();
        }
    }

    /** Says why the FMU could not be run to the end. */
    int incomplete(String cause, String cure) {
        return terminal.incomplete(cause.replace("\n", "\n    "), cure);
    }
}
