package org.tspec.ui.internal.editor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.projection.ProjectionAnnotation;
import org.eclipse.jface.text.source.projection.ProjectionAnnotationModel;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.tspec.ide.Span;

/** Keeps the folding marks of a viewer. */
final class Folds {
    private Folds() {}

    /** A fold that is still there keeps its mark, and so stays closed or open. */
    static void update(ProjectionViewer viewer, List<Span> folds) {
        ProjectionAnnotationModel model = viewer.getProjectionAnnotationModel();
        if (model == null) {
            return;
        }
        var wanted = new HashSet<Position>();
        folds.forEach(fold -> wanted.add(wholeLines(viewer.getDocument(), fold)));
        var stale = new ArrayList<Annotation>();
        model.getAnnotationIterator().forEachRemaining(mark -> {
            if (!wanted.remove(model.getPosition(mark))) {
                stale.add(mark);
            }
        });
        model.modifyAnnotations(
                stale.toArray(Annotation[]::new),
                wanted.stream().collect(Collectors.toMap(_ -> new ProjectionAnnotation(), position -> position)),
                new Annotation[0]);
    }

    private static Position wholeLines(IDocument document, Span span) {
        try {
            int start = document.getLineInformationOfOffset(span.offset()).getOffset();
            int last = document.getLineOfOffset(span.end() - 1);
            return new Position(start, document.getLineOffset(last) + document.getLineLength(last) - start);
        } catch (BadLocationException failure) {
            throw new IllegalStateException("a fold lies outside its text", failure);
        }
    }
}
