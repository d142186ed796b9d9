package org.tspec.core.result;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was tested, by what, and when. It holds no absolute path.
 *
 * @param tool the version of TSpec
 * @param start null in an export, whose files are the same whenever it is made
 * @param unexpected the names of the requirements that no job expects; each has a warning too
 * @param documents the documents of requirements that the specs import
 * @param systems those of FMUs that the jobs are on
 */
public record Provenance(
        String tool,
        @Nullable Instant start,
        List<Fmu> fmus,
        List<Warning> warnings,
        List<String> unexpected,
        List<DocumentCoverage> documents,
        List<SystemWiring> systems) {
    public Provenance {
        fmus = List.copyOf(fmus);
        warnings = List.copyOf(warnings);
        unexpected = List.copyOf(unexpected);
        documents = List.copyOf(documents);
        systems = List.copyOf(systems);
    }

    /** Of specs that import no document, and simulate nothing. */
    public Provenance(
            String tool, @Nullable Instant start, List<Fmu> fmus, List<Warning> warnings, List<String> unexpected) {
        this(tool, start, fmus, warnings, unexpected, List.of(), List.of());
    }

    /**
     * An FMU that a job simulates. What it does not declare is null.
     *
     * @param file its path as the spec has it, or its name if that is absolute; in an SSP, {@code ARCHIVE/NAME}
     */
    public record Fmu(
            String file,
            String sha256,
            String modelName,
            @Nullable String version,
            @Nullable String generationTool,
            @Nullable String generationDateAndTime) {}

    /**
     * A warning on a spec, or from a job.
     *
     * @param file the name of the spec
     * @param line from 1
     */
    public record Warning(String file, int line, String message) {}
}
