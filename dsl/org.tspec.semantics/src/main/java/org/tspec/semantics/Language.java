package org.tspec.semantics;

import com.google.inject.Injector;
import java.util.List;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.core.diagnostic.Diagnostic;

/** The one instance of the language's services, which the commands and the editors share. */
public final class Language {
    private static final Injector INJECTOR = new LanguageModule().createInjector();

    private Language() {}

    public static <T> T service(Class<T> kind) {
        return INJECTOR.getInstance(kind);
    }

    /** What is wrong in one file, by position. If it or an import has syntax errors, only errors that do not follow from those. */
    public static List<Diagnostic> validate(Resource resource) {
        return SpecValidator.validate(resource);
    }
}
