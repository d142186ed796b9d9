package org.tspec.ui.internal.launch;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.ui.console.IConsole;
import org.eclipse.debug.ui.console.IConsoleLineTracker;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IRegion;
import org.eclipse.ui.console.IHyperlink;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.results.ResultNode;
import org.tspec.ui.internal.results.RunHistory;
import org.tspec.ui.internal.view.ResultCommands;
import org.tspec.ui.internal.view.ResultsView;

/** Links what the engine prints to its source: diagnostics, jobs, expectations, and the report. */
public final class ConsoleLinks implements IConsoleLineTracker {
    private static final Pattern DIAGNOSTIC = Pattern.compile("^((.+?):(\\d{1,9}):(\\d{1,9})): (?:error|warning): ");
    private static final Pattern JOB =
            Pattern.compile("^(?:passed|FAILED|UNTESTED|ERROR) +\\w+ (.+) \\(\\d+ simulations?, ");
    private static final Pattern EXPECTATION = Pattern.compile("^ +.*?\"(.+?)\" (?:failed|untested)");
    private static final Pattern REPORT = Pattern.compile("^Report: (.+)");

    private @Nullable IConsole console;

    /** How many jobs have printed their verdicts. */
    private int jobs;

    @Override
    public void init(IConsole console) {
        this.console = console;
    }

    @Override
    public void lineAppended(IRegion line) {
        IConsole shown = Objects.requireNonNull(console);
        String text;
        try {
            text = shown.getDocument().get(line.getOffset(), line.getLength());
        } catch (BadLocationException _) {
            return; // The console was cleared meanwhile.
        }
        ILaunch launch = shown.getProcess().getLaunch();
        jobs += JOB.matcher(text).find() ? 1 : 0;
        int job = jobs - 1;
        Map<Pattern, Consumer<MatchResult>> actions = Map.of(
                DIAGNOSTIC,
                        found -> WorkspacePaths.open(
                                Path.of(found.group(2)),
                                Integer.parseInt(found.group(3)),
                                Integer.parseInt(found.group(4))),
                JOB, found -> openSource(launch, job, found.group(1)),
                EXPECTATION, found -> openSource(launch, job, found.group(1)),
                REPORT, found -> ResultCommands.openReport(Path.of(found.group(1))));
        actions.forEach((pattern, action) -> pattern.matcher(text)
                .results()
                .findFirst()
                .ifPresent(found -> shown.addLink(
                        new Link(() -> action.accept(found)),
                        line.getOffset() + found.start(1),
                        found.group(1).length())));
    }

    /** Looked up on the click, because a line may be printed before its event is read. */
    private static void openSource(ILaunch launch, int job, String name) {
        RunHistory.history().stream()
                .filter(run -> run.launch().equals(Optional.of(launch)))
                .flatMap(run ->
                        run.state().jobs().stream().skip(Math.max(0, job)).limit(1))
                .flatMap(ResultNode::all)
                .filter(node -> node.name().equals(name))
                .findFirst()
                .ifPresent(ResultsView::openSource);
    }

    @Override
    public void dispose() {
        console = null;
    }

    /** A link that does something when it is clicked. */
    private record Link(Runnable action) implements IHyperlink {
        @Override
        public void linkActivated() {
            action.run();
        }

        @Override
        public void linkEntered() {}

        @Override
        public void linkExited() {}
    }
}
