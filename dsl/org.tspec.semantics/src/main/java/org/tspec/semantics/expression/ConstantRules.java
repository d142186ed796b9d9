package org.tspec.semantics.expression;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.model.Block;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.Reference;
import org.tspec.model.Variation;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.syntax.SpecFiles;

/** The values of {@code const} declarations, each computed once. */
public final class ConstantRules {
    /** How many constants may depend on each other in a row. */
    private static final int LONGEST_CHAIN = 50;

    /** The field under which the value of a constant that is no record is kept. */
    public static final String WHOLE = "";

    private ConstantRules() {}

    /** Computes a constant, and throws its own first mistake. */
    public static Map<String, TypedValue> check(Constant constant) {
        chainLength(constant, new ArrayList<>());
        return evaluate(constant.getValue());
    }

    static Set<String> fields(Constant constant) {
        return values(constant).keySet().stream()
                .filter(field -> !field.equals(WHOLE))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static TypedValue value(Reference use, Constant constant, @Nullable String field) {
        Map<String, TypedValue> values = values(constant);
        TypedValue value = values.get(field == null || values.containsKey(WHOLE) ? WHOLE : field);
        if (value != null) {
            return value;
        }
        throw field == null
                ? Problem.TYPE.at(
                        use,
                        "expected one value, but '" + constant.getName() + "' is a record",
                        "pick a field, as in " + constant.getName() + "."
                                + values.keySet().iterator().next())
                : Problem.UNKNOWN_FIELD.at(
                        use,
                        "'" + constant.getName() + "' has no field '" + field + "'",
                        "its fields are " + Hints.list(values.keySet()));
    }

    /** The value of each field, or the one value under {@link #WHOLE}. */
    public static Map<String, TypedValue> values(Constant constant) {
        Supplier<Map<String, TypedValue>> values = () -> Environment.cached(constant, constant, () -> check(constant));
        // No other check sees the constant with the values of a sweep.
        return Environment.isInCase() ? values.get() : quietly(values);
    }

    /** The values that a constant with this definition would have. */
    public static Map<String, TypedValue> evaluate(Expression expression) {
        Expression definition = resolved(expression);
        var elaborator = new Elaborator(ExpressionContext.CONSTANT, null);
        Set<String> fields = RecordShape.fields(definition);
        var values = new LinkedHashMap<String, TypedValue>();
        for (String field : fields.isEmpty() ? Set.of(WHOLE) : fields) {
            TypedValue value = elaborator.field(definition, fields.isEmpty() ? null : field);
            values.put(
                    field,
                    value.type() == ValueType.TEXT || value.type() == ValueType.ITEM
                            ? value
                            : TypedValue.literal(value.type(), StaticValue.finite(definition, value)));
        }
        return values;
    }

    /** The longest chain of constants from this one. It runs before evaluation, which thus cannot loop or go deep. */
    private static int chainLength(Constant constant, List<Constant> path) {
        if (path.contains(constant)) {
            String cycle = Stream.concat(path.stream().skip(path.indexOf(constant)), Stream.of(constant))
                    .map(Constant::getName)
                    .collect(Collectors.joining(" -> "));
            throw path.indexOf(constant) > 0
                    ? SpecException.elsewhere()
                    : Problem.CYCLE.atName(
                            constant,
                            "'" + constant.getName() + "' depends on itself: " + cycle,
                            "give one of them a plain value");
        }
        path.add(constant);
        Supplier<Integer> longest = () -> usedIn(constant).stream()
                .mapToInt(used -> 1 + chainLength(used, path))
                .max()
                .orElse(1);
        int length =
                path.size() > LONGEST_CHAIN ? 1 : Environment.cached(List.of("chain", constant), constant, longest);
        path.removeLast();
        if (path.size() + length > LONGEST_CHAIN) {
            throw Problem.TOO_LARGE.atName(
                    path.isEmpty() ? constant : path.getFirst(),
                    "this rests on a chain of more than " + LONGEST_CHAIN + " constants",
                    "give one of them a plain value");
        }
        return length;
    }

    /** Whether some parts use a constant that a job sweeps. */
    public static boolean dependOnSweep(Stream<? extends EObject> parts, Job job) {
        return Body.has(job, Variation.class)
                && !Collections.disjoint(
                        LanguageFeatures.first(feature -> feature.variedConstants(job))
                                .orElse(Set.of()),
                        usedBy(parts));
    }

    /** The constants that some parts of a spec use, also through other constants. */
    public static Set<Constant> usedBy(Stream<? extends EObject> parts) {
        List<Constant> direct = parts.flatMap(part -> usedIn(part).stream()).toList();
        return Sets.newHashSet(
                Traverser.<Constant>forGraph(ConstantRules::usedIn).breadthFirst(direct));
    }

    private static List<Constant> usedIn(EObject part) {
        return Definitions.allIn(part, Reference.class).stream()
                .map(Reference::getTarget)
                .filter(used -> used instanceof Constant && !used.eIsProxy())
                .map(Constant.class::cast)
                .toList();
    }

    /** The constants of a file: those at its top level, then those in its blocks. */
    static Stream<Constant> in(Resource file) {
        return Stream.concat(
                SpecFiles.declarations(file, Constant.class),
                SpecFiles.declarations(file, Block.class).flatMap(block -> Body.all(block, Constant.class)));
    }
}
