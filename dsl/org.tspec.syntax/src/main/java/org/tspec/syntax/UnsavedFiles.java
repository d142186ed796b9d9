package org.tspec.syntax;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;

/** Marks a resource set as an editor's: unsaved text overrides the file's, and offsets stay those of the text. */
public final class UnsavedFiles extends AdapterImpl {
    private final Function<Path, Optional<String>> unsaved;
    private final UnaryOperator<String> preparation;
    private final Map<URI, String> originals = new HashMap<>();

    /** {@code preparation} makes of a text what the parser gets, and must move nothing in it. */
    public UnsavedFiles(Function<Path, Optional<String>> unsaved, UnaryOperator<String> preparation) {
        this.unsaved = unsaved;
        this.preparation = preparation;
    }

    public static Optional<UnsavedFiles> of(ResourceSet resources) {
        return resources.eAdapters().stream()
                .filter(UnsavedFiles.class::isInstance)
                .map(UnsavedFiles.class::cast)
                .findFirst();
    }

    /** What all the paths of one file have in common, whether it exists or not. */
    public static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException _) {
            return file.toAbsolutePath().normalize();
        }
    }

    /** The text of a file as it was before its preparation. */
    public Optional<String> original(Resource resource) {
        return Optional.ofNullable(originals.get(resource.getURI()));
    }

    Optional<String> unsavedText(Path file) {
        return unsaved.apply(file.toAbsolutePath().normalize()).or(() -> unsaved.apply(identity(file)));
    }

    String toParse(URI uri, String text) {
        originals.put(uri, text);
        return preparation.apply(text);
    }
}
