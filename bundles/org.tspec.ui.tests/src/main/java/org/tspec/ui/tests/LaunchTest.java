package org.tspec.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.console.TextConsole;
import org.junit.jupiter.api.Test;

class LaunchTest extends WorkbenchTest {
    private static final String FAILURE = "org.tspec.ui.failure";
    private static final int PLOT_MARGINS = 86;
    private static final String MIXED = """
            import "engine.tspec"
            const limit = 2100
            test Calm on Engine { duration 1 s  expect "sane": always speed < 9000 }
            test Step on Engine {
                duration 5 s
                drive demand = 2000 + 500 * step(1 s)
                expect "low": always demand < limit
                expect "idle": whenever demand > 5000 then speed > 0
            }
            """;
    private static final List<String> MIXED_ROWS =
            List.of("Calm: passed", "  sane: passed", "Step: failed", "  low: failed", "  idle: untested");

    @Test
    void theMenuRunsASpecAndTheViewLeadsToTheFailure() throws Exception {
        IFile spec = WorkbenchActions.write(project, "mixed.tspec", MIXED);
        WorkbenchActions.open(spec);

        Ui.menu("Co-Simulation", "Run Spec");

        assertEquals(MIXED_ROWS, WorkbenchActions.awaitRun("mixed", "finished"));
        assertContains(
                Ui.all(WorkbenchActions.resultsView(), StyledText.class)
                        .getFirst()
                        .getText(),
                "violated at 1 s");
        assertTrue(project.getFile("tspec-out/mixed/report.html").exists());
        assertContains(
                WorkbenchActions.markers(spec, FAILURE).stream()
                        .sorted()
                        .toList()
                        .toString(),
                "[7: low failed (robustness -400 rpm)");
        Ui.await(
                "the violation to be shaded from 1 s of 5 s on",
                LaunchTest::shadedShare,
                share -> Math.abs(share - 0.8) < 0.03);

        Ui.page().closeAllEditors(false);
        var doubleClick = new Event();
        doubleClick.item = WorkbenchActions.results().getTree().getSelection()[0];
        WorkbenchActions.results().getTree().notifyListeners(SWT.DefaultSelection, doubleClick);
        assertEquals("mixed.tspec: expect \"low\": always demand < limit", WorkbenchActions.cursor());

        WorkbenchActions.cursorAt("import");
        Ui.page().showView("org.tspec.ui.results");
        Ui.choose(WorkbenchActions.results().getTree().getMenu(), "Go to Source");
        assertEquals("mixed.tspec: expect \"low\": always demand < limit", WorkbenchActions.cursor());

        WorkbenchActions.retype("2100", "2600");
        WorkbenchActions.editor().doSave(new NullProgressMonitor());
        Ui.menu("Co-Simulation", "Rerun Failed Jobs");
        assertEquals(
                List.of("Step: untested", "  low: passed", "  idle: untested"),
                WorkbenchActions.awaitRun("mixed-rerun", "finished"));
        assertEquals(1, WorkbenchActions.markers(spec, FAILURE).size());

        Ui.choose(Ui.contextMenu(project.getFile("tspec-out/mixed/results.json")), "Load Results");
        assertEquals(MIXED_ROWS, WorkbenchActions.awaitRun("mixed", "loaded"));
    }

    private static ImageData plotPixels() {
        Canvas plot = Ui.all(WorkbenchActions.resultsView(), Canvas.class).getLast();
        var image = new Image(plot.getDisplay(), plot.getSize().x, plot.getSize().y);
        var gc = new GC(image);
        var paint = new Event();
        paint.gc = gc;
        plot.notifyListeners(SWT.Paint, paint);
        ImageData pixels = image.getImageData();
        gc.dispose();
        image.dispose();
        return pixels;
    }

    /** The share of the plot's width that is tinted red over much of its height. */
    private static double shadedShare() {
        ImageData pixels = plotPixels();
        return IntStream.range(0, pixels.width)
                        .filter(x -> IntStream.range(0, pixels.height)
                                        .mapToObj(y -> pixels.palette.getRGB(pixels.getPixel(x, y)))
                                        .filter(colour -> colour.red > colour.green + 20)
                                        .count()
                                > pixels.height / 3)
                        .count()
                / (double) (pixels.width - PLOT_MARGINS);
    }

