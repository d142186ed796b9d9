package org.tspec.ui.tests;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** What a user does with TSpec in the workbench, and sees there. */
final class WorkbenchActions {
    static final String PROBLEM = "org.tspec.ui.problem";

    private WorkbenchActions() {}

    /** Makes a project from the engine example with the wizard. */
    static IProject newEngineProject(String name) throws Exception {
        PlatformUI.getWorkbench().showPerspective("org.tspec.ui.perspective", Ui.window());
        Ui.inDialog("New TSpec Project", () -> Ui.menu("File", "New", "TSpec Project"), dialog -> {
            Ui.all(dialog, Text.class).getFirst().setText(name);
            Ui.press(dialog, "Finish");
        });
        return ResourcesPlugin.getWorkspace().getRoot().getProject(name);
    }

    static IFile write(IProject project, String name, String text) throws CoreException {
        IFile file = project.getFile(name);
        file.write(text.getBytes(StandardCharsets.UTF_8), true, false, false, null);
        return file;
    }

    static ITextEditor open(IFile file) throws CoreException {
        return (ITextEditor) IDE.openEditor(Ui.page(), file);
    }

    static ITextEditor editor() {
        return (ITextEditor) Ui.page().getActiveEditor();
    }

    static StyledText text() {
        return (StyledText) editor().getAdapter(Control.class);
    }

    /** Puts the cursor before the first place in the editor that reads so. */
    static void cursorAt(String text) {
        editor().selectAndReveal(text().getText().indexOf(text), 0);
    }

    /** Replaces the first place in the editor that reads so, and leaves the cursor behind the new text. */
    static void retype(String old, String typed) {
        int offset = text().getText().indexOf(old);
        text().replaceTextRange(offset, old.length(), typed);
        editor().selectAndReveal(offset + typed.length(), 0);
    }

    /** The file and the text of the line that the cursor is in. */
    static String cursor() {
        return editor().getTitle() + ": "
                + text().getLine(text().getLineAtOffset(text().getCaretOffset()))
                        .strip();
    }

    /** Each marker as its line and its message. */
    static List<String> markers(IResource resource, String type) throws CoreException {
        return Arrays.stream(resource.findMarkers(type, false, IResource.DEPTH_INFINITE))
                .map(marker ->
                        marker.getAttribute(IMarker.LINE_NUMBER, 0) + ": " + marker.getAttribute(IMarker.MESSAGE, ""))
                .toList();
    }

    static TreeViewer results() {
        return (TreeViewer) Ui.page().findView("org.tspec.ui.results").getSite().getSelectionProvider();
    }

    /** The whole results view. */
    static Composite resultsView() {
        return results().getTree().getParent().getParent().getParent().getParent();
    }

    /** The line above the results. */
    static String status() {
        return Ui.all(resultsView(), Label.class).getFirst().getText();
    }

    /** Waits until the run of this name has ended so, and returns its rows as "name: verdict", indented by level. */
    static List<String> awaitRun(String name, String end) throws Exception {
        Ui.await(
                "the end of the run",
                WorkbenchActions::status,
                status -> status.startsWith(name + " ") && status.contains("|   " + end));
        results().expandAll();
        return rows(results().getTree().getItems(), "").toList();
    }

    private static Stream<String> rows(TreeItem[] items, String indent) {
        return Arrays.stream(items)
                .flatMap(item -> Stream.concat(
                        Stream.of(indent + item.getText(0) + ": " + item.getText(1)),
                        rows(item.getItems(), indent + "  ")));
    }
}
