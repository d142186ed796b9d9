package org.tspec.ide.internal;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.model.EnumerationItem;
import org.tspec.model.Named;
import org.tspec.model.SspComponent;
import org.tspec.semantics.Language;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.UnsavedFiles;
import org.tspec.syntax.roles.LexemeRoles;

/** Renames a declaration with its uses. The result is loaded and checked, and refused unless it means the same. */
public final class Renaming {
    private static final String CODE = "rename";

    private final SpecText spec;
    private final Workspace workspace;
    private final LoadedSpecs loaded;
    private final Named target;
    private final String oldName;
    private final String newName;

    public Renaming(SpecText spec, int offset, String typed, Workspace workspace) throws InputException {
        if (!typed.matches("`[^`\\r\\n]+`") && !SpecPrinter.name(typed).equals(typed)) {
            throw new InputException(
                    CODE,
                    "'" + typed + "' is not a name",
                    "use letters, digits and _, start with a letter, and avoid the words of expressions; or put it in backticks");
        }
        this.spec = spec;
        this.workspace = workspace;
        newName = typed.replace("`", "");
        loaded = LoadedSpecs.repaired(spec, workspace::unsavedText);
        target = NameOccurrence.at(loaded.root(), offset)
                .flatMap(NameOccurrence::named)
                .orElseThrow(() -> new InputException(
                        CODE, "there is nothing to rename here", "put the cursor on a name that a spec declares"));
        oldName = target.getName();
        if (!isUsers(target)) {
            throw new InputException(
                    CODE,
                    "'" + oldName + "' "
                            + (target instanceof SspComponent
                                    ? "comes from an archive"
                                    : target instanceof EnumerationItem ? "comes from an FMU" : "is built in"),
                    "only what your specs declare can be renamed");
        }
    }

    static boolean isUsers(Named named) {
        return named.eResource().getURI().isFile() && !LibraryCopy.isCopy(LoadedSpecs.file(named.eResource()));
    }

    public Map<Path, List<SourceEdit>> edits() throws InputException {
        if (newName.equals(oldName)) {
            return Map.of();
        }
        List<Resource> all = loaded.with(workspace.specFiles());
        for (Resource resource : all) {
            requireReadable(resource);
        }
        var edits = new LinkedHashMap<Path, List<SourceEdit>>();
        var texts = new HashMap<Path, String>();
        Set<EObject> keys = LanguageFeatures.all().stream()
                .flatMap(feature -> feature.namesakes(target, all).stream())
                .collect(Collectors.toSet());
        for (Resource resource : all) {
            List<SourceEdit> own = NameOccurrence.spelt(resource, Set.of(oldName)).stream()
                    .filter(occurrence -> keys.contains(occurrence.owner()) || occurrence.means(target))
                    .map(occurrence -> new SourceEdit(occurrence.span(), SpecPrinter.name(newName)))
                    .toList();
            if (!own.isEmpty()) {
                edits.put(LoadedSpecs.file(resource), own);
                texts.put(identity(resource), SourceEdit.apply(loaded.text(resource), own));
            }
        }
        requireSameMeaning(all, texts);
        return edits;
    }

    /** A use in a broken statement would be missed. */
    private void requireReadable(Resource resource) throws InputException {
        String text = loaded.text(resource);
        if (text.contains(oldName)
                && (!LexemeRoles.of(text).isClean() || SpecFiles.hasSyntaxErrors(resource))
                && Lexeme.split(text).stream().anyMatch(this::mentionsOldName)) {
            throw new InputException(
                    CODE,
                    "'" + LoadedSpecs.file(resource).getFileName() + "' mentions '" + oldName
                            + "' and has a syntax error",
                    "correct it first");
        }
    }

    private boolean mentionsOldName(Lexeme word) {
        return word.name().equals(oldName) || (word.isOpen() && word.text().contains(oldName));
    }

    private static Path identity(Resource resource) {
        return UnsavedFiles.identity(LoadedSpecs.file(resource));
    }

    private void requireSameMeaning(List<Resource> all, Map<Path, String> texts) throws InputException {
        LoadedSpecs renamed = LoadedSpecs.repaired(
                new SpecText(spec.file(), texts.getOrDefault(UnsavedFiles.identity(spec.file()), spec.text())),
                file -> Optional.ofNullable(texts.get(UnsavedFiles.identity(file)))
                        .or(() -> workspace.unsavedText(file)));
        Map<URI, Resource> after =
                Maps.uniqueIndex(renamed.with(Lists.transform(all, LoadedSpecs::file)), Resource::getURI);
        var pairs = new LinkedHashMap<Resource, Resource>();
        for (Resource before : all) {
            if (loaded.withImports(before).stream().map(Renaming::identity).anyMatch(texts::containsKey)) {
                Resource now = after.get(before.getURI());
                if (now == null) {
                    throw refusal(before, "the file could no longer be read");
                }
                requireNoNewError(before, now);
                pairs.put(before, now);
            }
        }
        // A clash in any file is the plainer reason, so it comes first.
        for (Map.Entry<Resource, Resource> pair : pairs.entrySet()) {
            requireSameTargets(pair.getKey(), pair.getValue());
        }
    }

    private void requireNoNewError(Resource before, Resource after) throws InputException {
        var known = new ArrayList<>(
                Language.validate(before).stream().map(Diagnostic::code).toList());
        Optional<String> change = Language.validate(after).stream()
                .filter(diagnostic -> diagnostic.isError() && !known.remove(diagnostic.code()))
                .map(Diagnostic::message)
                .findFirst()
                .or(() -> LanguageFeatures.first(feature -> feature.changeOfMeaning(before, after)));
        if (change.isPresent()) {
            throw refusal(before, change.get());
        }
    }

    private void requireSameTargets(Resource before, Resource after) throws InputException {
        List<String> old = targets(before);
        List<String> now = targets(after);
        if (old.size() != now.size()
                || IntStream.range(0, old.size())
                        .anyMatch(
                                use -> !old.get(use).isEmpty() && !old.get(use).equals(now.get(use)))) {
            throw refusal(before, "a use of '" + newName + "' would mean something else than now");
        }
    }

    /** For each use of either name, where its declaration is in the model; empty if it has none. */
    private List<String> targets(Resource resource) {
        return NameOccurrence.spelt(resource, Set.of(oldName, newName)).stream()
                .map(occurrence -> occurrence
                        .named()
                        .map(named -> EcoreUtil.getURI(named).toString())
                        .orElse(""))
                .toList();
    }

    private InputException refusal(Resource resource, String reason) {
        return new InputException(
                CODE,
                "cannot rename '" + oldName + "' to '" + newName + "': in "
                        + LoadedSpecs.file(resource).getFileName() + ", " + reason,
                "choose another name");
    }
}
