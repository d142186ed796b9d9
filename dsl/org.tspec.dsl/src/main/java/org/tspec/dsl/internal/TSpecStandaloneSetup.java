package org.tspec.dsl.internal;

import com.google.inject.Injector;
import org.eclipse.emf.ecore.EPackage;
import org.tspec.model.ModelPackage;

/** Creates the language's services outside Eclipse. */
public class TSpecStandaloneSetup extends TSpecStandaloneSetupGenerated {
    @Override
    public void register(Injector injector) {
        EPackage.Registry.INSTANCE.put(ModelPackage.eNS_URI, ModelPackage.eINSTANCE);
        super.register(injector);
    }
}
