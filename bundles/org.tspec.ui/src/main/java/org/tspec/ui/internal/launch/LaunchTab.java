package org.tspec.ui.internal.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.CheckboxTableViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.Symbol;
import org.tspec.ui.internal.Forms;
import org.tspec.ui.internal.RunFields;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;

/** The tab of a TSpec launch configuration. */
public final class LaunchTab extends AbstractLaunchConfigurationTab {
    private @Nullable Fields fields;

    /** The controls. With no job ticked, all run. */
    private record Fields(Text specs, CheckboxTableViewer jobs, RunFields run, Text out, Button resume) {
        LaunchSettings settings() {
            return new LaunchSettings(
                    specs.getText().strip(),
                    Arrays.stream(jobs.getCheckedElements())
                            .map(String.class::cast)
                            .toList(),
                    run.flags(),
                    out.getText().strip(),
                    resume.getSelection());
        }

        /** Lists the jobs of the specs. A ticked job that they no longer have stays, so that it can be unticked. */
        void listJobs(List<String> ticked) {
            var names = new LinkedHashSet<String>();
            try {
                for (Path file : settings().files()) {
                    WorkbenchSpecs.services().outline(WorkbenchSpecs.text(file)).stream()
                            .filter(Symbol::job)
                            .map(Symbol::name)
                            .forEach(names::add);
                }
            } catch (CoreException | IOException _) {
                // The dialog's header says what is wrong with the path.
            }
            names.addAll(ticked);
            jobs.setInput(names);
            jobs.setCheckedElements(ticked.toArray());
        }
    }

    @Override
    public void createControl(Composite parent) {
        Composite form = Forms.form(parent, 3);
        Text specs = Forms.field(form, "&Spec or folder:", "");
        Forms.button(
                form,
                "&Browse...",
                () -> Forms.chooseResource(getShell(), "Spec or Folder", WorkspacePaths::isSpec)
                        .ifPresent(chosen -> specs.setText(chosen.getFullPath().toString())));

        Forms.label(form, "&Jobs:");
        CheckboxTableViewer jobs = CheckboxTableViewer.newCheckList(form, SWT.BORDER);
        jobs.setContentProvider(ArrayContentProvider.getInstance());
        GridDataFactory.fillDefaults().grab(true, true).hint(SWT.DEFAULT, 90).applyTo(jobs.getControl());
        Forms.label(form, "None ticked: all");

        RunFields run = RunFields.in(form, this::scheduleUpdateJob);
        Text out = Forms.field(form, "&Output folder:", "");
        Forms.label(form, "Empty: in tspec-out");

        Button resume = createCheckButton(form, "Res&ume a run that was stopped");
        GridDataFactory.fillDefaults().span(3, 1).applyTo(resume);
        resume.addListener(SWT.Selection, _ -> updateLaunchConfigurationDialog());

        var made = new Fields(specs, jobs, run, out, resume);
        specs.addModifyListener(_ -> made.listJobs(List.of()));
        Stream.of(specs, out).forEach(text -> text.addModifyListener(_ -> scheduleUpdateJob()));
        jobs.addCheckStateListener(_ -> updateLaunchConfigurationDialog());
        fields = made;
        setControl(form);
    }

    @Override
    public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
        Optional.ofNullable(DebugUITools.getSelectedResource())
                .flatMap(WorkspacePaths::pathOf)
                .filter(path -> WorkspacePaths.isSpec(path) || Files.isDirectory(path))
                .ifPresent(path -> LaunchSettings.of(path, List.of()).write(configuration));
    }

    @Override
    public void initializeFrom(ILaunchConfiguration configuration) {
        Fields shown = Objects.requireNonNull(fields);
        try {
            LaunchSettings settings = LaunchSettings.read(configuration);
            shown.specs().setText(settings.specs());
            shown.listJobs(settings.jobs());
            shown.run().show(settings.flags());
            shown.out().setText(settings.out());
            shown.resume().setSelection(settings.resume());
        } catch (CoreException failure) {
            setErrorMessage(failure.getMessage());
        }
    }

    @Override
    public void performApply(ILaunchConfigurationWorkingCopy configuration) {
        try {
            LaunchSettings.read(configuration); // One from a later release is left as it is.
            Objects.requireNonNull(fields).settings().write(configuration);
        } catch (CoreException failure) {
            setErrorMessage(failure.getMessage());
        }
    }

    @Override
    public boolean isValid(ILaunchConfiguration configuration) {
        try {
            LaunchSettings.read(configuration).arguments(configuration.getName());
            setErrorMessage(null);
            return true;
        } catch (CoreException failure) {
            setErrorMessage(failure.getMessage());
            return false;
        }
    }

    @Override
    public String getName() {
        return "TSpec";
    }

    @Override
    public Image getImage() {
        return TSpecPlugin.image("tspec");
    }

    /** The tabs of the configuration. */
    public static final class Group extends AbstractLaunchConfigurationTabGroup {
        @Override
        public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
            setTabs(new LaunchTab(), new CommonTab());
        }
    }
}
