package org.tspec.dsl;

import com.google.inject.Injector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.eclipse.xtext.validation.IResourceValidator;
import org.eclipse.xtext.validation.Issue;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.dsl.internal.TSpecStandaloneSetup;
import org.tspec.dsl.internal.semantics.Overrides;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.dsl.internal.syntax.SyntaxErrors;
import org.tspec.model.Spec;

/** Loads specs with their imports, and validates them against their FMUs. */
public final class SpecLoader {
    private static final Injector LANGUAGE = new TSpecStandaloneSetup().createInjectorAndDoEMFRegistration();

    private SpecLoader() {}

    /**
     * The outcome of loading.
     *
     * @param specs one for each named file; complete only if no diagnostic is an error
     * @param diagnostics for the named files and all that they import, by file and then by position
     */
    public record Loaded(List<Spec> specs, List<Diagnostic> diagnostics) {
        public boolean hasErrors() {
            return diagnostics.stream().anyMatch(Diagnostic::isError);
        }
    }

    /** Loads the files. {@code overrides} replace the values of constants, and are spelt as in a spec. */
    public static Loaded load(List<Path> files, Map<String, String> overrides) {
        XtextResourceSet resources = LANGUAGE.getInstance(XtextResourceSet.class);
        SpecFiles specFiles = LANGUAGE.getInstance(SpecFiles.class);
        var specs = new LinkedHashSet<Spec>();
        var diagnostics = new ArrayList<Diagnostic>();
        var roots = new ArrayList<Resource>();
        for (Path file : files) {
            try {
                Resource resource = specFiles.load(file, resources);
                roots.add(resource);
                SpecFiles.specOf(resource).ifPresent(specs::add);
            } catch (InputException failure) {
                diagnostics.add(failure.diagnostic());
            }
        }
        List<Resource> all = roots.stream()
                .flatMap(root -> specFiles.withImports(root).stream())
                .distinct()
                .toList();
        // After a syntax error the model is partial, and whatever else is said of it would be noise.
        if (all.stream().anyMatch(SpecFiles::hasSyntaxErrors)) {
            all.stream()
                    .filter(SpecFiles::hasSyntaxErrors)
                    .forEach(resource -> diagnostics.add(validate(resource).getFirst()));
        } else if (diagnostics.isEmpty()) {
            diagnostics.addAll(LANGUAGE.getInstance(Overrides.class).apply(overrides, all));
            all.forEach(resource -> diagnostics.addAll(validate(resource)));
        }
        return new Loaded(List.copyOf(specs), List.copyOf(diagnostics));
    }

    private static List<Diagnostic> validate(Resource resource) {
        boolean syntaxOnly = SpecFiles.hasSyntaxErrors(resource);
        return LANGUAGE
                .getInstance(IResourceValidator.class)
                .validate(resource, CheckMode.ALL, CancelIndicator.NullImpl)
                .stream()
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
                Sources.position(
                        resource,
                        Objects.requireNonNullElse(issue.getOffset(), 0),
                        Objects.requireNonNullElse(issue.getLength(), 1)),
                issue.getMessage(),
                data == null || data.length == 0 ? "" : data[0]);
    }
}
