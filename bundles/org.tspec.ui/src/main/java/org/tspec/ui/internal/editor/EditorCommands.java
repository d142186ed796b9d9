package org.tspec.ui.internal.editor;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.search.ui.NewSearchUI;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Symbol;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;

/** The handlers of the editor's commands. */
public final class EditorCommands {
    private static final String COMMENT = "//";

    private EditorCommands() {}

    /** The name of the job that the cursor is in. */
    public static Optional<String> jobAtCursor(SpecEditor editor) {
        return SpecOutline.at(
                        WorkbenchSpecs.services().outline(editor.text()),
                        editor.selection().getOffset())
                .filter(Symbol::job)
                .map(Symbol::name);
    }

    /** A command on the active editor. */
    abstract static class OnEditor extends AbstractHandler {
        @Override
        public final @Nullable Object execute(ExecutionEvent event) {
            if (HandlerUtil.getActiveEditor(event) instanceof SpecEditor editor) {
                execute(editor, editor.text(), editor.selection().getOffset());
            }
            return null;
        }

        abstract void execute(SpecEditor editor, SpecText text, int offset);
    }

    /** Goes to the declaration of the name under the cursor. */
    public static final class OpenDeclaration extends OnEditor {
        @Override
        void execute(SpecEditor editor, SpecText text, int offset) {
            WorkbenchSpecs.services()
                    .declaration(text, offset)
                    .ifPresentOrElse(
                            WorkspacePaths::open, () -> editor.remark("Nothing under the cursor has a declaration"));
        }
    }

    /** Lists the uses of the name under the cursor in the Search view. */
    public static final class FindReferences extends OnEditor {
        @Override
        void execute(SpecEditor editor, SpecText text, int offset) {
            NewSearchUI.runQueryInBackground(new ReferenceQuery(text, offset));
        }
    }

    /** Renames the declaration under the cursor in all specs. */
    public static final class Rename extends OnEditor {
        @Override
        void execute(SpecEditor editor, SpecText text, int offset) {
            WorkbenchSpecs.services()
                    .renamable(text, offset)
                    .ifPresentOrElse(
                            name -> new RenameWizard(text, name)
                                    .open(editor.getSite().getShell()),
                            () -> editor.remark("Only names that a spec declares can be renamed"));
        }
    }

    /** Formats the whole spec. */
    public static final class Format extends OnEditor {
        @Override
        void execute(SpecEditor editor, SpecText text, int offset) {
            List<SourceEdit> edits = WorkbenchSpecs.services().format(text);
            if (edits.isEmpty()) {
                editor.remark("Nothing was changed: the spec is formatted already, or has a syntax error");
            }
            editor.apply(edits);
        }
    }

    /** Makes the selected lines comments, or code again if all of them are comments. */
    public static final class ToggleComment extends OnEditor {
        private static final Pattern LINE_START = Pattern.compile("^[ \\t]*(?=\\S)(// ?)?", Pattern.MULTILINE);

        @Override
        void execute(SpecEditor editor, SpecText text, int offset) {
            int start = text.text().lastIndexOf('\n', offset - 1) + 1;
            int end = text.text()
                    .indexOf('\n', offset + Math.max(0, editor.selection().getLength() - 1));
            List<MatchResult> lines = LINE_START
                    .matcher(text.text())
                    .region(start, end < 0 ? text.text().length() : end)
                    .results()
                    .toList();
            boolean comments = lines.stream().allMatch(line -> line.group(1) != null);
            editor.apply(lines.stream()
                    .map(line -> comments
                            ? new SourceEdit(
                                    new Span(line.start(1), line.group(1).length()), "")
                            : new SourceEdit(
                                    new Span(line.group(1) == null ? line.end() : line.start(1), 0), COMMENT + " "))
                    .toList());
        }
    }
}
