package org.tspec.runner.internal.resume;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.table.Table;
import org.tspec.core.text.Digests;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.OutputsUnder;
import org.tspec.dsl.internal.semantics.Ssps;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.model.FmuInstance;
import org.tspec.model.Import;
import org.tspec.model.Spec;
import org.tspec.model.Ssp;
import org.tspec.model.Test;
import org.tspec.runner.RunRequest;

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
        for (Resource resource :
                List.copyOf(specs.getFirst().eResource().getResourceSet().getResources())) {
            if (resource.getURI().isFile()) {
                fingerprint.add(Sources.file(resource));
                for (Iterator<EObject> contents = resource.getAllContents(); contents.hasNext(); ) {
                    fingerprint.addFilesOf(contents.next());
                }
            }
        }
        return fingerprint.parts;
    }

    /** Whatever names a file has it in a feature called path, so a new statement is covered as it is. */
    private void addFilesOf(EObject element) throws IOException, InputException {
        EStructuralFeature path = element.eClass().getEStructuralFeature("path");
        if (element instanceof FmuInstance instance) {
            add(Fmus.archive(instance).file());
        } else if (path != null && !(element instanceof Import) && element.eGet(path) instanceof String name) {
            add(Sources.resolve(element, name));
        }
        if (element instanceof Test test) {
            for (OutputsUnder.Use use : OutputsUnder.in(test)) {
                add(Sources.resolve(test, use.table()));
            }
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

    private void add(Path named) throws IOException {
        Path file = Table.storedIn(named);
        add("'" + file.getFileName() + "'", digest(file));
    }

    private void add(String part, String value) {
        parts.merge(part, value, (first, second) -> first + " " + second);
    }

    /** The SHA-256 of a file; empty if there is no such file. */
    static String digest(Path file) throws IOException {
        return Files.isRegularFile(file) ? Digests.sha256(file) : "";
    }
}
