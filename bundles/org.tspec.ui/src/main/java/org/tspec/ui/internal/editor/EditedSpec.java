package org.tspec.ui.internal.editor;

import java.util.List;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.SpecText;

/** The editor of a spec, as its parts see it. */
interface EditedSpec extends ITextEditor {
    /** The text as it is now. A text that is no local file, such as an old revision, stands in the working folder. */
    SpecText text();

    ITextSelection selection();

    /** Null once the editor is closed. */
    @Nullable
    ProjectionViewer viewer();

    /** Applies edits as one step that can be undone, unless the file must not be changed. */
    void apply(List<SourceEdit> edits);
}
