package org.tspec.ui.internal;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.jface.viewers.ViewerFilter;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.ElementTreeSelectionDialog;
import org.eclipse.ui.model.WorkbenchContentProvider;
import org.eclipse.ui.model.WorkbenchLabelProvider;

/** The few controls that the plug-in's dialogs are made of. */
public final class Forms {
    private Forms() {}

    public static Composite form(Composite parent, int columns) {
        var form = new Composite(parent, SWT.NONE);
        GridLayoutFactory.swtDefaults().numColumns(columns).applyTo(form);
        return form;
    }

    public static void label(Composite form, String text) {
        new Label(form, SWT.NONE).setText(text);
    }

    /** A label and a line of text, in two columns. */
    public static Text field(Composite form, String label, String text) {
        label(form, label);
        var field = new Text(form, SWT.BORDER | SWT.SINGLE);
        field.setText(text);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .hint(180, SWT.DEFAULT)
                .applyTo(field);
        return field;
    }

    public static Button button(Composite form, String label, Runnable action) {
        var button = new Button(form, SWT.PUSH);
        button.setText(label);
        button.addListener(SWT.Selection, _ -> action.run());
        return button;
    }

    /** Lets the user choose a file that matches a pattern such as {@code *.fmu}. */
    public static Optional<Path> chooseFile(Shell shell, String title, String pattern) {
        var dialog = new FileDialog(shell, SWT.OPEN);
        dialog.setText(title);
        dialog.setFilterExtensions(new String[] {pattern});
        dialog.setFilterPath(
                ResourcesPlugin.getWorkspace().getRoot().getLocation().toOSString());
        return Optional.ofNullable(dialog.open()).map(Path::of);
    }

    /** Lets the user choose a project, a folder, or a file that {@code fits}. */
    public static Optional<IResource> chooseResource(Shell shell, String title, Predicate<Path> fits) {
        var dialog =
                new ElementTreeSelectionDialog(shell, new WorkbenchLabelProvider(), new WorkbenchContentProvider());
        dialog.setTitle(title);
        dialog.setAllowMultiple(false);
        dialog.setInput(ResourcesPlugin.getWorkspace().getRoot());
        dialog.addFilter(new ViewerFilter() {
            @Override
            public boolean select(Viewer viewer, Object parent, Object element) {
                return element instanceof IResource resource
                        && resource.isAccessible()
                        && !resource.getName().startsWith(".")
                        && (resource instanceof IContainer
                                || WorkspacePaths.pathOf(resource).filter(fits).isPresent());
            }
        });
        return dialog.open() == Window.OK ? Optional.ofNullable((IResource) dialog.getFirstResult()) : Optional.empty();
    }
}
