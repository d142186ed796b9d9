package org.tspec.ide.internal;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.SpecText;
import org.tspec.io.table.Table;
import org.tspec.model.Import;
import org.tspec.semantics.Language;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.SyntaxRecovery;
import org.tspec.syntax.UnsavedFiles;
import org.tspec.syntax.roles.LexemeRoles;

/** A spec and the files that it leads to, loaded for one request. Not for more than one thread. */
public final class LoadedSpecs {
    private final XtextResourceSet resources = Language.service(XtextResourceSet.class);
    private final SpecFiles files = Language.service(SpecFiles.class);
    private final UnsavedFiles unsavedFiles;
    private final Resource root;

    private LoadedSpecs(SpecText spec, Function<Path, Optional<String>> unsaved, UnaryOperator<String> preparation)
            throws InputException {
        Path own = spec.file().toAbsolutePath().normalize();
        unsavedFiles = new UnsavedFiles(
                file -> file.equals(own) ? Optional.of(spec.text()) : unsaved.apply(file), preparation);
        resources.eAdapters().add(unsavedFiles);
        root = files.load(spec.file(), resources);
    }

    /** Loads the texts as they are, as {@code tspec check} would. */
    public static LoadedSpecs exact(SpecText spec, Function<Path, Optional<String>> unsaved) throws InputException {
        // The parser counts lines by LF.
        return new LoadedSpecs(spec, unsaved, text -> text.replaceAll("\r(?!\n)", "\n"));
    }

    /** Loads what is sound in each text, so that a half-typed statement hides nothing else. */
    public static LoadedSpecs repaired(SpecText spec, Function<Path, Optional<String>> unsaved) throws InputException {
        return new LoadedSpecs(spec, unsaved, text -> LexemeRoles.of(text).repaired());
    }

    Resource root() {
        return root;
    }

    /** The innermost part of the model that is written at an offset. */
    EObject partAt(int offset) {
        return NodeModelUtils.findActualSemanticObjectFor(NodeModelUtils.findLeafNodeAtOffset(nodes(root), offset));
    }

    static ICompositeNode nodes(Resource resource) {
        return ((XtextResource) resource).getParseResult().getRootNode();
    }

    List<Resource> withImports(Resource resource) {
        return files.withImports(resource);
    }

    List<Resource> withImports(Import declaration) {
        return files.withImports(declaration);
    }

    /** This spec, the given ones and all that they import. One that cannot be read is left out. */
    List<Resource> with(List<Path> specs) {
        var all = new LinkedHashSet<>(withImports(root));
        for (Path spec : specs) {
            try {
                all.addAll(withImports(files.load(spec, resources)));
            } catch (InputException _) {
                // It holds nothing to find.
            }
        }
        return List.copyOf(all);
    }

    /** The text of a file as its author sees it. */
    String text(Resource resource) {
        return unsavedFiles.original(resource).orElseGet(() -> nodes(resource).getText());
    }

    static Path file(Resource resource) {
        return SourceText.file(resource).toAbsolutePath().normalize();
    }

    /** The file at a path as a part of a spec writes it, whether it exists or not. */
    static Optional<Path> resolve(EObject holder, String path) {
        try {
            return Optional.of(Table.storedIn(SourceText.resolve(holder, path))
                    .toAbsolutePath()
                    .normalize());
        } catch (InputException _) {
            return Optional.empty();
        }
    }

    /** The first syntax error of a text. */
    public static Optional<Diagnostic> syntaxError(SpecText spec) throws InputException {
        return SyntaxRecovery.of(exact(spec, _ -> Optional.empty()).root).errors().stream()
                .findFirst();
    }
}