    @Test
    void runAsTakesTheJobUnderTheCursorOrAFolder() throws Exception {
        project.getFolder("suite").create(true, true, null);

        WorkbenchActions.open(
                WorkbenchActions.write(project, "suite/b.tspec", MIXED.replace("engine.tspec", "../engine.tspec")));

        WorkbenchActions.cursorAt("sane");
        Ui.choose(WorkbenchActions.text().getMenu(), "Run As", "TSpec");
        assertEquals(MIXED_ROWS.subList(0, 2), WorkbenchActions.awaitRun("Calm", "finished"));

        Menu menu = Ui.contextMenu(project.getFolder("suite"));
        // Behind the workspace's back, as version control does.
        Files.writeString(project.getFile("suite/a.tspec").getLocation().toPath(), """
                import "../engine.tspec"
                requirement Unchecked on Engine: always speed < 0
                test First on Engine { duration 1 s }
                """);
        Ui.choose(menu, "Run As", "TSpec");
        assertEquals(
                Stream.concat(Stream.of("First: completed"), MIXED_ROWS.stream())
                        .toList(),
                WorkbenchActions.awaitRun("suite", "finished"));

        Tree tree = WorkbenchActions.results().getTree();
        tree.setSelection(tree.getItem(0));
        tree.notifyListeners(SWT.Selection, new Event());
        String explanation = Ui.all(WorkbenchActions.resultsView(), StyledText.class)
                .getFirst()
                .getText();
        assertContains(explanation, "First: completed");
        assertContains(explanation, "nothing was judged");
        assertFalse(explanation.contains("Unchecked"), explanation);
    }

    @Test
    void theTabSetsJobsSeedConstantsAndFolder() throws Exception {
        WorkbenchActions.open(WorkbenchActions.write(project, "mixed.tspec", MIXED));
        ILaunchConfiguration configuration = newConfiguration("tuned").doSave();

        Ui.inDialog(
                "Edit Configuration",
                () -> DebugUITools.openLaunchConfigurationDialog(
                        Ui.window().getShell(), configuration, IDebugUIConstants.ID_RUN_LAUNCH_GROUP, null),
                dialog -> {
                    Table jobs = Ui.all(dialog, Table.class).getFirst();
                    List<Text> fields = Ui.all(jobs.getParent(), Text.class);
                    List<String> typed = List.of(
                            project.getFile("mixed.tspec").getFullPath().toString(),
                            "7",
                            "1",
                            "limit = 2600",
                            "my results");
                    IntStream.range(0, typed.size())
                            .forEach(index -> fields.get(index).setText(typed.get(index)));
                    jobs.getItem(1).setChecked(true);
                    Ui.press(dialog, "Run");
                });

        assertEquals(
                List.of("Step: untested", "  low: passed", "  idle: untested"),
                WorkbenchActions.awaitRun("tuned", "finished"));
        assertContains(project.getFile("my results/results.json").readString(), "\"seed\": 7");
    }

    private static ILaunchConfigurationWorkingCopy newConfiguration(String name) throws Exception {
        return DebugPlugin.getDefault()
                .getLaunchManager()
                .getLaunchConfigurationType("org.tspec.ui.launch")
                .newInstance(null, name);
    }

