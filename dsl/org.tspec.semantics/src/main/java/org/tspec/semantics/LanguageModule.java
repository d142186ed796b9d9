package org.tspec.semantics;

import org.eclipse.xtext.linking.ILinkingDiagnosticMessageProvider;
import org.eclipse.xtext.naming.IQualifiedNameConverter;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.eclipse.xtext.service.SingletonBinding;
import org.tspec.model.Builtin;
import org.tspec.model.ModelFactory;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.scoping.LinkingErrors;
import org.tspec.semantics.scoping.Scopes;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.SyntaxModule;

/** Adds names and checks to the services of the syntax. */
public class LanguageModule extends SyntaxModule {
    @Override
    public Class<? extends IScopeProvider> bindIScopeProvider() {
        return Scopes.class;
    }

    public Class<? extends IQualifiedNameConverter> bindIQualifiedNameConverter() {
        return Scopes.FlatNames.class;
    }

    public Class<? extends ILinkingDiagnosticMessageProvider> bindILinkingDiagnosticMessageProvider() {
        return LinkingErrors.class;
    }

    @SingletonBinding(eager = true)
    public Class<? extends TSpecValidator> bindTSpecValidator() {
        return TSpecValidator.class;
    }

    @Override
    public SpecFiles.BuiltinNames bindBuiltinNames() {
        return () -> LanguageFeatures.builtins().stream()
                .map(builtin -> {
                    Builtin element = ModelFactory.eINSTANCE.createBuiltin();
                    element.setName(builtin.word());
                    return element;
                })
                .toList();
    }
}
