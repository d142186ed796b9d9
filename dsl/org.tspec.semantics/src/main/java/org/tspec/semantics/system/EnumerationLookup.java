package org.tspec.semantics.system;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.fmi.Variable;
import org.tspec.model.EnumerationItem;
import org.tspec.model.LogOutput;
import org.tspec.model.ModelFactory;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.log.LogLookup;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SpecFiles;

/** The enumerations of the FMUs of a system, and the names of their items. */
public final class EnumerationLookup {
    private EnumerationLookup() {}

    /** Those of its signals come first. An FMU that cannot be read has none. */
    public static Stream<EnumerationType> of(SystemDeclaration system) {
        Stream<Variable> ofPorts = Body.all(system, Port.class)
                .flatMap(port -> SpecException.unlessBroken(() -> FmuLookup.variableOf(port)).stream());
        Stream<Variable> all = SystemLookup.instances(system)
                .flatMap(instance -> SpecException.unlessBroken(() -> FmuLookup.variables(instance)).stream())
                .flatMap(variables -> variables.values().stream());
        return Stream.concat(
                        Stream.concat(ofPorts, all).map(Variable::enumeration),
                        Body.all(system, LogOutput.class).map(output -> LogLookup.items(output, system)))
                .filter(EnumerationType::isPresent)
                .distinct();
    }

    /** The items that an expression may name: those of its system, or outside one those of all systems. */
    public static Stream<EnumerationItem> itemsAt(EObject user) {
        return SystemLookup.around(user)
                .map(Stream::of)
                .orElseGet(() -> SpecFiles.loadedWith(user, SystemDeclaration.class))
                .flatMap(system -> ModelCache.get(system, EnumerationItem.class, () -> newItems(system)).stream());
    }

    private static List<EnumerationItem> newItems(SystemDeclaration system) {
        List<EnumerationItem> items = of(system)
                .flatMap(enumeration -> enumeration.items().stream())
                .map(EnumerationType.Item::name)
                .distinct()
                .map(name -> {
                    EnumerationItem item = ModelFactory.eINSTANCE.createEnumerationItem();
                    item.setName(name);
                    return item;
                })
                .toList();
        // EMF reports a reference to an object that no resource holds.
        new ResourceImpl(URI.createURI("tspec:/items")).getContents().addAll(items);
        return items;
    }
}
