package org.tspec.semantics.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tspec.fmi.ssp.SspReader;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.Ssp;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.FileCache;
import org.tspec.syntax.ModelCache;

/** Opens the archives that {@code ssp} statements name, and gives their components a place in the model. */
public final class Ssps {
    private static final FileCache<SspSystem> ARCHIVES = new FileCache<>(32, SspReader::read);

    private Ssps() {}

    /** What became of reading one statement's archive. Every name that is linked asks, so a failure is kept too. */
    private static FileCache.Reading<SspSystem> reading(Ssp statement) {
        return ModelCache.get(statement, SspSystem.class, () -> ARCHIVES.read(statement, statement.getPath()));
    }

    private static List<SspComponent> newComponents(Ssp statement) {
        var components = new ArrayList<SspComponent>();
        SspSystem system = reading(statement).contents();
        for (String name :
                system == null ? Set.<String>of() : system.components().keySet()) {
            SspComponent component = ModelFactory.eINSTANCE.createSspComponent();
            component.setName(name);
            component.setOrigin(statement);
            components.add(component);
        }
        // EMF reports a reference to an object that no resource holds.
        new ResourceImpl(URI.createURI("tspec:/components")).getContents().addAll(components);
        return components;
    }

    public static SspSystem system(Ssp statement) {
        return reading(statement).orThrowAt(statement, ModelPackage.Literals.SSP__PATH);
    }

    /** The components of those of a system's archives that can be read. */
    static Stream<SspComponent> components(SystemDeclaration system) {
        return Blocks.all(system, Ssp.class)
                .filter(statement -> statement.getPath() != null)
                .flatMap(statement ->
                        ModelCache.get(statement, SspComponent.class, () -> newComponents(statement)).stream());
    }

    /** Whether some of a system's instances are unknown, because an archive cannot be read. */
    public static boolean anyUnreadable(SystemDeclaration system) {
        return Blocks.all(system, Ssp.class)
                .anyMatch(statement ->
                        statement.getPath() == null || reading(statement).contents() == null);
    }

    /**
     * In {@code drive.motor.speed} the grammar takes {@code drive} for the instance. This is the part of a nested
     * component's name that it takes for the variable's, {@code motor.}; empty if the reference does not start with it.
     */
    public static String nestedPart(FmuInstance instance, VariableReference reference) {
        if (!(instance instanceof SspComponent) || reference.getVariable() == null) {
            return "";
        }
        int dot = instance.getName().indexOf('.');
        String part = instance.getName().substring(dot + 1) + ".";
        return dot > 0 && reference.getVariable().startsWith(part) ? part : "";
    }
}
