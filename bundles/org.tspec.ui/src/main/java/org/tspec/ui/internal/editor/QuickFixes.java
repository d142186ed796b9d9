package org.tspec.ui.internal.editor;

import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.quickassist.IQuickAssistInvocationContext;
import org.eclipse.jface.text.quickassist.IQuickAssistProcessor;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.QuickFix;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;

/** Offers the fixes for the problems on the line of the cursor. */
record QuickFixes(EditedSpec editor) implements IQuickAssistProcessor {
    @Override
    public ICompletionProposal[] computeQuickAssistProposals(IQuickAssistInvocationContext context) {
        int line = editor.selection().getStartLine() + 1;
        return WorkbenchSpecs.services().analyse(editor.text()).findings().stream()
                .filter(finding -> finding.line() == line)
                .flatMap(finding -> finding.fixes().stream())
                .map(fix -> new FixProposal(editor, fix))
                .toArray(ICompletionProposal[]::new);
    }

    @Override
    public boolean canFix(Annotation annotation) {
        return false;
    }

    @Override
    public boolean canAssist(IQuickAssistInvocationContext context) {
        return false;
    }

    @Override
    public @Nullable String getErrorMessage() {
        return null;
    }

    /** One fix in the list. */
    private record FixProposal(EditedSpec editor, QuickFix fix) implements ICompletionProposal {
        @Override
        public void apply(IDocument document) {
            editor.apply(fix.edits());
        }

        @Override
        public String getDisplayString() {
            return fix.label();
        }

        @Override
        public Image getImage() {
            return TSpecPlugin.image("passed");
        }

        @Override
        public @Nullable Point getSelection(IDocument document) {
            return null;
        }

        @Override
        public @Nullable String getAdditionalProposalInfo() {
            return null;
        }

        @Override
        public @Nullable IContextInformation getContextInformation() {
            return null;
        }
    }
}
