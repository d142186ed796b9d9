package org.tspec.runner.internal.resume;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.Digests;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Ssps;
import org.tspec.model.FmuInstance;
import org.tspec.model.Spec;
import org.tspec.model.Ssp;
import org.tspec.runner.RunRequest;
import org.tspec.runner.internal.InputFiles;

/** All that the results of a run depend on. The number of workers and the places of the files are no part of it. */
public final class Fingerprint {
    private final Map<String, String> parts = new LinkedHashMap<>();

    private Fingerprint() {}

    /** A value or a digest for each part, under a phrase that names it to the user. */
    public static Map<String, String> of(RunRequest request, List<Spec> specs, List<String> jobs)
            throws IOException, InputException {
        var fingerprint = new Fingerprint();
        fingerprint.add("the seed", Long.toString(request.seed()));
        fingerprint.add("--set", new TreeMap<>(request.overrides()).toString());
        fingerprint.add("the list of jobs", jobs.toString());
        List<String> relations = request.only().stream()
                .filter(name -> name.contains(":"))
                .sorted()
                .toList();
        if (!relations.isEmpty()) {
            fingerprint.add("--only", relations.toString());
        }
        for (EObject part : InputFiles.parts(specs)) {
            fingerprint.addFilesOf(part);
        }
        return fingerprint.parts;
    }

    private void addFilesOf(EObject element) throws IOException, InputException {
        for (Path file : element instanceof FmuInstance instance
                ? List.of(Fmus.archive(instance).file())
                : InputFiles.of(element)) {
            add("'" + file.getFileName() + "'", digest(file));
        }
        if (element instanceof Ssp ssp) {
            add(
                    "a parameter of the SSP system",
                    Ssps.system(ssp).settings().stream()
                            .map(setting -> setting.number() + " " + setting.text())
                            .toList()
                            .toString());
        }
    }

    private void add(String part, String value) {
        parts.merge(part, value, (first, second) -> first + " " + second);
    }

    /** The SHA-256 of a file; empty if there is no such file. */
    static String digest(Path file) throws IOException {
        return Files.isRegularFile(file) ? Digests.sha256(file) : "";
    }
}
