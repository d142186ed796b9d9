package org.tspec.ui.internal.results;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.runtime.CoreException;
import org.tspec.ide.Symbol;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.problems.Markers;
import org.tspec.ui.internal.results.ResultNode.SourceLine;

/** Marks in the editor what did not pass. A job's markers last until it runs again, or has gone from its spec. */
public final class FailureMarkers {
    private static final String MARKER = "org.tspec.ui.failure";
    private static final String JOB = "job";

    private FailureMarkers() {}

    /** Replaces the markers of a job that has finished: one for each line, however many cases failed on it. */
    public static void update(ResultNode job) {
        IFile file = Optional.ofNullable(job.source())
                .flatMap(source -> WorkspacePaths.fileAt(source.file()))
                .orElse(null);
        if (file == null) {
            return;
        }
        List<ResultNode> bad = job.all()
                .filter(node -> node.category().equals(ResultNode.EXPECTATION)
                        && node.status().isBad()
                        && job.status() != ResultStatus.ERROR)
                .toList();
        Map<SourceLine, List<ResultNode>> byLine = (bad.isEmpty()
                                && job.status().isBad()
                        ? List.of(job)
                        : bad)
                .stream().collect(Collectors.groupingBy(node -> Objects.requireNonNull(node.source())));
        try {
            Set<String> others =
                    WorkbenchSpecs.services()
                            .outline(WorkbenchSpecs.text(
                                    Objects.requireNonNull(job.source()).file()))
                            .stream()
                            .map(Symbol::name)
                            .filter(name -> !name.equals(job.name()))
                            .collect(Collectors.toSet());
            file.getWorkspace()
                    .run(_ -> replace(file, job.name(), others, byLine), null, IWorkspace.AVOID_UPDATE, null);
        } catch (CoreException | IOException _) {
            // The spec or its project went away during the run, which goes on.
        }
    }

    private static void replace(IFile file, String job, Set<String> others, Map<SourceLine, List<ResultNode>> byLine)
            throws CoreException {
        for (IMarker marker : file.findMarkers(MARKER, false, IResource.DEPTH_ZERO)) {
            if (!others.contains(marker.getAttribute(JOB, ""))) {
                marker.delete();
            }
        }
        for (Map.Entry<SourceLine, List<ResultNode>> line : byLine.entrySet()) {
            ResultNode first = line.getValue().getFirst();
            String message = first.name() + " " + first.status().label()
                    + (first.summary().isEmpty() ? "" : " (" + first.summary() + ")")
                    + (first.message().isEmpty() ? "" : ": " + first.message())
                    + (line.getValue().size() > 1
                            ? "\nIt did not pass in " + line.getValue().size() + " cases."
                            : "");
            file.createMarker(
                    MARKER,
                    Map.of(
                            JOB,
                            job,
                            IMarker.LINE_NUMBER,
                            line.getKey().line(),
                            IMarker.MESSAGE,
                            Markers.message(message)));
        }
    }
}
