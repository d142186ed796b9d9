package org.tspec.semantics.document;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.io.requirement.Identifiers;
import org.tspec.io.requirement.RequirementDocument;
import org.tspec.model.Import;
import org.tspec.model.ModelPackage;
import org.tspec.model.NamedRequirement;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.SpecException;
import org.tspec.syntax.SpecFiles;

/** The documents that imports name. */
final class DocumentLookup {
    private static final FileCache<RequirementDocument> DOCUMENTS = new FileCache<>(4, RequirementDocument::read);

    private DocumentLookup() {}

    /** The imports of documents in a file, and then in the specs that it imports. */
    static List<Import> importsVisibleIn(Resource file) {
        return SpecFiles.visibleIn(file, Import.class)
                .filter(SpecFiles::namesDocument)
                .toList();
    }

    /** Throws a {@link SpecException} if it cannot be read. */
    static RequirementDocument document(Import declaration) {
        return SpecException.reading(
                declaration,
                ModelPackage.Literals.IMPORT__PATH,
                () -> DOCUMENTS.read(declaration, declaration.getPath()).orThrow());
    }

    static List<String> ids(List<Import> imports) {
        return imports.stream()
                .flatMap(declaration -> document(declaration).entries().stream())
                .map(RequirementDocument.Entry::id)
                .toList();
    }

    /** The identifiers that a requirement covers, by its name and by its label. */
    static Stream<String> coveredBy(NamedRequirement requirement, Identifiers known) {
        return Stream.concat(
                known.namedBy(requirement.getName()).stream(),
                Optional.ofNullable(requirement.getLabel()).flatMap(known::startOf).stream());
    }
}
