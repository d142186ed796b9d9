package org.tspec.syntax;

import com.google.inject.Inject;
import com.google.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.xtext.resource.IResourceFactory;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.util.LazyStringInputStream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.requirement.RequirementDocument;
import org.tspec.io.text.TextFiles;
import org.tspec.model.Builtin;
import org.tspec.model.Import;
import org.tspec.model.Spec;

/** Reads specs, their imports and the built-in library into a resource set, each once. */
@Singleton
public class SpecFiles {
    public static final int MOST_BYTES = 2 << 20;

    private static final URI LIBRARY = URI.createURI("tspec:/library.tspec");

    private final IResourceFactory factory;

    private final BuiltinNames builtins;

    /** Declares the names that the library has without a text. */
    @FunctionalInterface
    public interface BuiltinNames {
        List<Builtin> declare();
    }

    @Inject
    SpecFiles(IResourceFactory factory, BuiltinNames builtins) {
        this.factory = factory;
        this.builtins = builtins;
    }

    public Resource load(Path file, ResourceSet resources) throws InputException {
        Optional<UnsavedFiles> unsavedFiles = UnsavedFiles.of(resources);
        Optional<String> unsaved = unsavedFiles.flatMap(editor -> editor.unsavedText(file));
        if (unsaved.isEmpty()) {
            requireFile(file);
        }
        try {
            URI uri = URI.createFileURI(UnsavedFiles.identity(file).toString());
            Resource known = resources.getResource(uri, false);
            if (known != null) {
                return known;
            }
            String text = unsaved.isPresent() ? usable(file, unsaved.get()) : read(file);
            String parsed = unsavedFiles
                    .map(editor -> editor.toParse(uri, text))
                    .orElseGet(() -> text.replace("\r\n", "\n").replace('\r', '\n'));
            Resource resource = parse(uri, parsed, resources);
            SourceText.setFile(resource, file);
            SyntaxRecovery.apply((XtextResource) resource, parsed);
            return resource;
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }

    private static void requireFile(Path file) throws InputException {
        if (!Files.exists(file)) {
            throw new InputException(
                    "missing-file",
                    "the file '" + file + "' does not exist",
                    Hints.forMissingFile(file, "check the path"));
        }
        if (!Files.isRegularFile(file)) {
            throw new InputException("bad-file", "'" + file + "' is not a file", "name a .tspec file");
        }
    }

    /** The text of a spec, with its line ends as they are and without a byte order mark. */
    public static String read(Path file) throws InputException {
        requireFile(file);
        try {
            requireSize(file, Files.size(file));
            return usable(file, TextFiles.decode(Files.readAllBytes(file)));
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }

    private static InputException unreadable(Path file, IOException failure) {
        return new InputException(
                "bad-file",
                "cannot read '" + file + "': " + Hints.cause(failure),
                "check the file and its permissions");
    }

    private static void requireSize(Path file, long size) throws InputException {
        if (size > MOST_BYTES) {
            throw new InputException(
                    "bad-file",
                    "'" + file + "' is larger than the " + (MOST_BYTES >> 20) + " MiB that a spec may have",
                    "name a .tspec file, or split it with import");
        }
    }

    private static String usable(Path file, String text) throws InputException {
        requireSize(file, text.length());
        if (text.indexOf('\0') >= 0) {
            throw new InputException(
                    "bad-file",
                    "'" + file + "' is not a text file",
                    "name a .tspec file; it names the FMU in a system");
        }
        return text;
    }

    /** Adds a resource with the given text. */
    public Resource parse(URI uri, String text, ResourceSet resources) throws IOException {
        Resource resource = factory.createResource(uri);
        resources.getResources().add(resource);
        resource.load(new LazyStringInputStream(text, "UTF-8"), Map.of(XtextResource.OPTION_ENCODING, "UTF-8"));
        return resource;
    }

    /** Whether an import is of a document of requirements, and not of a spec. */
    public static boolean namesDocument(Import declaration) {
        return declaration.getPath() != null && RequirementDocument.isNamedBy(declaration.getPath());
    }

    public Resource load(Import declaration) throws InputException {
        return load(
                SourceText.resolve(declaration, declaration.getPath()),
                declaration.eResource().getResourceSet());
    }

    /** The resource, then all that it imports, directly or not. An import that cannot be read is left out. */
    public List<Resource> withImports(Resource root) {
        var all = new ArrayList<>(List.of(root));
        for (int index = 0; index < all.size(); index++) {
            for (Import declaration : declarations(all.get(index), Import.class).toList()) {
                tryLoad(declaration).filter(resource -> !all.contains(resource)).ifPresent(all::add);
            }
        }
        return all;
    }

    /** What one import brings in, directly or not. */
    public List<Resource> withImports(Import declaration) {
        return tryLoad(declaration).map(this::withImports).orElse(List.of());
    }

    private Optional<Resource> tryLoad(Import declaration) {
        try {
            return declaration.getPath() == null || namesDocument(declaration)
                    ? Optional.empty()
                    : Optional.of(load(declaration));
        } catch (InputException _) {
            return Optional.empty(); // The validator reports it, at the import.
        }
    }

    /** The declarations that every spec has. */
    public static Resource library(Resource user) {
        ResourceSet resources = user.getResourceSet();
        Resource known = resources.getResource(LIBRARY, false);
        if (known != null) {
            return known;
        }
        SpecFiles files = of(user);
        try (InputStream in =
                Objects.requireNonNull(SpecFiles.class.getResourceAsStream("/org/tspec/syntax/library.tspec"))) {
            Resource library = files.parse(LIBRARY, TextFiles.decode(in.readAllBytes()), resources);
            specOf(library).orElseThrow().getDeclarations().addAll(files.builtins.declare());
            return library;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static Optional<Spec> specOf(Resource resource) {
        return resource.getContents().stream()
                .filter(Spec.class::isInstance)
                .map(Spec.class::cast)
                .findFirst();
    }

    public static <T> Stream<T> declarations(Resource resource, Class<T> kind) {
        return specOf(resource).stream()
                .flatMap(spec -> spec.getDeclarations().stream())
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** The declarations of a kind in a file, and then those of its imports. */
    public static <T> Stream<T> visibleIn(Resource file, Class<T> kind) {
        return of(file).withImports(file).stream().flatMap(each -> declarations(each, kind));
    }

    /** The declarations of a kind in all the files that were loaded together with that of a part. */
    public static <T> Stream<T> loadedWith(EObject part, Class<T> kind) {
        return List.copyOf(part.eResource().getResourceSet().getResources()).stream()
                .flatMap(file -> declarations(file, kind));
    }

    /** The service that read a file. */
    public static SpecFiles of(Resource file) {
        return ((XtextResource) file).getResourceServiceProvider().get(SpecFiles.class);
    }

    public static boolean hasSyntaxErrors(Resource resource) {
        return ((XtextResource) resource).getParseResult().hasSyntaxErrors()
                || !SyntaxRecovery.of(resource).errors().isEmpty();
    }
}
