package org.tspec.semantics;

import com.google.inject.Injector;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.eclipse.xtext.validation.IResourceValidator;
import org.eclipse.xtext.validation.Issue;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.SyntaxErrors;

/** The one instance of the language's services, which the commands and the editors share. */
public final class Language {
    private static final Injector INJECTOR = new LanguageModule().createInjector();

    private Language() {}

    public static <T> T service(Class<T> kind) {
        return INJECTOR.getInstance(kind);
    }

    /** What is wrong in one file, by position. If it has syntax errors, only those. */
    public static List<Diagnostic> validate(Resource resource) {
        boolean syntaxOnly = SpecFiles.hasSyntaxErrors(resource);
        return service(IResourceValidator.class).validate(resource, CheckMode.ALL, CancelIndicator.NullImpl).stream()
                .filter(issue -> !syntaxOnly || SyntaxErrors.CODE.equals(issue.getCode()))
                .sorted(Comparator.comparingInt(issue -> Objects.requireNonNullElse(issue.getOffset(), 0)))
                .map(issue -> diagnostic(resource, issue))
                .distinct()
                .toList();
    }

    private static Diagnostic diagnostic(Resource resource, Issue issue) {
        String[] data = issue.getData();
        return new Diagnostic(
                issue.getSeverity() == org.eclipse.xtext.diagnostics.Severity.ERROR
                        ? Diagnostic.Severity.ERROR
                        : Diagnostic.Severity.WARNING,
                Objects.requireNonNullElse(issue.getCode(), "invalid"),
                SourceText.position(
                        resource,
                        Objects.requireNonNullElse(issue.getOffset(), 0),
                        Objects.requireNonNullElse(issue.getLength(), 1)),
                issue.getMessage(),
                data == null || data.length == 0 ? "" : data[0]);
    }
}
