package org.tspec.semantics;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Table;
import org.tspec.model.FmuInstance;
import org.tspec.model.Import;
import org.tspec.model.Job;
import org.tspec.model.LogSource;
import org.tspec.model.Matches;
import org.tspec.model.Spec;
import org.tspec.model.Ssp;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.PathPatterns;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SspLookup;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** The files that valid specs and their imports make a command read, whichever of their jobs it runs. */
public final class InputFiles {
    /** Each spec, and each part of it. */
    private final List<EObject> parts = new ArrayList<>();

    public InputFiles(SpecLoader.Loaded loaded) {
        for (Resource resource : List.copyOf(
                loaded.specs().getFirst().eResource().getResourceSet().getResources())) {
            if (resource.getURI().isFile()) {
                resource.getAllContents().forEachRemaining(parts::add);
            }
        }
    }

    /** The files that one part stands for or names; they need not exist. */
    private static List<Path> of(EObject part) throws InputException {
        Optional<String> path = Definitions.pathIn(part);
        return switch (part) {
            case Spec _ -> List.of(SourceText.file(part.eResource()));
            case Import imported when !SpecFiles.namesDocument(imported) -> List.of();
            case Job job -> JobTranslator.of(job).otherFiles(job);
            default ->
                path.isEmpty()
                        ? List.of()
                        : PathPatterns.files(part, path.get()).values().stream()
                                .map(Table::storedIn)
                                .toList();
        };
    }

    /** The SHA-256 of each file, under a phrase that names it to the user; empty for one that does not exist. */
    public Map<String, String> digests() throws IOException, InputException {
        var digests = new LinkedHashMap<String, String>();
        for (EObject part : parts) {
            for (Path file : part instanceof FmuInstance instance
                    ? List.of(FmuLookup.archive(instance).file())
                    : of(part)) {
                digests.merge(
                        "'" + file.getFileName() + "'",
                        Files.isRegularFile(file) ? digest(part, file) : "",
                        InputFiles::both);
            }
            if (part instanceof Ssp ssp) {
                List<String> values = SspLookup.contents(ssp).settings().stream()
                        .map(setting -> setting.number() + " " + setting.text())
                        .toList();
                digests.merge("a parameter of the SSP system", values.toString(), InputFiles::both);
            }
        }
        return digests;
    }

    /** Logs may have gigabytes, of which a run reads a small part. */
    private static String digest(EObject part, Path file) throws IOException {
        return part instanceof LogSource
                ? Files.size(file) + " " + Files.getLastModifiedTime(file)
                : FileCache.sha256(part, file);
    }

    private static String both(String first, String second) {
        return first + " " + second;
    }

    /** The real paths of those that exist, so that no spelling or link hides one. */
    public Set<Path> realPaths() throws IOException, InputException {
        return realPaths(_ -> true);
    }

    /** The same without those that are read only as baselines. */
    public Set<Path> realPathsExceptBaselines() throws IOException, InputException {
        return realPaths(part -> !(part instanceof Matches));
    }

    /** The real path that a file has, or will have once it is written. */
    public static Path realPath(Path file) throws IOException {
        Path parent = file.toAbsolutePath().getParent();
        return parent == null || Files.exists(file)
                ? file.toRealPath()
                : realPath(parent).resolve(file.getFileName()).normalize();
    }

    private Set<Path> realPaths(Predicate<EObject> chosen) throws IOException, InputException {
        var real = new HashSet<Path>();
        for (EObject part : parts.stream().filter(chosen).toList()) {
            for (Path file : of(part)) {
                if (Files.exists(file)) {
                    real.add(file.toRealPath());
                }
            }
        }
        return real;
    }
}