    /** These are the attributes that TSpec 0.1.0 stores. Never change them. */
    @Test
    void aConfigurationOfTheFirstReleaseRuns() throws Exception {
        IFile spec = WorkbenchActions.write(project, "mixed.tspec", MIXED);
        IFile stored = WorkbenchActions.write(project, "stored.launch", """
                <?xml version="1.0" encoding="UTF-8" standalone="no"?>
                <launchConfiguration type="org.tspec.ui.launch">
                    <listAttribute key="org.tspec.ui.constants"><listEntry value="limit = 2600"/></listAttribute>
                    <intAttribute key="org.tspec.ui.format" value="1"/>
                    <listAttribute key="org.tspec.ui.jobs"><listEntry value="Step"/></listAttribute>
                    <stringAttribute key="org.tspec.ui.out" value="kept"/>
                    <booleanAttribute key="org.tspec.ui.resume" value="false"/>
                    <stringAttribute key="org.tspec.ui.seed" value="7"/>
                    <stringAttribute key="org.tspec.ui.specs" value="%s"/>
                    <stringAttribute key="org.tspec.ui.workers" value="1"/>
                </launchConfiguration>
                """.formatted(spec.getFullPath()));

        DebugUITools.launch(DebugPlugin.getDefault().getLaunchManager().getLaunchConfiguration(stored), "run");

        assertEquals(
                List.of("Step: untested", "  low: passed", "  idle: untested"),
                WorkbenchActions.awaitRun("stored", "finished"));
        assertContains(project.getFile("kept/results.json").readString(), "\"seed\": 7");
    }

    @Test
    void aConfigurationFollowsItsSpecAndTheFolderAboveIt() throws Exception {
        project.getFolder("old").create(true, true, null);
        IFile spec = WorkbenchActions.write(project, "old/first.tspec", "");
        ILaunchConfigurationWorkingCopy configuration = newConfiguration("first");
        configuration.setAttribute("org.tspec.ui.specs", spec.getFullPath().toString());
        configuration.doSave();

        spec.move(project.getFile("old/second.tspec").getFullPath(), true, null);
        Ui.await("the new name", LaunchTest::configurations, List.of("second: old/second.tspec")::equals);
        project.getFolder("old").move(project.getFolder("new").getFullPath(), true, null);
        Ui.await("the new folder", LaunchTest::configurations, List.of("second: new/second.tspec")::equals);
    }

    /** Each as its name and its spec within the project. */
    private static List<String> configurations() throws Exception {
        var found = new ArrayList<String>();
        for (ILaunchConfiguration one :
                DebugPlugin.getDefault().getLaunchManager().getLaunchConfigurations()) {
            found.add(one.getName() + ": "
                    + one.getAttribute("org.tspec.ui.specs", "").replaceFirst("/[^/]*/", ""));
        }
        return found;
    }

    @Test
    void aMistakeIsNoPassAndLinksToItsLine() throws Exception {
        IFile spec = WorkbenchActions.write(project, "wrong.tspec", MIXED.replace("< limit", "< limti"));

        Ui.choose(Ui.contextMenu(spec), "Run As", "TSpec");

        assertContains(WorkbenchActions.awaitRun("wrong", "nothing was run").getFirst(), "limti");
        Ui.page().closeAllEditors(false);
        var console = (TextConsole) DebugUITools.getConsole(
                List.of(DebugPlugin.getDefault().getLaunchManager().getProcesses())
                        .getLast());
        Ui.await("a link", console::getHyperlinks, links -> links.length > 0)[0].linkActivated();
        assertEquals("wrong.tspec: expect \"low\": always demand < limti", WorkbenchActions.cursor());
    }

