package org.tspec.dsl.internal.semantics;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.Ssp;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;

/** Opens the archives that {@code ssp} statements name, and gives their components a place in the model. */
public final class Ssps {
    private Ssps() {}

    /** What became of reading one statement's archive. Every name that is linked asks, so a failure is kept too. */
    private static final class Opened extends AdapterImpl {
        private final List<SspComponent> components = new ArrayList<>();
        private @Nullable SspSystem system;
        private @Nullable InputException failure;

        Opened(Ssp statement) {
            try {
                system = SspSystem.read(Sources.resolve(statement, statement.getPath()));
                for (String name : system.components().keySet()) {
                    SspComponent component = ModelFactory.eINSTANCE.createSspComponent();
                    component.setName(name);
                    component.setOrigin(statement);
                    components.add(component);
                }
                // EMF reports a reference to an object that no resource holds.
                new ResourceImpl(URI.createURI("tspec:/components"))
                        .getContents()
                        .addAll(components);
            } catch (InputException refused) {
                failure = refused;
            }
        }
    }

    private static Opened opened(Ssp statement) {
        return statement.eAdapters().stream()
                .filter(Opened.class::isInstance)
                .map(Opened.class::cast)
                .findFirst()
                .orElseGet(() -> {
                    var created = new Opened(statement);
                    statement.eAdapters().add(created);
                    return created;
                });
    }

    public static SspSystem system(Ssp statement) {
        Opened opened = opened(statement);
        if (opened.system == null) {
            throw new Problem(statement, ModelPackage.Literals.SSP__PATH, Objects.requireNonNull(opened.failure));
        }
        return opened.system;
    }

    /** The components of those of a system's archives that can be read. */
    static Stream<SspComponent> components(SystemDeclaration system) {
        return Blocks.all(system, Ssp.class)
                .filter(statement -> statement.getPath() != null)
                .flatMap(statement -> opened(statement).components.stream());
    }

    /** Whether some of a system's instances are unknown, because an archive cannot be read. */
    public static boolean anyUnreadable(SystemDeclaration system) {
        return Blocks.all(system, Ssp.class)
                .anyMatch(statement -> statement.getPath() == null || opened(statement).system == null);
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
