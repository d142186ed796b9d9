package org.tspec.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;
import org.tspec.export.internal.ManifestJson;
import org.tspec.io.text.Digests;

/** A campaign that was exported, as something to run. */
public final class ExportedCampaign {
    private final Path manifest;
    private final ManifestJson.Summary stored;

    private ExportedCampaign(Path manifest, ManifestJson.Summary stored) {
        this.manifest = manifest;
        this.stored = stored;
    }

    /** Throws an {@link InputException} if the manifest is damaged, or of a later format. */
    public static ExportedCampaign read(Path manifest) throws InputException {
        return new ExportedCampaign(manifest, ManifestJson.read(manifest));
    }

    /**
     * The campaign that a path means: its folder, its manifest or its spec. Empty for any other path.
     *
     * @throws InputException if the folder's manifest, or the one that is named, cannot be used
     */
    public static Optional<ExportedCampaign> at(Path path) throws InputException {
        Path manifest = Files.isDirectory(path) ? path.resolve(Manifest.FILE) : path.resolveSibling(Manifest.FILE);
        if (!Files.isRegularFile(manifest)) {
            return Optional.empty();
        }
        if (Files.isDirectory(path) || path.equals(manifest)) {
            return Optional.of(read(manifest));
        }
        try {
            return Optional.of(read(manifest))
                    .filter(campaign -> campaign.spec().equals(path.normalize()));
        } catch (InputException _) {
            // Other tools have manifests too.
            return Optional.empty();
        }
    }

    /** The spec that declares it. */
    public Path spec() {
        return manifest.resolveSibling(stored.spec()).normalize();
    }

    /** The seed of its reference results. */
    public long seed() {
        return stored.seed();
    }

    /**
     * The models that are in its folder, but are not the ones that were exported.
     *
     * @throws InputException if an FMU that came out of an SSP has changed, but no SSP, so that a run would miss it
     */
    public List<Path> changedModels() throws IOException, InputException {
        var changed = new ArrayList<Path>();
        var unused = new ArrayList<Path>();
        for (Manifest.Model model : stored.fmus()) {
            Path file = fileOf(model);
            if (Files.isRegularFile(file) && !Digests.sha256(file).equals(model.sha256())) {
                (model.fromSsp() ? unused : changed).add(file);
            }
        }
        if (!unused.isEmpty()
                && changed.stream().noneMatch(file -> file.toString().matches("(?i).*\\.ssp"))) {
            throw new InputException(
                    "changed-fmu",
                    unused.getFirst() + " has changed, but TSpec takes that model from the SSP beside it",
                    "put the new FMU into that SSP too");
        }
        return changed;
    }

    /** The models that the export left out, and that nobody has put in its folder since. */
    public List<Path> missingModels() {
        return stored.fmus().stream()
                .filter(model -> !model.included() && !model.fromSsp())
                .map(this::fileOf)
                .filter(file -> !Files.exists(file))
                .toList();
    }

    private Path fileOf(Manifest.Model model) {
        return manifest.resolveSibling(model.file()).normalize();
    }
}
