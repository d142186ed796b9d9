package org.tspec.ui.internal.view;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.swt.program.Program;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.Forms;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.launch.Launches;
import org.tspec.ui.internal.results.ResultNode;
import org.tspec.ui.internal.results.RunHistory;
import org.tspec.ui.internal.results.RunLoader;
import org.tspec.ui.internal.results.RunRecord;
import org.tspec.ui.internal.results.RunState;

/** The handlers of the commands on the run that is shown. */
public final class ResultCommands {
    private ResultCommands() {}

    public static void openReport(Path report) {
        if (!Files.exists(report)) {
            TSpecPlugin.tell("'" + report + "' no longer exists; run the spec again.");
        } else if (!Program.launch(report.toString())) {
            TSpecPlugin.tell("No web browser was found. Open '" + report + "' in one.");
        }
    }

    /** A command that is enabled while it has something to do. */
    abstract static class OnRun extends AbstractHandler {

        /** What the command would do to a run now. */
        abstract Optional<Runnable> action(RunRecord run);

        @Override
        public final void setEnabled(@Nullable Object context) {
            setBaseEnabled(RunHistory.shown().flatMap(this::action).isPresent());
        }

        @Override
        public final @Nullable Object execute(ExecutionEvent event) {
            RunHistory.shown().flatMap(this::action).ifPresent(Runnable::run);
            return null;
        }
    }

    /** Runs everything again. */
    public static final class Rerun extends OnRun {
        @Override
        Optional<Runnable> action(RunRecord run) {
            return run.launch()
                    .filter(_ -> !run.state().running())
                    .map(launch -> () -> Launches.rerun(launch, List.of()));
        }
    }

    /** Runs the jobs again that did not pass. */
    public static final class RerunFailed extends OnRun {
        @Override
        Optional<Runnable> action(RunRecord run) {
            List<String> jobs = run.state().badJobs();
            return run.launch()
                    .filter(_ -> !run.state().running() && !jobs.isEmpty())
                    .map(launch -> () -> Launches.rerun(launch, jobs));
        }
    }

    /** Ends the run that is shown; if that has ended, the latest that has not. */
    public static final class Stop extends OnRun {
        @Override
        Optional<Runnable> action(RunRecord run) {
            return Stream.concat(Stream.of(run), RunHistory.history().stream())
                    .filter(candidate -> candidate.state().running())
                    .findFirst()
                    .flatMap(RunRecord::launch)
                    .map(launch -> () -> stop(launch));
        }

        private static void stop(ILaunch launch) {
            try {
                launch.terminate();
            } catch (DebugException failure) {
                TSpecPlugin.log(failure);
            }
        }
    }

    /** Opens the HTML report in the system's browser. */
    public static final class OpenReport extends OnRun {
        @Override
        Optional<Runnable> action(RunRecord run) {
            return run.state().report().map(report -> () -> openReport(report));
        }
    }

    /** Goes to the line of the selected row. */
    public static final class GoToSource extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            if (HandlerUtil.getCurrentStructuredSelection(event).getFirstElement() instanceof ResultNode node) {
                ResultsView.openSource(node);
            }
            return null;
        }
    }

    /** Loads an earlier run: the selected results.json, or else one that the user chooses. */
    public static final class Load extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            WorkspacePaths.pathOf(HandlerUtil.getCurrentSelection(event))
                    .filter(path -> path.endsWith("results.json"))
                    .or(() -> Forms.chooseFile(HandlerUtil.getActiveShell(event), "Load Results", "*.json"))
                    .ifPresent(file -> Job.create("Loading results", (ICoreRunnable) _ -> load(file))
                            .schedule());
            return null;
        }

        private static void load(Path file) {
            try {
                RunState state = RunLoader.read(file, WorkbenchSpecs.allSpecs());
                var run = new RunRecord(
                        String.valueOf(Objects.requireNonNull(state.folder()).getFileName()), null, state);
                RunHistory.add(run);
                TSpecPlugin.later(ResultsView::reveal);
            } catch (CoreException failure) {
                TSpecPlugin.tell(failure.getMessage());
            }
        }
    }
}
