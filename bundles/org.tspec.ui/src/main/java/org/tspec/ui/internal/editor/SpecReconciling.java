package org.tspec.ui.internal.editor;

import java.util.HashMap;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.reconciler.DirtyRegion;
import org.eclipse.jface.text.reconciler.IReconcilingStrategy;
import org.eclipse.jface.text.reconciler.IReconcilingStrategyExtension;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.ui.ide.ResourceUtil;
import org.tspec.ide.PlacedDiagnostic;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Symbol;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.problems.SpecChecker;

/** Brings problems, outline and folds up to date, in the background, when the user pauses. */
final class SpecReconciling implements IReconcilingStrategy, IReconcilingStrategyExtension {
    static final String ERROR = "org.eclipse.ui.workbench.texteditor.error";
    private static final String WARNING = "org.eclipse.ui.workbench.texteditor.warning";

    private final EditedSpec editor;
    private final SpecOutline outline;
    private Annotation[] problems = {};

    SpecReconciling(EditedSpec editor, SpecOutline outline) {
        this.editor = editor;
        this.outline = outline;
    }

    @Override
    public void initialReconcile() {
        SpecText text = editor.text();
        IFile file = ResourceUtil.getFile(editor.getEditorInput());
        // A file outside the workspace cannot have markers.
        List<PlacedDiagnostic> unmarked =
                file == null ? WorkbenchSpecs.services().analyse(text).findings() : List.of();
        if (file != null) {
            try {
                SpecChecker.check(file);
                SpecChecker.recheckSoon();
            } catch (CoreException failure) {
                TSpecPlugin.log(failure);
            }
        }
        List<Symbol> symbols = WorkbenchSpecs.services().outline(text);
        List<Span> folds = WorkbenchSpecs.services().folds(text);
        TSpecPlugin.later(() -> {
            ProjectionViewer viewer = editor.viewer();
            if (viewer != null && editor.text().equals(text)) {
                outline.show(symbols);
                annotate(viewer, unmarked);
                Folds.update(viewer, folds);
            }
        });
    }

    private void annotate(ISourceViewer viewer, List<PlacedDiagnostic> findings) {
        var added = new HashMap<Annotation, Position>();
        findings.forEach(finding -> added.put(
                new Annotation(
                        finding.diagnostic().isError() ? ERROR : WARNING,
                        false,
                        TSpecPlugin.sentence(finding.diagnostic())),
                new Position(finding.span().offset(), finding.span().length())));
        if (viewer.getAnnotationModel() instanceof IAnnotationModelExtension model) {
            model.replaceAnnotations(problems, added);
            problems = added.keySet().toArray(Annotation[]::new);
        }
    }

    @Override
    public void reconcile(IRegion partition) {
        initialReconcile();
    }

    @Override
    public void reconcile(DirtyRegion dirty, IRegion region) {
        initialReconcile();
    }

    @Override
    public void setDocument(IDocument document) {}

    @Override
    public void setProgressMonitor(IProgressMonitor monitor) {}
}
