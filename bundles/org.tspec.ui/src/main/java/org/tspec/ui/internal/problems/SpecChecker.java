package org.tspec.ui.internal.problems;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.IDocumentExtension4;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWindowListener;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.Analysis;
import org.tspec.ide.PlacedDiagnostic;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;

/**
 * Marks the problems of specs. It remembers the state of every file that a check read, so it repeats a check exactly
 * when the spec, an import or an FMU has changed, inside the workspace or not, saved or not.
 */
public final class SpecChecker {
    static final String MARKER = "org.tspec.ui.problem";

    private static final Map<IFile, Map<Path, Stamp>> CHECKED = new ConcurrentHashMap<>();
    private static final int MOST_ATTEMPTS = 3;
    private static final int RECHECK_DELAY_MILLISECONDS = 700;
    private static final Object MARKING = new Object();
    private static final Job RECHECK = Job.createSystem("Checking specs", monitor -> {
        try {
            checkAllStale(monitor);
        } catch (CoreException _) {
            // A project was closed or deleted meanwhile.
            recheckSoon();
        }
    });

    private SpecChecker() {}

    /** The state of a file. {@code edit} counts an editor's unsaved changes, and is -1 without any. */
    private record Stamp(long size, @Nullable FileTime modified, long edit) {
        static Stamp of(Path file) {
            long edit = WorkbenchSpecs.buffer(file)
                    .filter(ITextFileBuffer::isDirty)
                    .map(buffer -> ((IDocumentExtension4) buffer.getDocument()).getModificationStamp())
                    .orElse(-1L);
            try {
                return new Stamp(Files.size(file), Files.getLastModifiedTime(file), edit);
            } catch (IOException _) {
                return new Stamp(0, null, edit);
            }
        }
    }

    /** Checks a spec unless nothing that it depends on has changed. Returns the files that it depends on. */
    public static Set<Path> check(IFile spec) throws CoreException {
        Path path = WorkspacePaths.pathOf(spec).orElse(null);
        if (path == null || !spec.exists()) {
            CHECKED.remove(spec);
            return Set.of();
        }
        Map<Path, Stamp> known = CHECKED.getOrDefault(spec, Map.of());
        if (!known.isEmpty() && isCurrent(known)) {
            return known.keySet();
        }
        // A check counts only if all that it read was stamped before it, and is still the same after it.
        Set<Path> read = known.isEmpty() ? Set.of(path) : known.keySet();
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Map<Path, Stamp> before = stamps(read);
            Analysis analysis;
            try {
                analysis = WorkbenchSpecs.services().analyse(WorkbenchSpecs.text(path));
            } catch (IOException _) {
                // It has gone from the disk, which the workspace will notice.
                return Set.of();
            }
            read = Stream.concat(Stream.of(path), analysis.dependencies().stream())
                    .collect(Collectors.toUnmodifiableSet());
            if (before.keySet().equals(read)) {
                spec.getWorkspace().run(_ -> mark(spec, analysis, before), null, IWorkspace.AVOID_UPDATE, null);
                if (isCurrent(before)) {
                    return read;
                }
            }
        }
        recheckSoon();
        return read;
    }

    private static Map<Path, Stamp> stamps(Set<Path> files) {
        return files.stream().collect(Collectors.toUnmodifiableMap(file -> file, Stamp::of));
    }

    private static boolean isCurrent(Map<Path, Stamp> stamps) {
        return stamps(stamps.keySet()).equals(stamps);
    }

    private static void mark(IFile spec, Analysis analysis, Map<Path, Stamp> read) throws CoreException {
        // No builder would correct a saved marker in the next session.
        boolean temporary = !spec.exists() || !spec.getProject().hasNature(TSpecPlugin.NATURE);
        synchronized (MARKING) {
            if (!spec.exists() || !isCurrent(read)) {
                return;
            }
            spec.deleteMarkers(MARKER, false, IResource.DEPTH_ZERO);
            for (PlacedDiagnostic finding : analysis.findings()) {
                spec.createMarker(
                        MARKER,
                        Map.of(
                                IMarker.SEVERITY,
                                        finding.diagnostic().isError()
                                                ? IMarker.SEVERITY_ERROR
                                                : IMarker.SEVERITY_WARNING,
                                IMarker.MESSAGE, Markers.message(TSpecPlugin.sentence(finding.diagnostic())),
                                IMarker.LINE_NUMBER, finding.line(),
                                IMarker.CHAR_START, finding.span().offset(),
                                IMarker.CHAR_END, finding.span().end(),
                                IMarker.TRANSIENT, temporary));
            }
            CHECKED.put(spec, read);
        }
    }

    /** Repeats, in the background, every check that is out of date. */
    public static void recheckSoon() {
        RECHECK.schedule(RECHECK_DELAY_MILLISECONDS);
    }

    private static void checkAllStale(IProgressMonitor monitor) throws CoreException {
        var specs = new HashSet<>(CHECKED.keySet());
        for (IProject project : ResourcesPlugin.getWorkspace().getRoot().getProjects()) {
            if (project.isOpen() && project.hasNature(TSpecPlugin.NATURE)) {
                specs.addAll(WorkspacePaths.specsIn(project));
            }
        }
        for (IFile spec : specs) {
            if (!monitor.isCanceled()) {
                check(spec);
            }
        }
    }

    /** Has the specs in a resource checked anew when next asked. */
    static void forget(IResource resource) {
        CHECKED.keySet().removeIf(spec -> resource.getFullPath().isPrefixOf(spec.getFullPath()));
    }

    /** An FMU is usually exported anew in another program, just before the user returns to the workbench. */
    public static final class OnReturn implements IStartup, IWindowListener, IWorkbenchListener {
        @Override
        public void earlyStartup() {
            PlatformUI.getWorkbench().addWindowListener(this);
            PlatformUI.getWorkbench().addWorkbenchListener(this);
            recheckSoon();
        }

        @Override
        public boolean preShutdown(IWorkbench workbench, boolean forced) {
            return true;
        }

        @Override
        public void postShutdown(IWorkbench workbench) {
            RECHECK.cancel();
            try {
                RECHECK.join();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public void windowActivated(IWorkbenchWindow window) {
            recheckSoon();
        }

        @Override
        public void windowDeactivated(IWorkbenchWindow window) {}

        @Override
        public void windowClosed(IWorkbenchWindow window) {}

        @Override
        public void windowOpened(IWorkbenchWindow window) {}
    }
}
