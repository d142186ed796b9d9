package org.tspec.semantics.system;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.expression.Expr;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmi.ssp.SspReader;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.Ssp;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.Inheritance;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.syntax.ModelCache;

/** Looks up the FMUs that a spec names, by themselves or as the components of an SSP archive, and their variables. */
public final class FmuLookup {
    private static final FileCache<FmuArchive> ARCHIVES = new FileCache<>(32, FmuArchive::open);
    private static final Map<FmuArchive, Map<String, String>> HINTS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final int MOST_HINTS = 4096;

    private static final FileCache<SspSystem> SSPS = new FileCache<>(32, SspReader::read);

    private FmuLookup() {}

    public static FmuArchive archive(FmuInstance instance) {
        if (instance instanceof SspComponent component) {
            return Objects.requireNonNull(
                    contents(component.getOrigin()).components().get(component.getName()));
        }
        // Every use of a variable asks, so a failure is kept too.
        var reading = ModelCache.get(instance, FmuArchive.class, () -> ARCHIVES.read(instance, instance.getPath()));
        return SpecException.reading(instance, ModelPackage.Literals.FMU_INSTANCE__PATH, reading::orThrow);
    }

    /** Many checks stumble over one misspelt name, again at every key, and an FMU may have very many to compare. */
    private static String hintFor(String name, FmuArchive archive) {
        Map<String, String> hints = HINTS.computeIfAbsent(archive, _ -> new ConcurrentHashMap<>());
        if (hints.size() > MOST_HINTS) {
            hints.clear();
        }
        Set<String> names = archive.description().variables().keySet();
        return hints.computeIfAbsent(
                name,
                _ -> Hints.nearest(name, names)
                        .map(nearest -> "did you mean '" + SpecPrinter.afterDot(nearest) + "'?")
                        .orElse("its variables are " + Hints.list(names)));
    }

    /** The variables of an instance, by name. If its FMU cannot be read, that is reported at the instance. */
    public static Map<String, Variable> variables(FmuInstance instance) {
        return quietly(() -> archive(instance)).description().variables();
    }

    /** The variable of a port, whose own mistakes are reported there. */
    public static Variable variableOf(Port port) {
        return quietly(() -> variable(resolved(port).getBinding()));
    }

    public static Variable variable(VariableReference reference) {
        FmuInstance instance = resolved(resolved(reference).getInstance());
        Map<String, Variable> variables = variables(instance);
        String written = reference.getVariable();
        String name = variables.containsKey(written)
                ? written
                : written.substring(nestedPart(instance, reference).length());
        Variable variable = variables.get(name);
        if (variable == null) {
            throw Problem.UNKNOWN_VARIABLE.at(
                    reference,
                    ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE,
                    "'" + instance.getName() + "' has no variable '" + name + "'",
                    hintFor(name, archive(instance)));
        }
        return variable;
    }

    /** The variable, if it is fit for a use. {@code use} completes "cannot ...", and {@code cure} starts the list. */
    public static Variable variable(VariableReference reference, Predicate<Variable> fit, String use, String cure) {
        Variable variable = variable(reference);
        if (!fit.test(variable)) {
            List<String> fitting = variables(reference.getInstance()).values().stream()
                    .filter(fit)
                    .map(Variable::name)
                    .toList();
            throw Problem.CAUSALITY.at(
                    reference,
                    "'" + variable.name() + "' is " + variable.causality().phrase() + " of '"
                            + reference.getInstance().getName() + "' and cannot " + use,
                    fitting.isEmpty() ? "this FMU has no variable that can" : cure + " " + Hints.list(fitting));
        }
        return variable;
    }

    /** The type that a variable has in expressions. */
    public static ValueType typeOf(Variable variable) {
        return switch (variable.type()) {
            case BOOLEAN -> ValueType.BOOLEAN;
            case STRING -> ValueType.TEXT;
            case INTEGER -> ValueType.NUMBER;
            case REAL ->
                variable.unit().isEmpty() || variable.unit().equals("s") ? ValueType.UNITLESS : ValueType.NUMBER;
        };
    }

    /** Refuses a value for an enumeration that is none of its items. */
    public static void requireItem(Variable variable, double value, EObject place) {
        if (variable.enumeration().isPresent() && !variable.takes(value)) {
            throw Problem.NO_ITEM.at(
                    place,
                    "'" + variable.name() + "' is an enumeration that has no item with the value "
                            + Numbers.exact(value),
                    "give " + variable.describeValues());
        }
    }

    /** Elaborates a value that is given to a variable. A Boolean takes a signal of steps and pulses as it is. */
    public static TypedValue valueFor(Variable variable, Expression expression, Elaborator elaborator) {
        TypedValue value = elaborator.meeting(variable.enumeration()).scalar(expression);
        ValueType wanted = typeOf(variable);
        if (wanted == ValueType.TEXT && value.type() != ValueType.TEXT) {
            throw TypeRules.mismatch(expression, "text", value, "put it in double quotes");
        } else if (wanted == ValueType.BOOLEAN) {
            boolean pulses = value.type().isNumeric()
                    && !value.constant()
                    && value.quantity().whole()
                    && value.expr().parts(Expr.Signal.class).isEmpty();
            return pulses ? TypeRules.switchedOn(value) : TypeRules.condition(expression, value);
        } else if (wanted.isNumeric()
                && TypeRules.number(expression, value).type() == ValueType.TIME
                && wanted == ValueType.NUMBER) {
            throw TypeRules.mismatch(
                    expression,
                    variable.unit().isEmpty() ? "a plain number" : "a number in " + variable.unit(),
                    value,
                    "leave out the unit");
        }
        if (value.constant() && wanted.isNumeric()) {
            double number = StaticValue.finite(expression, value);
            requireItem(variable, number, expression);
            if (variable.type() == Variable.Type.INTEGER && !variable.storage().holds(number)) {
                throw Problem.TYPE.at(
                        expression,
                        "'" + variable.name() + "' is of the type "
                                + variable.storage().fmi3Name() + ", which cannot hold " + Numbers.exact(number),
                        "give a whole number in its range");
            }
        }
        return value;
    }

    /** What became of reading one statement's archive. Every name that is linked asks, so a failure is kept too. */
    private static FileCache.Reading<SspSystem> reading(Ssp statement) {
        return ModelCache.get(statement, SspSystem.class, () -> SSPS.read(statement, statement.getPath()));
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

    public static SspSystem contents(Ssp statement) {
        return SpecException.reading(statement, ModelPackage.Literals.SSP__PATH, reading(statement)::orThrow);
    }

    /** The components of those of a system's archives that can be read. */
    static Stream<SspComponent> components(SystemDeclaration system) {
        return Body.all(system, Ssp.class)
                .filter(statement -> statement.getPath() != null)
                .flatMap(statement ->
                        ModelCache.get(statement, SspComponent.class, () -> newComponents(statement)).stream());
    }

    /** Whether some of a system's instances are unknown, because an archive cannot be read or its parent is unknown. */
    public static boolean anyUnreadable(SystemDeclaration system) {
        return Inheritance.isBroken(system)
                || Body.all(system, Ssp.class)
                        .anyMatch(statement -> statement.getPath() == null
                                || reading(statement).contents() == null);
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
