package org.tspec.semantics.document;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.io.requirement.Identifiers;
import org.tspec.io.requirement.RequirementDocument;
import org.tspec.model.Expect;
import org.tspec.model.Import;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Spec;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** The documents that a spec imports, and the labels that seem to name a requirement of them. */
public record DocumentChecks(ProblemReporter reporter) {

    public void check(Spec spec) {
        Resource file = spec.eResource();
        List<Import> imports = DocumentLookup.importsVisibleIn(file);
        if (imports.isEmpty()) {
            return;
        }
        reporter.each(imports.stream(), DocumentLookup::document);
        // If a document cannot be read, this only repeats its error.
        reporter.attempt(() -> {
            requireDistinct(file, imports);
            var known = new Identifiers(DocumentLookup.ids(imports));
            for (Resource other : SpecFiles.of(file).withImports(file)) {
                // A file that imports a document itself has its own warnings.
                if (other.equals(file) || DocumentLookup.importsVisibleIn(other).isEmpty()) {
                    SpecFiles.specOf(other).stream()
                            .flatMap(declarations -> EcoreUtil2.eAllOfType(declarations, EObject.class).stream())
                            .forEach(part -> unknownIn(part, known).ifPresent(id -> warn(file, part, id, imports)));
                }
            }
        });
    }

    /** A label would cover both of two requirements that share an identifier. */
    private static void requireDistinct(Resource file, List<Import> imports) {
        record Origin(Import declaration, String text) {}
        var seen = new HashMap<String, Origin>();
        for (Import declaration : imports) {
            for (RequirementDocument.Entry entry :
                    DocumentLookup.document(declaration).entries()) {
                Origin earlier = seen.putIfAbsent(Identifiers.key(entry.id()), new Origin(declaration, entry.text()));
                if (earlier != null && !earlier.text().equals(entry.text())) {
                    throw Problem.DUPLICATE.at(
                            placeIn(file, declaration),
                            "'" + earlier.declaration().getPath() + "' and '" + declaration.getPath()
                                    + "' have different requirements with the identifier '" + entry.id() + "'",
                            "import only one of them, or give the identifiers of each their own prefix");
                }
            }
        }
    }

    /** What looks like an identifier in a requirement or an expectation, and is none. */
    private static Optional<String> unknownIn(EObject part, Identifiers known) {
        Optional<String> label = Optional.ofNullable(
                part instanceof Expect expect
                        ? expect.getLabel()
                        : part instanceof NamedRequirement named ? named.getLabel() : null);
        return label.filter(text -> known.startOf(text).isEmpty())
                .flatMap(known::lookalikeIn)
                .or(() -> part instanceof NamedRequirement named
                                && DocumentLookup.coveredBy(named, known)
                                        .findAny()
                                        .isEmpty()
                        ? known.lookalikeIn(named.getName())
                        : Optional.empty());
    }

    private void warn(Resource file, EObject part, String id, List<Import> imports) {
        boolean own = part.eResource().equals(file);
        String where = own
                ? ""
                : ", in line " + SourceText.position(part, null).line() + " of "
                        + SourceText.file(part.eResource()).getFileName() + ",";
        reporter.warn(Problem.UNKNOWN_NAME.at(
                placeIn(file, part),
                own ? part.eClass().getEStructuralFeature(hasLabel(part, id) ? "label" : "name") : null,
                "'" + id + "'" + where + " is no requirement of "
                        + Hints.list(imports.stream()
                                .map(one -> "'" + one.getPath() + "'")
                                .distinct()
                                .toList()),
                "correct the identifier, or import the version of the document that has it"));
    }

    private static boolean hasLabel(EObject part, String id) {
        return !(part instanceof NamedRequirement named)
                || (named.getLabel() != null && named.getLabel().contains(id));
    }

    /** The part, or else the import of the file that leads to it. */
    private static EObject placeIn(Resource file, EObject part) {
        return Stream.concat(
                        Stream.of(part).filter(_ -> part.eResource().equals(file)),
                        SpecFiles.declarations(file, Import.class)
                                .filter(declaration -> SpecFiles.of(file)
                                        .withImports(declaration)
                                        .contains(part.eResource())))
                .findFirst()
                .orElse(part);
    }
}
