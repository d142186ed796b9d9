package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.export.ExportedCampaign;
import picocli.CommandLine.Option;

/** What {@code run} and {@code check} take beyond specs: exported campaigns, and other versions of FMUs. */
final class RunnableArguments {
    @Option(
            names = "--fmu",
            paramLabel = "[OLD=]NEW",
            description = "Use another version of an FMU; OLD is its file's or its instance's name. May be repeated.")
    List<String> fmus = new ArrayList<>();

    private final List<ExportedCampaign> campaigns = new ArrayList<>();
    private final List<Diagnostic> warnings = new ArrayList<>();

    /** The spec for each path, which may be an exported campaign. Warns of each model that has changed in one. */
    List<Path> specs(List<Path> paths, Consumer<Diagnostic> receiver) throws IOException, InputException {
        var specs = new ArrayList<Path>();
        for (Path path : paths) {
            Optional<ExportedCampaign> campaign = ExportedCampaign.at(path);
            specs.add(campaign.map(ExportedCampaign::spec).orElse(path));
            campaign.ifPresent(campaigns::add);
        }
        for (ExportedCampaign campaign : campaigns) {
            for (Path model : campaign.changedModels()) {
                warnings.add(new Diagnostic(
                        Diagnostic.Severity.WARNING,
                        "changed-fmu",
                        null,
                        model.getFileName() + " is not the version that was exported",
                        "see what it changes with 'tspec compare' and the campaign's folder 'results'"));
            }
        }
        warnings.forEach(receiver);
        return specs;
    }

    /** Those that {@link #specs} gave. */
    List<Diagnostic> warnings() {
        return warnings;
    }

    /** The seed of the exported campaigns among the specs, if there are any. */
    Optional<Long> seed() throws InputException {
        List<Long> seeds =
                campaigns.stream().map(ExportedCampaign::seed).distinct().toList();
        if (seeds.size() > 1) {
            throw new InputException(
                    "usage", "the campaigns have different seeds: " + seeds, "run them one by one, or give --seed");
        }
        return seeds.stream().findFirst();
    }

    /** What may explain why the specs did not load: their export left models out. */
    Optional<Diagnostic> missingModels() {
        List<String> missing = campaigns.stream()
                .flatMap(campaign -> campaign.missingModels().stream())
                .map(Path::toString)
                .toList();
        return missing.isEmpty() || !fmus.isEmpty()
                ? Optional.empty()
                : Optional.of(new InputException(
                                "missing-fmu",
                                "the campaign was exported without " + Hints.list(missing),
                                "put your model there, or name it with --fmu")
                        .diagnostic());
    }
}
