package org.tspec.ide.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.ide.Analysis;
import org.tspec.ide.PlacedDiagnostic;
import org.tspec.ide.QuickFix;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.ide.internal.text.GrammarFacts;
import org.tspec.model.Import;
import org.tspec.model.ModelPackage;
import org.tspec.semantics.Language;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Finds what {@code tspec check} finds, and places it in the editor's text. */
public final class Analyser {
    private Analyser() {}

    public static Analysis analyse(SpecText spec, Workspace workspace) throws InputException {
        LoadedSpecs loaded = LoadedSpecs.exact(spec, workspace::unsavedText);
        List<Resource> all = loaded.withImports(loaded.root());
        boolean syntaxOnly = all.stream().anyMatch(SpecFiles::hasSyntaxErrors);
        var diagnostics = new ArrayList<Diagnostic>();
        if (SpecFiles.hasSyntaxErrors(loaded.root())) {
            Language.validate(loaded.root()).stream().findFirst().ifPresent(diagnostics::add);
        } else {
            diagnostics.addAll(syntaxOnly ? List.of() : Language.validate(loaded.root()));
            diagnostics.addAll(brokenImports(loaded, syntaxOnly));
        }
        var lines = new LineIndex(spec.text());
        List<PlacedDiagnostic> findings = diagnostics.stream()
                .map(diagnostic -> finding(diagnostic, loaded.root(), spec.text(), lines))
                .sorted(Comparator.comparingInt(finding -> finding.span().offset()))
                .toList();
        return new Analysis(
                findings, dependencies(syntaxOnly ? LoadedSpecs.repaired(spec, workspace::unsavedText) : loaded));
    }

    /** The first error behind each import. As for the command, syntax errors anywhere hide all else. */
    private static List<Diagnostic> brokenImports(LoadedSpecs loaded, boolean syntaxOnly) {
        var checked = new HashMap<Resource, List<Diagnostic>>();
        var diagnostics = new ArrayList<Diagnostic>();
        for (Import statement :
                SpecFiles.declarations(loaded.root(), Import.class).toList()) {
            INode path = NodeModelUtils.findNodesForFeature(statement, ModelPackage.Literals.IMPORT__PATH)
                    .getFirst();
            loaded.withImports(statement).stream()
                    .filter(file -> !file.equals(loaded.root()) && (!syntaxOnly || SpecFiles.hasSyntaxErrors(file)))
                    .flatMap(file -> checked.computeIfAbsent(file, Language::validate).stream())
                    .filter(Diagnostic::isError)
                    .findFirst()
                    .ifPresent(cause -> diagnostics.add(new Diagnostic(
                            Diagnostic.Severity.ERROR,
                            "broken-import",
                            SourceText.position(loaded.root(), path.getOffset(), path.getLength()),
                            "this import has an error at " + shortPlace(cause) + ": " + cause.message(),
                            "correct that file")));
        }
        return diagnostics;
    }

    private static String shortPlace(Diagnostic diagnostic) {
        SourcePosition position = Objects.requireNonNull(diagnostic.position());
        return position.file().getFileName() + ":" + position.line();
    }

    private static PlacedDiagnostic finding(Diagnostic diagnostic, Resource file, String text, LineIndex lines) {
        SourcePosition position = Objects.requireNonNull(diagnostic.position());
        int offset = lines.start(position.line() - 1) + position.column() - 1;
        int end = Math.min(offset + position.length(), lines.end(position.line() - 1));
        // What is missing at the end of a line is marked on its last character, where an editor can show it.
        Span span = end == offset && position.column() > 1 ? new Span(offset - 1, 1) : new Span(offset, end - offset);
        List<QuickFix> fixes = Stream.concat(
                        FormulaFixes.of(diagnostic, span, file).stream(),
                        QuickFixFinder.of(diagnostic, span, text).stream())
                .toList();
        return new PlacedDiagnostic(span, position.line(), diagnostic, fixes);
    }

    private static Set<Path> dependencies(LoadedSpecs loaded) {
        var paths = new LinkedHashSet<Path>();
        for (Resource resource : loaded.withImports(loaded.root())) {
            resource.getAllContents().forEachRemaining(part -> {
                for (EAttribute attribute : part.eClass().getEAllAttributes()) {
                    Object value = GrammarFacts.isPath(attribute.getName()) ? part.eGet(attribute) : null;
                    (value instanceof List<?> several ? several.stream() : Stream.ofNullable(value))
                            .forEach(path ->
                                    LoadedSpecs.resolve(part, path.toString()).ifPresent(paths::add));
                }
            });
        }
        return Collections.unmodifiableSet(paths);
    }
}
