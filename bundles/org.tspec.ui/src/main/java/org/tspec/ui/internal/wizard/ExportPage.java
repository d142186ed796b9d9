package org.tspec.ui.internal.wizard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.ide.Symbol;
import org.tspec.ui.internal.Forms;
import org.tspec.ui.internal.RunFields;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;

/** The campaign to export, where to, and the flags. */
final class ExportPage extends WizardPage {
    private static final int FIRST_FMI_VERSION = 2;

    private String firstSpec = "";
    private @Nullable Fields fields;

    /** A call of the engine in the folder of the spec, which writes to {@code out}. */
    record Request(Path folder, List<String> arguments, Path out, boolean opensPage) {}

    private record Fields(
            Text spec, Combo campaign, Text out, Combo version, RunFields run, Button withFmus, Button opensPage) {}

    ExportPage() {
        super("campaign");
        setTitle("FMU Test Campaign");
        setDescription("Runs the jobs of a campaign, and writes each test as an FMU that any FMI tool can run.");
    }

    void startFrom(Path spec) {
        firstSpec = WorkspacePaths.spell(spec);
    }

    @Override
    public void createControl(Composite parent) {
        Composite form = Forms.form(parent, 3);
        Text spec = Forms.field(form, "&Spec:", firstSpec);
        Forms.button(
                form,
                "&Browse...",
                () -> Forms.chooseResource(getShell(), "Spec", WorkspacePaths::isSpec)
                        .ifPresent(chosen -> spec.setText(chosen.getFullPath().toString())));
        Combo campaign = choice(form, "C&ampaign:");
        Text out = Forms.field(form, "&Into folder:", "");
        Forms.button(
                form,
                "B&rowse...",
                () -> Optional.ofNullable(new DirectoryDialog(getShell()).open())
                        .ifPresent(out::setText));
        Combo version = choice(form, "&Tester FMUs:", "FMI 2.0", "FMI 3.0");
        fields = new Fields(
                spec,
                campaign,
                out,
                version,
                RunFields.in(form, this::validate),
                ticked(form, "Include the s&ystem's own FMUs"),
                ticked(form, "&Open the page for the recipient afterwards"));

        spec.addModifyListener(_ -> listCampaigns());
        campaign.addListener(SWT.Selection, _ -> validate());
        out.addModifyListener(_ -> validate());
        setControl(form);
        listCampaigns();
    }

    private static Combo choice(Composite form, String label, String... items) {
        Forms.label(form, label);
        var combo = new Combo(form, SWT.READ_ONLY);
        combo.setItems(items);
        combo.select(0);
        GridDataFactory.fillDefaults().applyTo(combo);
        Forms.label(form, "");
        return combo;
    }

    private static Button ticked(Composite form, String label) {
        var box = new Button(form, SWT.CHECK);
        box.setText(label);
        box.setSelection(true);
        GridDataFactory.fillDefaults().span(3, 1).applyTo(box);
        return box;
    }

    private Fields fields() {
        return Objects.requireNonNull(fields);
    }

    private Path spec() throws CoreException {
        Path spec = WorkspacePaths.resolve(fields().spec().getText().strip());
        if (!spec.isAbsolute() || !WorkspacePaths.isSpec(spec) || !Files.isRegularFile(spec)) {
            throw TSpecPlugin.failure("Choose a file whose name ends in .tspec.");
        }
        return spec;
    }

    private List<String> campaigns() throws CoreException {
        try {
            return WorkbenchSpecs.services().outline(WorkbenchSpecs.text(spec())).stream()
                    .filter(symbol -> symbol.keyword().equals("campaign"))
                    .map(Symbol::name)
                    .toList();
        } catch (IOException failure) {
            throw TSpecPlugin.failure("The spec cannot be read: " + Hints.cause(failure));
        }
    }

    private void listCampaigns() {
        Combo campaign = fields().campaign();
        try {
            campaign.setItems(campaigns().toArray(String[]::new));
            campaign.select(0);
            validate();
        } catch (CoreException failure) {
            campaign.removeAll();
            refuse(failure);
        }
    }

    /** Each campaign has a folder of its own, so that exporting one keeps the others. */
    private String usualFolder() {
        return "tspec-export/" + WorkspacePaths.fileNameFor(fields().campaign().getText());
    }

    private void validate() {
        fields().out().setMessage(usualFolder());
        try {
            request();
            setErrorMessage(null);
            setPageComplete(true);
        } catch (CoreException failure) {
            refuse(failure);
        }
    }

    private void refuse(CoreException failure) {
        setErrorMessage(fields().spec().getText().isEmpty() ? null : failure.getMessage());
        setPageComplete(false);
    }

    /** Throws if a setting is wrong. */
    Request request() throws CoreException {
        Fields shown = fields();
        Path spec = spec();
        if (shown.campaign().getItemCount() == 0) {
            throw TSpecPlugin.failure(
                    spec.getFileName() + " has no campaign. Add one, as in: campaign Release { include MyTest }");
        }
        Path folder = Objects.requireNonNull(spec.getParent());
        String typed = shown.out().getText().strip();
        Path out = folder.resolve(WorkspacePaths.parse(typed.isEmpty() ? usualFolder() : typed))
                .normalize();
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw TSpecPlugin.failure("'" + out + "' is a file. Choose a folder.");
        }
        var arguments = new ArrayList<>(List.of(
                "export",
                spec.toString(),
                "--campaign=" + shown.campaign().getText(),
                "--out=" + out,
                "--fmi-version=" + (FIRST_FMI_VERSION + shown.version().getSelectionIndex())));
        if (!shown.withFmus().getSelection()) {
            arguments.add("--without-fmus");
        }
        arguments.addAll(shown.run().flags().arguments());
        return new Request(folder, arguments, out, shown.opensPage().getSelection());
    }
}
