package org.tspec.runner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.Progress;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.cosim.WorkerPool;
import org.tspec.execution.RunListener;
import org.tspec.execution.RunRequest;
import org.tspec.export.CampaignFolder;
import org.tspec.export.Manifest;
import org.tspec.export.tester.FmiVersion;
import org.tspec.model.Campaign;
import org.tspec.runner.internal.CampaignExport;
import org.tspec.runner.internal.ExportInventory;
import org.tspec.semantics.SpecLoader;

/** One export of a campaign. */
public final class Export {
    private final ExportRequest request;
    private final RunListener listener;
    private final LongSupplier nanoClock;
    private volatile Runnable stop = () -> {};
    private volatile boolean cancelled;

    /** Of the listener's calls, only {@code diagnosed} and {@code started} come. The clock is as for a {@link Run}. */
    public Export(ExportRequest request, RunListener listener, LongSupplier nanoClock) {
        this.request = request;
        this.listener = listener;
        this.nanoClock = nanoClock;
    }

    /**
     * Runs the campaign's jobs, and writes the output folder.
     *
     * @return empty if the input was wrong, which the listener has been told
     * @throws CancellationException after {@link #cancel()}; the output folder is then as it was
     */
    public Optional<ExportResult> execute() throws IOException {
        SpecLoader.Loaded loaded = SpecLoader.load(List.of(request.file()), request.overrides());
        loaded.diagnostics().forEach(listener::diagnosed);
        if (loaded.hasErrors()) {
            return Optional.empty();
        }
        try {
            Campaign campaign = CampaignExport.choose(loaded.specs().getFirst(), request.campaign());
            FmiVersion version = request.fmi3() ? FmiVersion.V3 : FmiVersion.V2;
            try (var folder = new CampaignFolder(request.out(), version, request.withFmus())) {
                return Optional.of(result(new CampaignExport(request, campaign, folder, new Runs()).write()));
            }
        } catch (InputException failure) {
            listener.diagnosed(failure.diagnostic());
            return Optional.empty();
        } catch (UncheckedIOException failure) {
            throw Objects.requireNonNull(failure.getCause());
        }
    }

    private ExportResult result(Manifest manifest) throws IOException {
        var inventory = new ExportInventory(request.out());
        return new ExportResult(
                manifest.heading().campaign(),
                request.out().resolve(CampaignFolder.PAGE),
                manifest.tests().stream()
                        .map(test -> new ExportResult.Test(test.name(), test.verdict(), test.folder()))
                        .toList(),
                manifest.leftOut().stream()
                        .map(left -> new ExportResult.Omission(left.name(), left.reason(), left.unfinished()))
                        .toList(),
                inventory.models(),
                inventory.tables());
    }

    /** Ends every worker and makes {@link #execute()} give up soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        stop.run();
    }

    private void requireNotCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Runs the copies of the specs. Their warnings are those of the originals, and are not repeated. */
    private final class Runs implements CampaignExport.Runs, RunListener {
        private final List<Diagnostic> errors = new ArrayList<>();

        @Override
        public RunResult run(Path spec, Path out, boolean timed) throws IOException, InputException {
            var run = new Run(
                    new RunRequest(
                            List.of(spec), List.of(), out, request.workers(), request.seed(), Map.of(), request.temp()),
                    this,
                    timed ? nanoClock : () -> 0);
            run.omitTime();
            stop = run::cancel;
            requireNotCancelled();
            return run.execute().orElseThrow(() -> {
                Diagnostic first = errors.getFirst();
                return new InputException(
                        first.code(), "the exported specs do not run: " + first.message(), first.hint());
            });
        }

        @Override
        public WorkerPool workers() throws IOException {
            var workers = new WorkerPool(request.workers(), request.temp());
            stop = workers::cancel;
            return workers;
        }

        @Override
        public Progress started(String job) {
            Progress shown = listener.started(job);
            return (done, total, note) -> {
                requireNotCancelled();
                shown.report(done, total, note);
            };
        }

        @Override
        public void diagnosed(Diagnostic diagnostic) {
            if (diagnostic.isError()) {
                errors.add(diagnostic);
            }
        }

        @Override
        public void finished(JobResult result) {}

        @Override
        public void published(RunResult result, Path report) {}
    }
}
