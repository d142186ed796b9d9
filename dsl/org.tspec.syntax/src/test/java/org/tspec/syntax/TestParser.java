package org.tspec.syntax;

import com.google.inject.Injector;
import java.io.IOException;
import java.util.List;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResourceSet;

/** The parser without the semantics. */
final class TestParser {
    private static final Injector SERVICES = new SyntaxModule() {
        @Override
        public SpecFiles.BuiltinNames bindBuiltinNames() {
            return List::of;
        }
    }.createInjector();

    private TestParser() {}

    static Resource parse(String text) throws IOException {
        return SERVICES.getInstance(SpecFiles.class)
                .parse(URI.createURI("test:/spec.tspec"), text, SERVICES.getInstance(XtextResourceSet.class));
    }
}
