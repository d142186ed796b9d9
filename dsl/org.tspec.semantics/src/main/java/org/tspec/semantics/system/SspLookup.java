package org.tspec.semantics.system;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.SignalTerminal;
import org.tspec.fmi.ssp.SspOptions;
import org.tspec.fmi.ssp.SspReader;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.Ssp;
import org.tspec.model.SspComponent;
import org.tspec.model.SspTopSystem;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;

/** What an {@code ssp} statement brings into its system: components, and the connectors of the top system. */
public final class SspLookup {
    /** Stands for the top system, whatever its name is. */
    private static final String TOP = "ssp";

    private static final FileCache<SspSystem> SSPS = new FileCache<>(32, SspReader::read);

    private SspLookup() {}

    /** What became of reading one statement's archive. Every name that is linked asks, so a failure is kept too. */
    private static FileCache.Reading<SspSystem> reading(Ssp statement) {
        return ModelCache.get(statement, SspSystem.class, () -> {
            var units = new HashMap<String, String>();
            statement.getUnits().forEach(unit -> units.put(unit.getWritten(), Objects.toString(unit.getMeant(), "")));
            var options = new SspOptions(Objects.toString(statement.getVariant(), ""), units);
            return SSPS.read(statement, statement.getPath(), options, file -> SspReader.read(file, options));
        });
    }

    public static SspSystem contents(Ssp statement) {
        return SpecException.reading(statement, ModelPackage.Literals.SSP__PATH, reading(statement)::orThrow);
    }

    /** Whether an archive of a system cannot be read. */
    static boolean anyUnreadable(SystemDeclaration system) {
        return Body.all(system, Ssp.class)
                .anyMatch(statement ->
                        statement.getPath() == null || reading(statement).contents() == null);
    }

    /** The components of those of a system's archives that can be read. */
    static Stream<SspComponent> components(SystemDeclaration system) {
        return parts(system, SspComponent.class);
    }

    /** Likewise their top systems, each under its name and under {@code ssp}. */
    public static Stream<SspTopSystem> topSystems(SystemDeclaration system) {
        return parts(system, SspTopSystem.class);
    }

    private static <T> Stream<T> parts(SystemDeclaration system, Class<T> kind) {
        return Body.all(system, Ssp.class)
                .filter(statement -> statement.getPath() != null)
                .flatMap(statement -> parts(statement, kind));
    }

    private static <T> Stream<T> parts(Ssp statement, Class<T> kind) {
        return ModelCache.get(statement, FmuInstance.class, () -> newParts(statement)).stream()
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    private static List<FmuInstance> newParts(Ssp statement) {
        var parts = new ArrayList<FmuInstance>();
        SspSystem system = reading(statement).contents();
        if (system == null) {
            return parts;
        }
        for (String name : system.components().keySet()) {
            SspComponent component = ModelFactory.eINSTANCE.createSspComponent();
            component.setName(name);
            component.setOrigin(statement);
            parts.add(component);
        }
        boolean hasSignals = !system.inputs().isEmpty() || !system.outputs().isEmpty();
        for (String name : hasSignals ? List.of(TOP, system.name()) : List.<String>of()) {
            SspTopSystem top = ModelFactory.eINSTANCE.createSspTopSystem();
            top.setName(name);
            top.setOrigin(statement);
            parts.add(top);
        }
        // EMF reports a reference to an object that no resource holds.
        new ResourceImpl(URI.createURI("tspec:/components")).getContents().addAll(parts);
        return parts;
    }

    /** The connectors of a top system, each as a variable of the type of the one behind it. */
    static Map<String, Variable> variables(SspTopSystem top) {
        SspSystem system = quietly(() -> contents(top.getOrigin()));
        var variables = new LinkedHashMap<String, Variable>();
        system.inputs()
                .forEach((name, input) -> variables.put(name, asVariable(name, input, Variable.Causality.INPUT)));
        system.outputs()
                .forEach((name, output) -> variables.put(name, asVariable(name, output, Variable.Causality.OUTPUT)));
        return variables;
    }

    private static Variable asVariable(String name, SspSystem.Signal signal, Variable.Causality causality) {
        SignalTerminal first = signal.terminals().getFirst();
        Variable behind = first.endpoint().variable();
        boolean same = first.transformation().isIdentity();
        EnumerationType items = same && !signal.enumeration().isPresent() ? behind.enumeration() : signal.enumeration();
        return new Variable(
                name,
                behind.valueReference(),
                behind.storage(),
                causality,
                behind.variability(),
                behind.initial(),
                signal.unit(),
                behind.description(),
                first.transformation().preimage(behind.start()),
                same ? behind.min() : Double.NEGATIVE_INFINITY,
                same ? behind.max() : Double.POSITIVE_INFINITY,
                "",
                items,
                0,
                List.of());
    }

    /** The variables behind a reference to a connector of a top system; empty for any other reference. */
    static Optional<List<SignalTerminal>> terminals(VariableReference reference) {
        if (!(resolved(reference).getInstance() instanceof SspTopSystem top)) {
            return Optional.empty();
        }
        SspSystem system = quietly(() -> contents(top.getOrigin()));
        String name = reference.getVariable();
        SspSystem.Signal signal =
                system.inputs().getOrDefault(name, system.outputs().get(name));
        if (signal == null) {
            throw SpecException.elsewhere();
        }
        Diagnostic problem = signal.problem();
        if (problem != null) {
            throw Problem.UNIT.at(reference, problem.message(), problem.hint());
        }
        return Optional.of(signal.terminals());
    }

    /** A reference itself, or for a connector of a top system, references to the variables behind it. */
    static Stream<VariableReference> behind(VariableReference reference) {
        if (reference == null || !(reference.getInstance() instanceof SspTopSystem top)) {
            return Stream.of(reference);
        }
        List<SignalTerminal> terminals = SpecException.unlessBroken(
                        () -> terminals(reference).orElseThrow())
                .orElse(List.of());
        return terminals.isEmpty()
                ? Stream.of(reference)
                : terminals.stream().map(terminal -> standIn(reference, top.getOrigin(), terminal));
    }

    /** What is wrong with it is reported at the reference that is written. */
    private static VariableReference standIn(VariableReference written, Ssp statement, SignalTerminal terminal) {
        VariableReference reference = ModelFactory.eINSTANCE.createVariableReference();
        reference.setInstance(parts(statement, SspComponent.class)
                .filter(component ->
                        component.getName().equals(terminal.endpoint().instance()))
                .findFirst()
                .orElseThrow());
        reference.setVariable(terminal.endpoint().variable().name());
        SourceText.markCopy(reference, written);
        ((InternalEObject) reference).eBasicSetContainer((InternalEObject) written.eContainer(), -1, null);
        return reference;
    }
}
