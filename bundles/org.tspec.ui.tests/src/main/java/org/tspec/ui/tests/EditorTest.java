package org.tspec.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.search.ui.NewSearchUI;
import org.eclipse.search.ui.text.AbstractTextSearchResult;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;
import org.eclipse.ui.texteditor.ITextEditorActionDefinitionIds;
import org.junit.jupiter.api.Test;

class EditorTest extends WorkbenchTest {
    private List<String> awaitProblems(IResource resource, int count) throws Exception {
        return Ui.await(
                count + " problems", () -> Bench.markers(resource, Bench.PROBLEM), found -> found.size() == count);
    }

    @Test
    void aTypoIsMarkedAndFixed() throws Exception {
        assertEquals("engine.tspec", Bench.editor().getTitle());
        String original = Bench.text().getText();

        Bench.retype("engine.speed", "engine.sped");
        assertContains(awaitProblems(project.getFile("engine.tspec"), 1).getFirst(), "did you mean 'speed'?");
        Ui.command("org.eclipse.jdt.ui.edit.text.java.correction.assist.proposals");
        assertContains(Ui.accept(""), "speed");

        assertEquals(original, Bench.text().getText());
        awaitProblems(project, 0);
    }

    @Test
    void aFixFromTheProblemsViewSavesNothing() throws Exception {
        IFile spec = project.getFile("engine.tspec");
        String saved = spec.readString();
        Bench.retype("10 ms", "20 ms");
        Bench.retype("engine.speed", "engine.sped");
        awaitProblems(spec, 1);

        IMarker marker = spec.findMarkers(Bench.PROBLEM, false, IResource.DEPTH_ZERO)[0];
        IDE.getMarkerHelpRegistry().getResolutions(marker)[0].run(marker);

        assertEquals(saved.replace("10 ms", "20 ms"), Bench.text().getText());
        assertEquals(saved, spec.readString());
    }

    @Test
    void theProblemsOfDiscardedChangesGo() throws Exception {
        Bench.retype("engine.speed", "engine.sped");
        awaitProblems(project.getFile("engine.tspec"), 1);

        Ui.page().closeAllEditors(false);

        awaitProblems(project, 0);
    }

    @Test
    void completionOffersTheVariablesOfTheFmu() throws Exception {
        Bench.retype("engine.speed", "engine.sp");
        Ui.command(ITextEditorActionDefinitionIds.CONTENT_ASSIST_PROPOSALS);

        String row = Ui.accept("speed");

        assertContains(row, "output");
        assertContains(row, "rpm");
        assertEquals("engine.tspec: output speed = engine.speed tracks demand", Bench.cursor());
    }

    @Test
    void closedFilesFollowTheirImportAndTheirFmu() throws Exception {
        Ui.page().closeAllEditors(false);
        IFile engine = project.getFile("engine.tspec");
        String original = engine.readString();

        Bench.write(project, "engine.tspec", original.replaceAll("\\bspeed(?= =| [<>-])", "rpm"));
        assertContains(awaitProblems(project.getFile("overspeed.tspec"), 2).getFirst(), "'speed'");
        Bench.write(project, "engine.tspec", original);
        awaitProblems(project, 0);

        byte[] fmu = project.getFile("Engine.fmu").readAllBytes();
        Bench.write(project, "Engine.fmu", "not an archive");
        assertContains(awaitProblems(engine, 1).getFirst(), "Engine.fmu");
        project.getFile("Engine.fmu").write(fmu, true, false, false, null);
        awaitProblems(project, 0);
    }

    @Test
    void coloursFollowACommentThatIsOpenedAndClosed() throws Exception {
        Callable<Integer> style =
                () -> Bench.text().getStyleRangeAtOffset(Bench.text().getText().indexOf("timestep")).fontStyle;
        assertEquals(SWT.BOLD, style.call());

        Bench.retype("test SpeedStep", "*/ test SpeedStep");
        Bench.retype("system Engine", "/* system Engine");
        assertEquals(SWT.NORMAL, style.call());
        Bench.retype("/* ", "");
        assertEquals(SWT.BOLD, style.call());
    }

