package org.tspec.semantics;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.model.Spec;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.expression.ConstantSetter;
import org.tspec.semantics.system.FmuReplacer;
import org.tspec.syntax.SpecFiles;

/** Loads specs with their imports, and validates them against their FMUs. */
public final class SpecLoader {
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

    /** Sets the language up on another thread. That takes a new JVM longer than loading a spec does. */
    public static void preload() {
        Thread.ofPlatform().daemon().start(() -> Language.service(SpecFiles.class));
    }

    /** The names that every spec has without declaring them. A signal of such a name would hide one. */
    public static List<String> builtinNames() {
        return LanguageFeatures.builtins().stream()
                .filter(builtin -> !builtin.isLocal())
                .map(BuiltinName::word)
                .toList();
    }

    /**
     * Loads the files.
     *
     * @param overrides replace the values of constants, and are spelt as in a spec
     * @param fmus other versions of FMUs, each {@code NEW} or {@code OLD=NEW}, as {@code --fmu} takes it
     */
    public static Loaded load(List<Path> files, Map<String, String> overrides, List<String> fmus) {
        XtextResourceSet resources = Language.service(XtextResourceSet.class);
        SpecFiles specFiles = Language.service(SpecFiles.class);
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
        // After a syntax error the model may lack the constant or the FMU that a flag names.
        if (all.stream().anyMatch(SpecFiles::hasSyntaxErrors)) {
            all.forEach(resource -> diagnostics.addAll(Language.validate(resource)));
        } else if (diagnostics.isEmpty()) {
            try {
                FmuReplacer.apply(fmus, all); // First, as a constant may name an item, and so open the FMUs.
                diagnostics.addAll(ConstantSetter.apply(overrides, all));
                all.forEach(resource -> diagnostics.addAll(Language.validate(resource)));
            } catch (InputException failure) {
                diagnostics.add(failure.diagnostic());
            }
        }
        return new Loaded(List.copyOf(specs), List.copyOf(diagnostics));
    }
}
