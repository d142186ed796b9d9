package org.tspec.ui.internal.editor;

import java.util.List;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ContentAssistEvent;
import org.eclipse.jface.text.contentassist.ICompletionListener;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.Completion;
import org.tspec.ide.SpecText;
import org.tspec.ui.internal.WorkbenchSpecs;

/** Completion. The list is made anew with each key, because an FMU may have more variables than one list holds. */
final class SpecCompletion implements IContentAssistProcessor, ICompletionListener {
    private final EditedSpec editor;

    /** Where the word begins that the open list is for; negative if any word will do. */
    private int wordStart = -1;

    private boolean unasked;

    SpecCompletion(EditedSpec editor) {
        this.editor = editor;
    }

    @Override
    public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
        SpecText text = editor.text();
        List<Completion> fitting = WorkbenchSpecs.services().complete(text, offset).stream()
                .filter(completion -> isWanted(text, completion.replaced().offset()))
                .toList();
        if (!fitting.isEmpty()) {
            wordStart = fitting.getFirst().replaced().offset();
        }
        return fitting.stream()
                .map(completion -> new CompletionProposalItem(completion, viewer))
                .toArray(ICompletionProposal[]::new);
    }

    /** A list that went on to the next word would catch the Enter at the end of the line. Only a dot or a slash leads on. */
    private boolean isWanted(SpecText text, int start) {
        boolean continues = start > 0 && "./".indexOf(text.text().charAt(start - 1)) >= 0;
        return continues || (wordStart < 0 ? !unasked : start <= wordStart);
    }

    @Override
    public void assistSessionStarted(ContentAssistEvent event) {
        wordStart = -1;
        unasked = event.isAutoActivated;
    }

    @Override
    public void assistSessionEnded(ContentAssistEvent event) {}

    @Override
    public void selectionChanged(ICompletionProposal proposal, boolean smartToggle) {}

    @Override
    public char[] getCompletionProposalAutoActivationCharacters() {
        return new char[] {'.'};
    }

    @Override
    public IContextInformation[] computeContextInformation(ITextViewer viewer, int offset) {
        return new IContextInformation[0];
    }

    @Override
    public char[] getContextInformationAutoActivationCharacters() {
        return new char[0];
    }

    @Override
    public @Nullable String getErrorMessage() {
        return null;
    }

    @Override
    public @Nullable IContextInformationValidator getContextInformationValidator() {
        return null;
    }
}