    @Test
    void aSystemIsFoundAndRenamedAcrossFiles() throws Exception {
        Ui.page().closeAllEditors(false);
        ITextEditor editor = Bench.open(project.getFile("overspeed.tspec"));
        Bench.cursorAt("Engine {");
        Ui.command("org.tspec.ui.openDeclaration");
        assertEquals("engine.tspec: system Engine {", Bench.cursor());

        Ui.command("org.tspec.ui.findReferences");
        var found = (AbstractTextSearchResult) NewSearchUI.getQueries()[0].getSearchResult();
        Ui.await(
                "the uses",
                () -> Arrays.toString(found.getElements()),
                lines -> lines.contains("test FullThrottle on Engine") && lines.contains("test SpeedStep on Engine"));

        Ui.page().activate(editor);
        Ui.inDialog("Rename", () -> Ui.command("org.tspec.ui.rename"), dialog -> {
            Ui.all(dialog, Text.class).getFirst().setText("Motor");
            Ui.press(dialog, "OK");
        });
        assertContains(Bench.text().getText(), "test FullThrottle on Motor {");
        assertContains(project.getFile("engine.tspec").readString(), "system Motor {");
    }

    @Test
    void formatCommentOutlineAndFolds() throws Exception {
        String original = Bench.text().getText();
        Bench.retype("    timestep 10 ms", "timestep   10   ms");
        Ui.command("org.tspec.ui.format");
        assertEquals(original, Bench.text().getText());

        Bench.cursorAt("timestep");
        Ui.command("org.tspec.ui.toggleComment");
        assertEquals("engine.tspec: // timestep 10 ms", Bench.cursor());
        Ui.command("org.tspec.ui.toggleComment");
        assertEquals(original, Bench.text().getText());

        Ui.await(
                "the outline",
                () -> Ui.all(Ui.window().getShell(), Tree.class).stream()
                        .flatMap(tree -> Arrays.stream(tree.getItems()))
                        .map(TreeItem::getText)
                        .toList(),
                rows -> rows.containsAll(List.of("system Engine", "test SpeedStep", "search Subtle")));
        Ui.until("the bodies to fold away", () -> {
            Bench.editor().getAdapter(ITextOperationTarget.class).doOperation(ProjectionViewer.COLLAPSE_ALL);
            return !Bench.text().getText().contains("timestep")
                    && Bench.text().getText().contains("system Engine");
        });
    }

    @Test
    void aSpecFromWindowsLosesNoCharacter() throws Exception {
        for (String encoding : List.of("windows-1252", "UTF-16", "x-UTF-16LE-BOM", "UTF-8")) {
            IFile file = project.getFile(encoding + ".tspec");
            file.create("const größe = 1\r\n".getBytes(encoding), true, false, null);
            Bench.open(file);
            Bench.retype("1", "2");
            Bench.editor().doSave(new NullProgressMonitor());

            assertEquals("const größe = 2\r\n", new String(file.readAllBytes(), "UTF-8"), encoding);
        }
    }

    @Test
    void anFmuShowsItsVariablesAndGetsASpec() throws Exception {
        IFolder folder = project.getFolder("mine");
        folder.create(true, true, null);
        IFile fmu = folder.getFile("Motor & Co.fmu");
        project.getFile("Engine.fmu").copy(fmu.getFullPath(), true, null);

        IDE.openEditor(Ui.page(), fmu);
        Ui.await(
                "the variables",
                () -> Ui.all(Ui.window().getShell(), Table.class).stream()
                        .flatMap(table -> Arrays.stream(table.getItems()))
                        .map(row -> row.getText(0) + " " + row.getText(1) + " " + row.getText(5))
                        .toList(),
                rows -> rows.contains("speed output rpm"));
        Menu menu = Ui.contextMenu(fmu);
        Ui.inDialog(
                "New Spec from FMU",
                () -> Ui.choose(menu, "New Spec from FMU..."),
                dialog -> Ui.press(dialog, "Finish"));

        assertEquals("Motor & Co.tspec", Bench.editor().getTitle());
        assertContains(Bench.text().getText(), "\"Motor & Co.fmu\"");
    }
}
