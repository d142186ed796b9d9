package org.tspec.syntax;

import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.name.Names;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;
import org.eclipse.xtext.parser.antlr.Lexer;
import org.eclipse.xtext.parser.antlr.LexerBindings;
import org.eclipse.xtext.service.GrammarProvider;
import org.tspec.model.ModelPackage;
import org.tspec.syntax.internal.TSpecRuntimeModule;
import org.tspec.syntax.internal.TSpecStandaloneSetupGenerated;

/** The services of the syntax, to which a subclass adds those of the semantics. */
public abstract class SyntaxModule extends TSpecRuntimeModule {
    public abstract SpecFiles.BuiltinNames bindBuiltinNames();

    /** Creates the services outside Eclipse, and registers them with EMF. */
    public final Injector createInjector() {
        EPackage.Registry.INSTANCE.put(ModelPackage.eNS_URI, ModelPackage.eINSTANCE);
        return new TSpecStandaloneSetupGenerated() {
            @Override
            public Injector createInjector() {
                return Guice.createInjector(SyntaxModule.this);
            }
        }.createInjectorAndDoEMFRegistration();
    }

    @Override
    public Class<? extends IParser> bindIParser() {
        return BoundedParser.class;
    }

    @Override
    public void configureRuntimeLexer(Binder binder) {
        binder.bind(Lexer.class)
                .annotatedWith(Names.named(LexerBindings.RUNTIME))
                .to(ContextLexer.class);
    }

    @Override
    public Class<? extends IValueConverterService> bindIValueConverterService() {
        return ValueConverters.class;
    }

    public Class<? extends ISyntaxErrorMessageProvider> bindISyntaxErrorMessageProvider() {
        return SyntaxErrors.class;
    }

    public GrammarProvider bindGrammarProvider() {
        return Keywords.PROVIDER;
    }
}
