package org.tspec.semantics.system;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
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
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.SspComponent;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;

/** Looks up the FMUs that a spec names, and their variables. */
public final class Fmus {
    private static final FileCache<FmuArchive> ARCHIVES = new FileCache<>(32, FmuArchive::open);
    private static final Map<FmuArchive, Map<String, String>> HINTS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final int MOST_HINTS = 4096;

    private Fmus() {}

    public static FmuArchive archive(FmuInstance instance) {
        if (instance instanceof SspComponent component) {
            return Objects.requireNonNull(
                    Ssps.system(component.getOrigin()).components().get(component.getName()));
        }
        // Every use of a variable asks, so a failure is kept too.
        return ModelCache.get(instance, FmuArchive.class, () -> read(instance))
                .orThrowAt(instance, ModelPackage.Literals.FMU_INSTANCE__PATH);
    }

    /** The specs of one folder open each archive once. */
    private static FileCache.Reading<FmuArchive> read(FmuInstance instance) {
        Path folder = SourceText.file(instance.eResource()).getParent();
        return ModelCache.get(
                instance.eResource().getResourceSet(),
                Arrays.asList(FmuArchive.class, folder, instance.getPath()),
                () -> ARCHIVES.read(instance, instance.getPath()));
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
        return SpecException.quietly(() -> archive(instance)).description().variables();
    }

    /** The variable of a port, whose own mistakes are reported there. */
    public static Variable variableOf(Port port) {
        return SpecException.quietly(() -> variable(SpecException.resolved(port).getBinding()));
    }

    public static Variable variable(VariableReference reference) {
        FmuInstance instance =
                SpecException.resolved(SpecException.resolved(reference).getInstance());
        Map<String, Variable> variables = variables(instance);
        String name = variables.containsKey(reference.getVariable())
                ? reference.getVariable()
                : reference
                        .getVariable()
                        .substring(Ssps.nestedPart(instance, reference).length());
        Variable variable = variables.get(name);
        if (variable == null) {
            throw new SpecException(
                    reference,
                    ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE,
                    "unknown-variable",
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
            throw new SpecException(
                    reference,
                    "causality",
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
            throw new SpecException(
                    place,
                    "no-item",
                    "'" + variable.name() + "' is an enumeration that has no item with the value "
                            + Numbers.exact(value),
                    "give " + variable.describeValues());
        }
    }

    /** Elaborates a value that is given to a variable. */
    public static TypedValue valueFor(Variable variable, Expression expression, Elaborator elaborator) {
        TypedValue value = elaborator.scalar(expression);
        ValueType wanted = typeOf(variable);
        if (wanted == ValueType.TEXT && value.type() != ValueType.TEXT) {
            throw TypeRules.mismatch(expression, "text", value, "put it in double quotes");
        } else if (wanted == ValueType.BOOLEAN) {
            TypeRules.condition(expression, value);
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
            double number = Values.finite(expression, value);
            requireItem(variable, number, expression);
            if (variable.type() == Variable.Type.INTEGER && !variable.storage().holds(number)) {
                throw new SpecException(
                        expression,
                        TypeRules.CODE,
                        "'" + variable.name() + "' is of the type "
                                + variable.storage().fmi3Name() + ", which cannot hold " + Numbers.exact(number),
                        "give a whole number in its range");
            }
        }
        return value;
    }
}
