package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.table.Table;
import org.tspec.dsl.internal.semantics.Metamorphics;
import org.tspec.dsl.internal.semantics.OutputsUnder;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.model.Import;
import org.tspec.model.Metamorphic;
import org.tspec.model.Spec;
import org.tspec.model.Test;

/** The files that valid specs and their imports make a command read, whichever of their jobs it runs. */
public final class InputFiles {
    private InputFiles() {}

    /** Each spec, and each part of it. */
    public static List<EObject> parts(List<Spec> specs) {
        var parts = new ArrayList<EObject>();
        for (Resource resource :
                List.copyOf(specs.getFirst().eResource().getResourceSet().getResources())) {
            if (resource.getURI().isFile()) {
                resource.getAllContents().forEachRemaining(parts::add);
            }
        }
        return parts;
    }

    /**
     * The files that one part stands for or names; they need not exist. Whatever names a file has it in a feature called
     * path, so a new statement is covered as it is.
     */
    public static List<Path> of(EObject part) throws InputException {
        var files = new ArrayList<Path>();
        EStructuralFeature path = part.eClass().getEStructuralFeature("path");
        if (part instanceof Spec) {
            files.add(Sources.file(part.eResource()));
        } else if (path != null && !(part instanceof Import) && part.eGet(path) instanceof String name) {
            files.add(Table.storedIn(Sources.resolve(part, name)));
        } else if (part instanceof Test test) {
            for (OutputsUnder.Use use : OutputsUnder.in(test)) {
                files.add(Table.storedIn(Sources.resolve(test, use.table())));
            }
        } else if (part instanceof Metamorphic job) {
            for (String word : Metamorphics.command(job).orElse(List.of())) {
                try {
                    files.add(Sources.resolve(job, word));
                } catch (InputException _) {
                    // This argument of the program is no path.
                }
            }
        }
        return files;
    }

    /** The real paths of those files that exist and that the chosen parts name, so that no spelling or link hides one. */
    public static Set<Path> real(List<Spec> specs, Predicate<EObject> chosen) throws IOException, InputException {
        var real = new HashSet<Path>();
        for (EObject part : parts(specs).stream().filter(chosen).toList()) {
            for (Path file : of(part)) {
                if (Files.exists(file)) {
                    real.add(file.toRealPath());
                }
            }
        }
        return real;
    }
}
