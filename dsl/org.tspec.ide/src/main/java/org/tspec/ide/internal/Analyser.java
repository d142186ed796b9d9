package org.tspec.ide.internal;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.ide.Analysis;
import org.tspec.ide.PlacedDiagnostic;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.model.Import;
import org.tspec.model.ModelPackage;
import org.tspec.semantics.Language;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.roles.GrammarFacts;

/** Finds what {@code tspec check} finds, and places it in the editor's text. */
public final class Analyser {
    private final SpecText spec;
    private final Workspace workspace;
    private final LineIndex lines;
    private final Map<Path, Analysis.FileState> states = new HashMap<>();

    public Analyser(SpecText spec, Workspace workspace) {
        this.spec = spec;
        this.workspace = workspace;
        lines = new LineIndex(spec.text());
    }

    public Analysis analyse() throws InputException {
        Function<Path, Optional<String>> unsaved = file -> stateOf(file).unsaved();
        LoadedSpecs loaded = LoadedSpecs.exact(spec, unsaved);
        Map<Path, Analysis.FileState> read = Maps.toMap(dependencies(loaded), this::stateOf);
        List<Diagnostic> diagnostics = new ArrayList<>(Language.validate(loaded.root()));
        diagnostics.addAll(brokenImports(loaded));
        List<PlacedDiagnostic> findings = diagnostics.stream()
                .map(diagnostic -> place(diagnostic, loaded))
                .sorted(Comparator.comparingInt(finding -> finding.span().offset()))
                .toList();
        return new Analysis(spec, findings, read);
    }

    /** First asked before a file is read, so that one which changes during the check is seen to have changed. */
    private Analysis.FileState stateOf(Path file) {
        return states.computeIfAbsent(file, _ -> Analysis.FileState.of(file, workspace));
    }

    /** The first error behind each import. */
    private static List<Diagnostic> brokenImports(LoadedSpecs loaded) {
        var checked = new HashMap<Resource, List<Diagnostic>>();
        return SpecFiles.declarations(loaded.root(), Import.class)
                .flatMap(statement -> loaded.withImports(statement).stream()
                        .filter(file -> !file.equals(loaded.root()))
                        .flatMap(file -> checked.computeIfAbsent(file, Language::validate).stream())
                        .filter(Diagnostic::isError)
                        .limit(1)
                        .map(cause -> brokenImport(statement, cause)))
                .toList();
    }

    private static Diagnostic brokenImport(Import statement, Diagnostic cause) {
        Span path = NameOccurrence.spanOf(statement, ModelPackage.Literals.IMPORT__PATH)
                .orElseThrow();
        SourcePosition place = Objects.requireNonNull(cause.position());
        return new Diagnostic(
                Diagnostic.Severity.ERROR,
                "broken-import",
                SourceText.position(statement.eResource(), path.offset(), path.length()),
                "this import has an error at " + place.file().getFileName() + ":" + place.line() + ": "
                        + cause.message(),
                "correct that file");
    }

    private PlacedDiagnostic place(Diagnostic diagnostic, LoadedSpecs loaded) {
        SourcePosition position = Objects.requireNonNull(diagnostic.position());
        int offset = lines.start(position.line() - 1) + position.column() - 1;
        int end = Math.min(offset + position.length(), lines.end(position.line() - 1));
        // What is missing at the end of a line is marked on its last character, where an editor can show it.
        Span span = Span.between(end == offset && position.column() > 1 ? offset - 1 : offset, end);
        return new PlacedDiagnostic(
                span,
                position.line(),
                diagnostic,
                new QuickFixFinder(diagnostic, span, spec.text(), lines).fixes(loaded));
    }

    private static List<Path> dependencies(LoadedSpecs loaded) {
        return loaded.withImports(loaded.root()).stream()
                .flatMap(resource -> Streams.stream(resource.getAllContents()))
                .flatMap(part -> part.eClass().getEAllAttributes().stream()
                        .filter(attribute -> GrammarFacts.isPath(attribute.getName()))
                        .map(part::eGet)
                        .flatMap(
                                value -> value instanceof List<?> several ? several.stream() : Stream.ofNullable(value))
                        .flatMap(path -> LoadedSpecs.resolve(part, path.toString()).stream()))
                .toList();
    }
}
