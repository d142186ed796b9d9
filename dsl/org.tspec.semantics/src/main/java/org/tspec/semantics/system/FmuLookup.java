package org.tspec.semantics.system;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.Unit;
import org.tspec.expression.Expr;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.model.Assignment;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.SspComponent;
import org.tspec.model.SspTopSystem;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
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

    private FmuLookup() {}

    public static FmuArchive archive(FmuInstance instance) {
        if (instance instanceof SspComponent component) {
            return Objects.requireNonNull(
                    SspLookup.contents(component.getOrigin()).components().get(component.getName()));
        }
        if (instance instanceof SspTopSystem) {
            throw SpecException.elsewhere();
        }
        // Every use of a variable asks, so a failure is kept too.
        var reading = ModelCache.get(instance, FmuArchive.class, () -> ARCHIVES.read(instance, instance.getPath()));
        FmuArchive declared =
                SpecException.reading(instance, ModelPackage.Literals.FMU_INSTANCE__PATH, reading::orThrow);
        return declared.description().majorVersion() < 3 || !(instance.eContainer() instanceof SystemDeclaration system)
                ? declared
                : Environment.cached(
                        List.of(FmuArchive.class, instance), instance, () -> configured(declared, instance, system));
    }

    /** With the values that its system gives to its structural parameters. */
    private static FmuArchive configured(FmuArchive declared, FmuInstance instance, SystemDeclaration system) {
        var values = new LinkedHashMap<String, Double>();
        for (Assignment set : Body.all(system, Assignment.class).toList()) {
            Variable variable = set.getTarget() != null
                            && instance.equals(set.getTarget().getInstance())
                    ? declared.description().variables().get(set.getTarget().getVariable())
                    : null;
            if (variable != null && variable.isStructural()) {
                values.put(
                        variable.name(),
                        valueFor(variable, set.getValue(), Elaborator.forConstantsAt(set))
                                .value());
            }
        }
        return SpecException.reading(
                instance, ModelPackage.Literals.FMU_INSTANCE__PATH, () -> declared.configured(values));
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
        return instance instanceof SspTopSystem top
                ? SspLookup.variables(top)
                : quietly(() -> archive(instance)).description().variables();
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
                    instance instanceof SspTopSystem
                            ? Hints.forUnknown(
                                    name,
                                    variables.keySet(),
                                    "none of its connectors leads to a component; name a variable of one")
                            : hintFor(name, archive(instance)));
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
            return inUnitOf(variable, value, expression);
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

    /** A constant time is converted for a variable that is in another unit of time than s. A product, as deg.s/rad, is none. */
    private static TypedValue inUnitOf(Variable variable, TypedValue time, Expression expression) {
        return Unit.named("s")
                .conversionTo(variable.declaredUnit())
                .filter(_ -> time.constant() && variable.unit().matches("\\p{L}+"))
                .map(conversion ->
                        TypedValue.literal(ValueType.NUMBER, conversion.apply(StaticValue.finite(expression, time))))
                .orElseThrow(() -> TypeRules.mismatch(
                        expression,
                        variable.unit().isEmpty() ? "a plain number" : "a number in " + variable.unit(),
                        time,
                        "leave out the unit"));
    }

    /** Whether some of a system's instances are unknown, because an archive cannot be read or its parent is unknown. */
    public static boolean anyUnreadable(SystemDeclaration system) {
        return Inheritance.isBroken(system) || SspLookup.anyUnreadable(system);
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
