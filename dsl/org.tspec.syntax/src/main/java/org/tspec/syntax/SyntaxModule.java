package org.tspec.syntax;

import com.google.inject.Guice;
import com.google.inject.Injector;
import org.eclipse.emf.ecore.EPackage;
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
}
