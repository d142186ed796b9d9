package org.tspec.ui.internal;

import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** The controls for {@link RunFlags}. */
public record RunFields(Text seed, Text workers, Text constants) {
    /** Adds a row for each to a form of three columns. */
    public static RunFields in(Composite form, Runnable changed) {
        Text seed = Forms.field(form, "S&eed:", "1");
        Forms.label(form, "");
        Text workers = Forms.field(form, "&Workers:", "");
        Forms.label(form, "Empty: one per core");

        Forms.label(form, "&Constants:");
        var constants = new Text(form, SWT.BORDER | SWT.MULTI | SWT.V_SCROLL);
        constants.addTraverseListener(event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
        GridDataFactory.fillDefaults().grab(true, false).hint(SWT.DEFAULT, 60).applyTo(constants);
        Forms.label(form, "One a line: load = 35");

        Stream.of(seed, workers, constants).forEach(text -> text.addModifyListener(_ -> changed.run()));
        return new RunFields(seed, workers, constants);
    }

    public RunFlags flags() {
        return new RunFlags(
                seed.getText().strip(),
                workers.getText().strip(),
                constants
                        .getText()
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .toList());
    }

    public void show(RunFlags flags) {
        seed.setText(flags.seed());
        workers.setText(flags.workers());
        constants.setText(String.join(Text.DELIMITER, flags.constants()));
    }
}
