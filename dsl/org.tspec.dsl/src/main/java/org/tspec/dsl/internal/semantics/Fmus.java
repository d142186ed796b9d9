package org.tspec.dsl.internal.semantics;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.ValueConverters;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelPackage;
import org.tspec.model.SspComponent;
import org.tspec.model.VariableReference;

/** Looks up the FMUs that a spec names, and their variables. */
public final class Fmus {
    private Fmus() {}

    /** The archives that one resource set has opened. */
    private static final class Opened extends AdapterImpl {
        private final Map<Path, FmuArchive> archives = new HashMap<>();
    }

    public static FmuArchive archive(FmuInstance instance) {
        if (instance instanceof SspComponent component) {
            return Objects.requireNonNull(
                    Ssps.system(component.getOrigin()).components().get(component.getName()));
        }
        ResourceSet resources = instance.eResource().getResourceSet();
        Opened opened = resources.eAdapters().stream()
                .filter(Opened.class::isInstance)
                .map(Opened.class::cast)
                .findFirst()
                .orElseGet(() -> {
                    var created = new Opened();
                    resources.eAdapters().add(created);
                    return created;
                });
        try {
            Path file = Sources.resolve(instance, instance.getPath());
            FmuArchive archive = opened.archives.get(file);
            if (archive == null) {
                archive = FmuArchive.open(file);
                opened.archives.put(file, archive);
            }
            return archive;
        } catch (InputException failure) {
            throw new Problem(instance, ModelPackage.Literals.FMU_INSTANCE__PATH, failure);
        }
    }

    public static Variable variable(VariableReference reference) {
        FmuInstance instance = Problem.resolved(Problem.resolved(reference).getInstance());
        Map<String, Variable> variables =
                Problem.quietly(() -> archive(instance)).description().variables();
        String name = variables.containsKey(reference.getVariable())
                ? reference.getVariable()
                : reference
                        .getVariable()
                        .substring(Ssps.nestedPart(instance, reference).length());
        Variable variable = variables.get(name);
        if (variable == null) {
            String hint = Hints.nearest(name, variables.keySet())
                    .map(nearest -> "did you mean '" + ValueConverters.quoteIfNeeded(nearest) + "'?")
                    .orElse("its variables are " + Hints.list(variables.keySet()));
            throw new Problem(
                    reference,
                    ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE,
                    "unknown-variable",
                    "'" + instance.getName() + "' has no variable '" + name + "'",
                    hint);
        }
        return variable;
    }

    /** The variable, if it is fit for a use. {@code use} completes "cannot ...", and {@code cure} starts the list. */
    public static Variable variable(VariableReference reference, Predicate<Variable> fit, String use, String cure) {
        Variable variable = variable(reference);
        if (!fit.test(variable)) {
            List<String> fitting = archive(reference.getInstance()).description().variables().values().stream()
                    .filter(fit)
                    .map(Variable::name)
                    .toList();
            throw new Problem(
                    reference,
                    "causality",
                    "'" + variable.name() + "' is " + variable.causality().phrase() + " of '"
                            + reference.getInstance().getName() + "' and cannot " + use,
                    fitting.isEmpty() ? "this FMU has no variable that can" : cure + " " + Hints.list(fitting));
        }
        return variable;
    }

    /** The type that a variable has in expressions. */
    public static Type typeOf(Variable variable) {
        return switch (variable.type()) {
            case BOOLEAN -> Type.BOOLEAN;
            case STRING -> Type.TEXT;
            case INTEGER -> Type.NUMBER;
            case REAL -> variable.unit().isEmpty() || variable.unit().equals("s") ? Type.UNITLESS : Type.NUMBER;
        };
    }

    /** Elaborates a value that is given to a variable. */
    public static Typed valueFor(Variable variable, Expression expression, Elaborator elaborator) {
        Typed value = elaborator.scalar(expression);
        Type wanted = typeOf(variable);
        if (wanted == Type.TEXT && value.type() != Type.TEXT) {
            throw TypeRules.mismatch(expression, "text", value, "put it in double quotes");
        } else if (wanted == Type.BOOLEAN) {
            TypeRules.condition(expression, value);
        } else if (wanted.isNumeric()
                && TypeRules.number(expression, value).type() == Type.TIME
                && wanted == Type.NUMBER) {
            throw TypeRules.mismatch(
                    expression,
                    variable.unit().isEmpty() ? "a plain number" : "a number in " + variable.unit(),
                    value,
                    "leave out the unit");
        }
        if (value.constant() && wanted.isNumeric()) {
            double number = Values.finite(expression, value);
            if (variable.type() == Variable.Type.INTEGER && !variable.storage().holds(number)) {
                throw new Problem(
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
