package org.tspec.export;

import java.nio.file.Path;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.export.internal.ManifestJson;

/**
 * What a run needs to know about an exported campaign.
 *
 * @param spec the file that declares it
 * @param fmus with paths that are relative to the manifest's folder
 */
public record StoredCampaign(Path manifest, String name, Path spec, long seed, List<Manifest.Model> fmus) {
    public StoredCampaign {
        fmus = List.copyOf(fmus);
    }

    /**
     * Reads a manifest.
     *
     * @throws InputException if it is damaged, or of a later format
     */
    public static StoredCampaign read(Path manifest) throws InputException {
        return ManifestJson.read(manifest);
    }
}
