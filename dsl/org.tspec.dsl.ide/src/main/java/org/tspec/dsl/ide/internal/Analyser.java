package org.tspec.dsl.ide.internal;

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
import org.tspec.dsl.ide.Analysis;
import org.tspec.dsl.ide.Finding;
import org.tspec.dsl.ide.Fix;
import org.tspec.dsl.ide.Span;
import org.tspec.dsl.ide.SpecText;
import org.tspec.dsl.ide.Workspace;
import org.tspec.dsl.ide.internal.text.Rules;
import org.tspec.dsl.internal.Language;
import org.tspec.dsl.internal.syntax.Lines;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.model.Import;
import org.tspec.model.ModelPackage;

/** Finds what {@code tspec check} finds, and places it in the editor's text. */
public final class Analyser {
    private Analyser() {}

    public static Analysis analyse(SpecText spec, Workspace workspace) throws InputException {
        Project project = Project.exact(spec, workspace::unsavedText);
        List<Resource> all = project.withImports(project.root());
        boolean syntaxOnly = all.stream().anyMatch(SpecFiles::hasSyntaxErrors);
        var diagnostics = new ArrayList<Diagnostic>();
        if (SpecFiles.hasSyntaxErrors(project.root())) {
            Language.validate(project.root()).stream().findFirst().ifPresent(diagnostics::add);
        } else {
            diagnostics.addAll(syntaxOnly ? List.of() : Language.validate(project.root()));
            diagnostics.addAll(brokenImports(project, syntaxOnly));
        }
        var lines = new Lines(spec.text());
        List<Finding> findings = diagnostics.stream()
                .map(diagnostic -> finding(diagnostic, project.root(), spec.text(), lines))
                .sorted(Comparator.comparingInt(finding -> finding.span().offset()))
                .toList();
        return new Analysis(
                findings, dependencies(syntaxOnly ? Project.repaired(spec, workspace::unsavedText) : project));
    }

    /** The first error behind each import. As for the command, syntax errors anywhere hide all else. */
    private static List<Diagnostic> brokenImports(Project project, boolean syntaxOnly) {
        var checked = new HashMap<Resource, List<Diagnostic>>();
        var diagnostics = new ArrayList<Diagnostic>();
        for (Import statement :
                SpecFiles.declarations(project.root(), Import.class).toList()) {
            INode path = NodeModelUtils.findNodesForFeature(statement, ModelPackage.Literals.IMPORT__PATH)
                    .getFirst();
            project.withImports(statement).stream()
                    .filter(file -> !file.equals(project.root()) && (!syntaxOnly || SpecFiles.hasSyntaxErrors(file)))
                    .flatMap(file -> checked.computeIfAbsent(file, Language::validate).stream())
                    .filter(Diagnostic::isError)
                    .findFirst()
                    .ifPresent(cause -> diagnostics.add(new Diagnostic(
                            Diagnostic.Severity.ERROR,
                            "broken-import",
                            Sources.position(project.root(), path.getOffset(), path.getLength()),
                            "this import has an error at " + shortPlace(cause) + ": " + cause.message(),
                            "correct that file")));
        }
        return diagnostics;
    }

    private static String shortPlace(Diagnostic diagnostic) {
        SourcePosition position = Objects.requireNonNull(diagnostic.position());
        return position.file().getFileName() + ":" + position.line();
    }

    private static Finding finding(Diagnostic diagnostic, Resource file, String text, Lines lines) {
        SourcePosition position = Objects.requireNonNull(diagnostic.position());
        int offset = lines.start(position.line() - 1) + position.column() - 1;
        int end = Math.min(offset + position.length(), lines.end(position.line() - 1));
        // What is missing at the end of a line is marked on its last character, where an editor can show it.
        Span span = end == offset && position.column() > 1 ? new Span(offset - 1, 1) : new Span(offset, end - offset);
        List<Fix> fixes = Stream.concat(
                        FormulaFixes.of(diagnostic, span, file).stream(), Fixes.of(diagnostic, span, text).stream())
                .toList();
        return new Finding(span, position.line(), diagnostic, fixes);
    }

    private static Set<Path> dependencies(Project project) {
        var paths = new LinkedHashSet<Path>();
        for (Resource resource : project.withImports(project.root())) {
            resource.getAllContents().forEachRemaining(part -> {
                for (EAttribute attribute : part.eClass().getEAllAttributes()) {
                    Object value = Rules.isPath(attribute.getName()) ? part.eGet(attribute) : null;
                    (value instanceof List<?> several ? several.stream() : Stream.ofNullable(value))
                            .forEach(path ->
                                    Project.resolve(part, path.toString()).ifPresent(paths::add));
                }
            });
        }
        return Collections.unmodifiableSet(paths);
    }
}
