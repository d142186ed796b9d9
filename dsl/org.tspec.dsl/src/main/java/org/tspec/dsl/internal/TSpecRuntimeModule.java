package org.tspec.dsl.internal;

import com.google.inject.Binder;
import com.google.inject.name.Names;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.linking.ILinkingDiagnosticMessageProvider;
import org.eclipse.xtext.naming.IQualifiedNameConverter;
import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;
import org.eclipse.xtext.parser.antlr.Lexer;
import org.eclipse.xtext.parser.antlr.LexerBindings;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.eclipse.xtext.service.SingletonBinding;
import org.tspec.dsl.internal.scoping.LinkingErrors;
import org.tspec.dsl.internal.scoping.Scopes;
import org.tspec.dsl.internal.syntax.BoundedParser;
import org.tspec.dsl.internal.syntax.RangeLexer;
import org.tspec.dsl.internal.syntax.SyntaxErrors;
import org.tspec.dsl.internal.syntax.ValueConverters;
import org.tspec.dsl.internal.validation.TSpecValidator;

/** Binds the services that differ from Xtext's defaults. */
public class TSpecRuntimeModule extends AbstractTSpecRuntimeModule {
    @Override
    public Class<? extends IParser> bindIParser() {
        return BoundedParser.class;
    }

    @Override
    public void configureRuntimeLexer(Binder binder) {
        binder.bind(Lexer.class)
                .annotatedWith(Names.named(LexerBindings.RUNTIME))
                .to(RangeLexer.class);
    }

    @Override
    public Class<? extends IValueConverterService> bindIValueConverterService() {
        return ValueConverters.class;
    }

    @Override
    public Class<? extends IScopeProvider> bindIScopeProvider() {
        return Scopes.class;
    }

    public Class<? extends IQualifiedNameConverter> bindIQualifiedNameConverter() {
        return Scopes.FlatNames.class;
    }

    public Class<? extends ISyntaxErrorMessageProvider> bindISyntaxErrorMessageProvider() {
        return SyntaxErrors.class;
    }

    public Class<? extends ILinkingDiagnosticMessageProvider> bindILinkingDiagnosticMessageProvider() {
        return LinkingErrors.class;
    }

    @SingletonBinding(eager = true)
    public Class<? extends TSpecValidator> bindTSpecValidator() {
        return TSpecValidator.class;
    }
}
