package org.tspec.ui.internal.editor;

import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension6;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.link.LinkedModeModel;
import org.eclipse.jface.text.link.LinkedPosition;
import org.eclipse.jface.text.link.LinkedPositionGroup;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.texteditor.link.EditorLinkedModeUI;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.Completion;
import org.tspec.ide.Span;
import org.tspec.ui.internal.TSpecPlugin;

/** One completion. Tab goes through the placeholders of a template. */
record CompletionProposalItem(Completion completion, ITextViewer viewer)
        implements ICompletionProposal, ICompletionProposalExtension6 {
    @Override
    public void apply(IDocument document) {
        int start = completion.replaced().offset();
        try {
            document.replace(start, completion.replaced().length(), completion.text());
            if (completion.placeholders().isEmpty()) {
                return;
            }
            var model = new LinkedModeModel();
            for (Span placeholder : completion.placeholders()) {
                var group = new LinkedPositionGroup();
                group.addPosition(new LinkedPosition(
                        document,
                        start + placeholder.offset(),
                        placeholder.length(),
                        completion.placeholders().indexOf(placeholder)));
                model.addGroup(group);
            }
            model.forceInstall();
            var linked = new EditorLinkedModeUI(model, viewer);
            linked.setExitPosition(viewer, start + completion.text().length(), 0, Integer.MAX_VALUE);
            linked.enter();
        } catch (BadLocationException failure) {
            TSpecPlugin.log(failure);
        }
    }

    @Override
    public Point getSelection(IDocument document) {
        Span selected = completion.placeholders().isEmpty()
                ? new Span(completion.text().length(), 0)
                : completion.placeholders().getFirst();
        return new Point(completion.replaced().offset() + selected.offset(), selected.length());
    }

    @Override
    public String getDisplayString() {
        return getStyledDisplayString().getString();
    }

    @Override
    public StyledString getStyledDisplayString() {
        return new StyledString(completion.label())
                .append(completion.detail().isEmpty() ? "" : "  " + completion.detail(), StyledString.QUALIFIER_STYLER);
    }

    @Override
    public @Nullable String getAdditionalProposalInfo() {
        return completion.documentation().isEmpty() ? null : completion.documentation();
    }

    @Override
    public Image getImage() {
        return TSpecPlugin.image(
                switch (completion.kind()) {
                    case KEYWORD, OPTION -> "statement";
                    case TEMPLATE -> "template";
                    case DECLARATION, FUNCTION -> "declaration";
                    case FILE -> "spec";
                    case VARIABLE -> "fmu";
                });
    }

    @Override
    public @Nullable IContextInformation getContextInformation() {
        return null;
    }
}
