package org.tspec.ui.tests;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResource;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.IHandlerService;

/** The hands and eyes of the tests. All of it runs on the thread of the user interface. */
final class Ui {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private Ui() {}

    /** Something that a test does or asks. */
    interface Step {
        void run() throws Exception;
    }

    static IWorkbenchWindow window() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0];
    }

    static IWorkbenchPage page() {
        return window().getActivePage();
    }

    /** Lets the workbench work until the condition holds. */
    static void until(String what, Callable<Boolean> condition) throws Exception {
        await(what, condition, Boolean::booleanValue);
    }

    /** Lets the workbench work until what is seen is as wanted, and returns that. */
    static <T> T await(String what, Callable<T> look, Predicate<T> wanted) throws Exception {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            for (int event = 0; event < 1000 && Display.getCurrent().readAndDispatch(); event++) {
                Thread.onSpinWait();
            }
            T seen = look.call();
            if (wanted.test(seen)) {
                return seen;
            }
            if (System.nanoTime() > end) {
                throw new AssertionError("waited in vain for " + what + ", and saw " + seen);
            }
            Thread.sleep(20);
        }
    }

    /** The controls of a type inside a control, in their order. */
    static <T> List<T> all(Control root, Class<T> type) {
        Stream<T> below = root instanceof Composite parent
                ? Arrays.stream(parent.getChildren()).flatMap(child -> all(child, type).stream())
                : Stream.empty();
        return Stream.concat(Stream.of(root).filter(type::isInstance).map(type::cast), below)
                .toList();
    }

    /** Chooses from the menu bar. */
    static void menu(String... labels) throws Exception {
        choose(window().getShell().getMenuBar(), labels);
    }

    /** Chooses from a menu and its submenus. A label may lack its number, mnemonic and shortcut. */
    static void choose(Menu menu, String... labels) throws Exception {
        MenuItem item = await(
                        "the item " + labels[0],
                        () -> {
                            menu.notifyListeners(SWT.Show, new Event());
                            return Arrays.stream(menu.getItems())
                                    .filter(candidate -> candidate.isEnabled()
                                            && candidate
                                                    .getText()
                                                    .replaceAll("&|\t.*", "")
                                                    .replaceFirst("^\\d ", "")
                                                    .equals(labels[0]))
                                    .findFirst();
                        },
                        Optional::isPresent)
                .orElseThrow();
        if (labels.length > 1) {
            choose(item.getMenu(), Arrays.copyOfRange(labels, 1, labels.length));
        } else {
            item.notifyListeners(SWT.Selection, new Event());
        }
        if (!menu.isDisposed()) {
            menu.notifyListeners(SWT.Hide, new Event());
        }
    }

    /** Presses a button as soon as it is enabled. */
    static void press(Control root, String label) throws Exception {
        await(
                        "the button " + label,
                        () -> all(root, Button.class).stream()
                                .filter(button -> button.isEnabled()
                                        && button.getText().replace("&", "").equals(label))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .notifyListeners(SWT.Selection, new Event());
    }

    /** What a test does in a dialog. */
    interface DialogStep {
        void run(Shell dialog) throws Exception;
    }

    /** Opens a modal dialog, and works in it. The work must close it. */
    static void inDialog(String title, Step open, DialogStep work) throws Exception {
        var done = new CompletableFuture<Boolean>();
        whenOpen(title, work, done);
        open.run();
        try {
            until("the dialog " + title, done::isDone);
        } finally {
            done.cancel(false);
        }
        done.get();
    }

    private static void whenOpen(String title, DialogStep work, CompletableFuture<Boolean> done) {
        Display.getCurrent().timerExec(100, () -> {
            Optional<Shell> dialog = Arrays.stream(Display.getCurrent().getShells())
                    .filter(shell -> shell.isVisible() && shell.getText().equals(title))
                    .findFirst();
            if (dialog.isEmpty() && !done.isDone()) {
                whenOpen(title, work, done);
            }
            dialog.ifPresent(shell -> {
                try {
                    work.run(shell);
                    done.complete(true);
                } catch (Exception | AssertionError failure) {
                    done.completeExceptionally(failure);
                    shell.close();
                }
            });
        });
    }

    /** The rows of the list that a completion or a quick fix has opened. */
    static Table popup() throws Exception {
        return await(
                        "a list of proposals",
                        () -> Arrays.stream(Display.getCurrent().getShells())
                                .filter(shell -> shell.getParent() != null && shell.isVisible())
                                .flatMap(shell -> all(shell, Table.class).stream())
                                .filter(table -> table.getItemCount() > 0)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** Takes the proposal whose text starts so, and returns its whole text. */
    static String accept(String start) throws Exception {
        Table table = popup();
        List<String> rows =
                Arrays.stream(table.getItems()).map(TableItem::getText).toList();
        String row = rows.stream()
                .filter(text -> text.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new AssertionError(start + " is not among " + rows));
        table.select(rows.indexOf(row));
        table.notifyListeners(SWT.DefaultSelection, new Event());
        return row;
    }

    static void command(String id) throws Exception {
        window().getService(IHandlerService.class).executeCommand(id, null);
    }

    /** Selects a resource in the Project Explorer, and returns its context menu. */
    static Menu contextMenu(IResource resource) throws Exception {
        IViewPart explorer = page().showView(IPageLayout.ID_PROJECT_EXPLORER);
        var viewer = (TreeViewer) explorer.getSite().getSelectionProvider();
        until("the explorer to show " + resource, () -> {
            viewer.setSelection(new StructuredSelection(resource), true);
            return resource.equals(viewer.getStructuredSelection().getFirstElement());
        });
        return viewer.getTree().getMenu();
    }
}
