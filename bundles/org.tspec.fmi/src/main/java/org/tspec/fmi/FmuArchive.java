package org.tspec.fmi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.internal.Platform;
import org.tspec.io.archive.ZipArchive;

/** An FMU file that can run on this machine, with the interface through which it will. */
public final class FmuArchive {
    private final FmuContents contents;
    private final InterfaceType interfaceType;
    final SolverType solver;

    /** An absolute path; empty for none. */
    final String callLog;

    private FmuArchive(FmuContents contents, InterfaceType interfaceType, SolverType solver, String callLog) {
        this.contents = contents;
        this.interfaceType = interfaceType;
        this.solver = solver;
        this.callLog = callLog;
    }

    /** Reads the description without unpacking anything. Co-simulation is preferred to model exchange. */
    public static FmuArchive open(Path file) throws InputException {
        return open(file, null);
    }

    /** Likewise for one interface, unless that is null. */
    public static FmuArchive open(Path file, @Nullable InterfaceType wanted) throws InputException {
        FmuContents contents = FmuContents.read(file);
        String name = "'" + file + "'";
        ModelDescription description = contents.description();
        InterfaceType type =
                wanted == null ? Collections.min(description.interfaces().keySet()) : wanted;
        if (!description.interfaces().containsKey(type)) {
            List<String> offered = description.interfaces().keySet().stream()
                    .map(InterfaceType::phrase)
                    .toList();
            throw new InputException(
                    "unsupported-fmu",
                    name + " does not offer " + type.phrase() + ", only " + Hints.list(offered),
                    "choose an interface that it offers, or export it for " + type.phrase());
        }
        if (type == InterfaceType.SCHEDULED_EXECUTION) {
            throw new InputException(
                    "unsupported-fmu",
                    name + " is for FMI " + description.fmiVersion() + " " + type.phrase() + ", which is not supported",
                    "export it for co-simulation or for model exchange");
        }
        var archive = new FmuArchive(contents, type, SolverType.ADAPTIVE, "");
        if (archive.needsCompiling() && !contents.hasSources()) {
            List<String> others = archive.libraries();
            if (!others.isEmpty()) {
                throw new InputException(
                        "no-binary",
                        name + " lacks " + archive.libraryPath() + ", which its modelIdentifier names; it has "
                                + Hints.list(others),
                        "give the model's library that name, or export the FMU again");
            }
            List<String> platforms = contents.platforms();
            throw new InputException(
                    "no-binary",
                    name + " lacks " + archive.libraryPath() + "; it has binaries for "
                            + (platforms.isEmpty() ? "no platform" : Hints.list(platforms)),
                    "export it for " + Platform.current().folder(description.majorVersion())
                            + ", or with its C sources");
        }
        return archive;
    }

    /** The same FMU, whose instances append each FMI call to a file, one to a line. */
    public FmuArchive withCallLog(Path file) {
        return new FmuArchive(
                contents, interfaceType, solver, file.toAbsolutePath().toString());
    }

    /** The same FMU, integrated in another way. That matters only in model exchange. */
    public FmuArchive withSolver(SolverType type) {
        return new FmuArchive(contents, interfaceType, type, callLog);
    }

    /** The same FMU with other values of structural parameters, by their names. Its arrays have the sizes that follow. */
    public FmuArchive configured(Map<String, Double> values) throws InputException {
        for (Map.Entry<String, Double> value : values.entrySet()) {
            Variable parameter =
                    Objects.requireNonNull(description().variables().get(value.getKey()));
            if (!(value.getValue() >= parameter.min() && value.getValue() <= parameter.max())) {
                throw new InputException(
                        "out-of-range",
                        "the structural parameter '" + parameter.name() + "' cannot be "
                                + Numbers.exact(value.getValue()),
                        "give a value from " + Numbers.exact(parameter.min()) + " to "
                                + Numbers.exact(parameter.max()));
            }
        }
        return values.isEmpty()
                ? this
                : new FmuArchive(FmuContents.read(file(), values), interfaceType, solver, callLog);
    }

    /** Whether the importer handles its events, as in model exchange and for an FMU with clocks. */
    public boolean hasEventMode() {
        return description().structure().needsEventMode(interfaceType);
    }

    /** Whether its inputs can move within a step: in model exchange, or by their slopes. */
    public boolean takesWaveforms() {
        return interfaceType == InterfaceType.MODEL_EXCHANGE || fmuInterface().has("canInterpolateInputs");
    }

    /** The start time of its default experiment, if it has one. */
    public OptionalLong startNanos() {
        return description().startTime().stream()
                .filter(time -> Math.abs(time) <= Times.MOST_START_SECONDS)
                .mapToLong(Times::clockNanos)
                .findAny();
    }

    /** Why a step may be rejected although the FMU declares no fixed one, as a phrase that follows the FMU's name. */
    public Optional<String> doubtAboutStep(StepSize step) {
        StepSize own = description().step().orElse(step);
        boolean rigid = interfaceType() == InterfaceType.CO_SIMULATION
                && fmuInterface().fixedStep().isEmpty()
                && !fmuInterface().has("canHandleVariableCommunicationStepSize");
        return rigid && !own.divides(step)
                ? Optional.of("cannot vary its step, and " + step.format() + " is no multiple of its default of "
                        + own.format())
                : Optional.empty();
    }

    public Path file() {
        return contents.file();
    }

    public FmuContents contents() {
        return contents;
    }

    public ModelDescription description() {
        return contents.description();
    }

    public InterfaceType interfaceType() {
        return interfaceType;
    }

    /** What the description says of the interface in use. */
    public FmuInterface fmuInterface() {
        return Objects.requireNonNull(description().interfaces().get(interfaceType));
    }

    /** Where in the archive the library for this machine is, or will be once it is compiled. */
    public String libraryPath() {
        List<String> places = Platform.current()
                .libraryPaths(description().majorVersion(), fmuInterface().modelIdentifier());
        // An FMU that was renamed may have kept the name of its library. If that is the only one, it is meant.
        return places.stream()
                .filter(contents.paths()::contains)
                .findFirst()
                .or(() -> Optional.of(libraries())
                        .filter(found -> found.size() == 1 && !contents.hasSources())
                        .map(List::getFirst))
                .orElse(places.getFirst());
    }

    /** The libraries that it has for this machine. */
    private List<String> libraries() {
        List<String> patterns = Platform.current().libraryPaths(description().majorVersion(), "[^/]+");
        return contents.paths().stream()
                .filter(path ->
                        path.startsWith("binaries/") && patterns.stream().anyMatch(path::matches))
                .sorted()
                .toList();
    }

    /** Whether it has no binary for this machine, so that {@link UnpackedFmu#of} compiles its sources. */
    public boolean needsCompiling() {
        return !contents.paths().contains(libraryPath());
    }

    /** Unpacks everything into an empty folder. */
    public void unpack(Path folder) throws IOException {
        try (var zip = ZipArchive.unpackable(file())) {
            zip.unpack(folder);
        }
    }
}
