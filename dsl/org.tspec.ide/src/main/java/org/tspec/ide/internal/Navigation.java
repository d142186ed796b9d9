package org.tspec.ide.internal;

import java.nio.file.Files;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.SourceLocation;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.model.Named;
import org.tspec.model.SspComponent;

/** Goes from a name to its declaration, and to its uses. */
public final class Navigation {
    private static final Span START = new Span(0, 0);

    private Navigation() {}

    public static Optional<SourceLocation> declaration(SpecText spec, int offset, Workspace workspace)
            throws InputException {
        LoadedSpecs loaded = LoadedSpecs.repaired(spec, workspace::unsavedText);
        return NameOccurrence.at(loaded.root(), offset)
                .flatMap(occurrence -> occurrence
                        .named()
                        .flatMap(named -> declaration(named, loaded))
                        .or(() -> occurrence
                                .path()
                                .filter(file -> Files.isRegularFile(file)
                                        || workspace.unsavedText(file).isPresent())
                                .map(file -> new SourceLocation(file, START))));
    }

    private static Optional<SourceLocation> declaration(Named named, LoadedSpecs loaded) {
        if (named instanceof SspComponent component) {
            INode statement = NodeModelUtils.getNode(component.getOrigin());
            return Optional.of(new SourceLocation(
                    LoadedSpecs.file(component.getOrigin().eResource()),
                    new Span(statement.getOffset(), statement.getLength())));
        }
        Resource resource = named.eResource();
        return NameOccurrence.nameOf(named)
                .flatMap(span -> (resource.getURI().isFile()
                                ? Optional.of(LoadedSpecs.file(resource))
                                : LibraryCopy.of(loaded.text(resource)))
                        .map(file -> new SourceLocation(file, span)));
    }

    /** The declaration first, then the uses by file and position. */
    public static List<SourceLocation> references(SpecText spec, int offset, Workspace workspace)
            throws InputException {
        LoadedSpecs loaded = LoadedSpecs.repaired(spec, workspace::unsavedText);
        Named target = NameOccurrence.at(loaded.root(), offset)
                .flatMap(NameOccurrence::named)
                .orElse(null);
        if (target == null) {
            return List.of();
        }
        var locations = new LinkedHashSet<SourceLocation>();
        declaration(target, loaded).ifPresent(locations::add);
        for (Resource resource : loaded.with(workspace.specFiles())) {
            occurrences(target, resource)
                    .forEach(occurrence ->
                            locations.add(new SourceLocation(LoadedSpecs.file(resource), occurrence.span())));
        }
        return List.copyOf(locations);
    }

    static Stream<NameOccurrence> occurrences(Named target, Resource resource) {
        // A nested component of an archive is also reached by the first part of its path.
        var spellings = new HashSet<>(List.of(target.getName(), target.getName().replaceFirst("\\..*", "")));
        return NameOccurrence.spelt(resource, spellings).stream()
                .filter(occurrence -> occurrence.named().filter(target::equals).isPresent());
    }
}
