package org.tspec.syntax.internal;

import com.google.inject.Binder;
import com.google.inject.name.Names;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;
import org.eclipse.xtext.parser.antlr.Lexer;
import org.eclipse.xtext.parser.antlr.LexerBindings;
import org.tspec.syntax.BoundedParser;
import org.tspec.syntax.RangeLexer;
import org.tspec.syntax.SyntaxErrors;
import org.tspec.syntax.ValueConverters;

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

    public Class<? extends ISyntaxErrorMessageProvider> bindISyntaxErrorMessageProvider() {
        return SyntaxErrors.class;
    }
}
