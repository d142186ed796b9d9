package org.tspec.ui.internal.view;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.ISources;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.BundledCommand;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.results.ResultNode;
import org.tspec.ui.internal.results.RunHistory;

/** Saves the selected finding of a search as a plain test with {@code tspec save}, and opens it. */
public final class SaveFinding extends AbstractHandler {

    private static final String WROTE = "Wrote ";

    /** The way from a job through its group of findings to the selected one. */
    private static List<ResultNode> selectedFinding(@Nullable Object context) {
        List<ResultNode> path = HandlerUtil.getVariable(context, ISources.ACTIVE_PART_NAME) instanceof ResultsView view
                ? view.selectedPath()
                : List.of();
        return path.size() == 3 && path.getLast().category().equals(ResultNode.FINDING) ? path : List.of();
    }

    private static Optional<Path> results() {
        return RunHistory.shown().flatMap(run -> run.state().report()).map(Path::getParent);
    }

    @Override
    public void setEnabled(@Nullable Object context) {
        setBaseEnabled(!selectedFinding(context).isEmpty() && results().isPresent());
    }

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        List<ResultNode> path = selectedFinding(event.getApplicationContext());
        ResultNode.SourceLine search = path.getFirst().source();
        if (search == null) {
            TSpecPlugin.tell("No spec in the workspace declares this search.");
            return null;
        }
        List<String> arguments = List.of(
                "save",
                results().orElseThrow().toString(),
                "--job=" + path.getFirst().name(),
                "--finding=" + (path.get(1).children().indexOf(path.getLast()) + 1),
                "--spec=" + search.file());
        Job job = Job.create("Saving the finding", (ICoreRunnable)
                monitor -> save(Objects.requireNonNull(search.file().getParent()), arguments, monitor));
        job.setUser(true);
        job.schedule();
        return null;
    }

    private static void save(Path folder, List<String> arguments, IProgressMonitor monitor) {
        try {
            List<String> lines =
                    BundledCommand.call(folder, arguments, monitor).lines().toList();
            WorkspacePaths.refresh(folder);
            TSpecPlugin.later(
                    () -> WorkspacePaths.open(folder.resolve(lines.getLast().substring(WROTE.length()))));
            lines.stream().filter(line -> line.startsWith("Warning")).forEach(TSpecPlugin::tell);
        } catch (CoreException failure) {
            TSpecPlugin.tell(failure.getMessage());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