    @Test
    void aFindingIsSavedAsATestAndAMergedTestIsListed() throws Exception {
        WorkbenchActions.open(WorkbenchActions.write(project, "more.tspec", """
            import "engine.tspec"
            search Small on Engine {
                duration 10 s
                with warmup = 1 s, amplitude = 1500, errorThreshold = 5000
                with population = 8, offspring = 8, generations = 2
            }
            game Walk {
                var x in 0..3 = 0
                tester watcher { move wait }
                subject walker { move step do x = x + 1 }
                ends when x == 3
                piece walker at x, 0
            }
            scenario Half in Walk { reach x == 2 }
            scenario Whole in Walk { reach x == 3 }
            merge Both of Half, Whole {}
            """));
        Ui.menu("Co-Simulation", "Run Spec");
        List<String> rows = WorkbenchActions.awaitRun("more", "finished");
        assertTrue(
                rows.containsAll(List.of("Small: completed", "  findings: ", "Both: passed", "  runs: passed")),
                rows::toString);

        Ui.page().showView("org.tspec.ui.results");
        WorkbenchActions.results()
                .getTree()
                .setSelection(WorkbenchActions.results().getTree().getItem(1));
        WorkbenchActions.results().getTree().notifyListeners(SWT.Selection, new Event());
        Ui.until("the piece on its board", () -> {
            ImageData pixels = plotPixels();
            // The middle of the first column of cells, above the curves.
            return IntStream.range(0, 64)
                            .mapToObj(y -> pixels.palette.getRGB(pixels.getPixel(89, y)))
                            .filter(new RGB(42, 114, 195)::equals)
                            .count()
                    > 10;
        });

        TreeItem findings = Arrays.stream(
                        WorkbenchActions.results().getTree().getItem(0).getItems())
                .filter(row -> row.getText().equals("findings"))
                .findFirst()
                .orElseThrow();
        WorkbenchActions.results().getTree().setSelection(findings.getItem(0));
        WorkbenchActions.results().getTree().notifyListeners(SWT.Selection, new Event());
        Ui.choose(WorkbenchActions.results().getTree().getMenu(), "Save Finding as Test");

        Ui.await(
                "the saved test",
                () -> WorkbenchActions.text().getText(),
                text -> text.contains("import \"more.tspec\"") && text.contains("\ntest "));
    }

    @Test
    void anAuditListsItsSymptomsWithTheirSentences() throws Exception {
        WorkbenchActions.open(WorkbenchActions.write(project, "health.tspec", """
                import "engine.tspec"
                audit Health on Engine { with budget = 250 }
                """));
        Ui.menu("Co-Simulation", "Run Spec");
        List<String> rows = WorkbenchActions.awaitRun("health", "finished");
        assertTrue(rows.containsAll(List.of("Health: failed", "  findings: ")), rows::toString);

        Tree tree = WorkbenchActions.results().getTree();
        TreeItem findings = Arrays.stream(tree.getItem(0).getItems())
                .filter(row -> row.getText().equals("findings"))
                .findFirst()
                .orElseThrow();
        assertEquals("windup of speed", findings.getItem(0).getText());
        tree.setSelection(findings.getItem(0));
        tree.notifyListeners(SWT.Selection, new Event());
        assertContains(
                Ui.all(WorkbenchActions.resultsView(), StyledText.class)
                        .getFirst()
                        .getText(),
                "rpm, where small steps predict");
        Ui.await("the step to be shaded", LaunchTest::shadedShare, share -> share > 0.2);
    }

    @Test
    void stopEndsTheEngineAndEveryWorker() throws Exception {
        WorkbenchActions.open(WorkbenchActions.write(project, "long.tspec", """
                import "engine.tspec"
                test Quick on Engine { duration 1 s }
                search Long on Engine { duration 50 s  with generations = 5000 }
                test Late on Engine { duration 1 s }
                """));
        Ui.menu("Co-Simulation", "Run Spec");
        Ui.await("progress", WorkbenchActions::status, status -> status.contains("Long: generation"));
        assertContains(WorkbenchActions.status(), "1 completed, 1 running, 1 waiting");
        List<ProcessHandle> processes = ProcessHandle.current().descendants().toList();
        assertTrue(processes.stream()
                .anyMatch(process -> process.info().commandLine().orElse("").contains("WorkerMain")));
        // Where there are no signals, it is true.
        assertTrue(processes.stream()
                .anyMatch(process -> process.info().commandLine().orElse("").contains("-Dtspec.lifeline=false")));

        Ui.menu("Co-Simulation", "Stop");

        assertEquals(
                List.of("Quick: completed", "Long: stopped", "Late: stopped"),
                WorkbenchActions.awaitRun("long", "stopped").stream()
                        .filter(row -> !row.startsWith(" "))
                        .toList());
        assertTrue(project.getFile("tspec-out/long/report.html").exists());
        Ui.until(
                "every process to end",
                () -> processes.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
    }
}
