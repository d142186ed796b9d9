package org.tspec.fmi;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tspec.fmi.internal.source.SourceBuild;

/**
 * What a worker process needs to load one instance of an FMU.
 *
 * @param library the path of a library that no other instance of the same system loads
 * @param folder the absolute path that the FMU is unpacked at
 * @param version the major version of FMI
 * @param capabilities see {@link FmuInterface}
 * @param tolerance the relative tolerance of the FMU's default experiment; 0 if it names none
 * @param callLog the path of the file that FMI calls are appended to; empty for none
 */
public record UnpackedFmu(
        String library,
        String folder,
        String guid,
        String modelIdentifier,
        int version,
        InterfaceType interfaceType,
        SolverType solver,
        List<String> capabilities,
        ModelStructure structure,
        double tolerance,
        String callLog)
        implements Serializable {
    private static final double LOOSEST_SOLVER_TOLERANCE = 1e-6;

    /**
     * The FMU in the folder that {@link FmuArchive#unpack} filled, for its {@code use}-th instance, counted from 1. An
     * FMU without a binary for this machine is compiled in that folder first.
     */
    public static UnpackedFmu of(FmuArchive fmu, Path folder, int use) throws IOException {
        Path library = folder.toAbsolutePath().resolve(fmu.libraryPath());
        if (!Files.exists(library)) {
            SourceBuild.compile(fmu, folder.toAbsolutePath(), library);
        }
        // Generated code often keeps its state in globals, so each further instance loads a library of its own.
        Path copy = use == 1 ? library : library.resolveSibling(use + "-" + library.getFileName());
        if (!Files.exists(copy)) {
            Files.copy(library, copy);
        }
        ModelDescription description = fmu.description();
        return new UnpackedFmu(
                copy.toString(),
                folder.toAbsolutePath().toString(),
                description.guid(),
                fmu.fmuInterface().modelIdentifier(),
                description.majorVersion(),
                fmu.interfaceType(),
                fmu.solver,
                fmu.fmuInterface().capabilities(),
                description.structure(),
                description.tolerance().orElse(0),
                fmu.callLog);
    }

    /** The same files for a model that was configured otherwise. */
    public UnpackedFmu with(ModelStructure other) {
        return new UnpackedFmu(
                library,
                folder,
                guid,
                modelIdentifier,
                version,
                interfaceType,
                solver,
                capabilities,
                other,
                tolerance,
                callLog);
    }

    public boolean has(String capability) {
        return capabilities.stream().anyMatch(capability::equalsIgnoreCase);
    }

    /** Whether the importer handles its events. */
    public boolean hasEventMode() {
        return structure.needsEventMode(interfaceType);
    }

    /** What the FMU is told, and what model exchange is integrated to; 0 leaves the choice to the FMU. */
    public double relativeTolerance() {
        boolean loose = tolerance == 0 || tolerance > LOOSEST_SOLVER_TOLERANCE;
        return interfaceType == InterfaceType.MODEL_EXCHANGE && loose ? LOOSEST_SOLVER_TOLERANCE : tolerance;
    }

    /** Where the FMU is told to find its files: a URI of its folder in FMI 1, of its resources in FMI 2, a path in 3. */
    public String resources() {
        String uri = Path.of(folder).toUri().toASCIIString().replaceFirst("/$", "");
        return switch (version) {
            case 1 -> uri;
            case 2 -> uri + "/resources";
            default -> Path.of(folder, "resources") + File.separator;
        };
    }
}
