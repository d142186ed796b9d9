package org.tspec.semantics.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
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
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.model.Block;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.syntax.SpecFiles;

/** The values of {@code const} declarations, each computed once. */
public final class Constants {
    /** How many constants may depend on each other in a row. */
    private static final int LONGEST_CHAIN = 50;

    /** The field under which the value of a constant that is no record is kept. */
    public static final String WHOLE = "";

    private Constants() {}

    /** Checks a constant, and throws its own first mistake. */
    public static void check(Constant constant) {
        chainLength(constant, new ArrayList<>());
        evaluate(constant.getValue());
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
                ? new SpecException(
                        use,
                        TypeRules.CODE,
                        "expected one value, but '" + constant.getName() + "' is a record",
                        "pick a field, as in " + constant.getName() + "."
                                + values.keySet().iterator().next())
                : new SpecException(
                        use,
                        "unknown-field",
                        "'" + constant.getName() + "' has no field '" + field + "'",
                        "its fields are " + Hints.list(values.keySet()));
    }

    /** The value of each field, or the one value under {@link #WHOLE}. */
    public static Map<String, TypedValue> values(Constant constant) {
        Map<Constant, Map<String, TypedValue>> bound = Bindings.constants().orElse(null);
        if (bound == null) {
            return SpecException.quietly(() -> cached("values", constant, () -> {
                chainLength(constant, new ArrayList<>());
                return evaluate(constant.getValue());
            }));
        }
        Map<String, TypedValue> values = bound.get(constant);
        if (values == null) {
            // Not quietly: no other check sees the constant with the values of a sweep.
            chainLength(constant, new ArrayList<>());
            values = evaluate(constant.getValue());
            bound.put(constant, values);
        }
        return values;
    }

    /** The values that a constant with this definition would have. */
    public static Map<String, TypedValue> evaluate(Expression expression) {
        Expression definition = SpecException.resolved(expression);
        var elaborator = new Elaborator(ExpressionContext.CONSTANT, null);
        Set<String> fields = Shapes.fields(definition);
        var values = new LinkedHashMap<String, TypedValue>();
        for (String field : fields.isEmpty() ? Set.of(WHOLE) : fields) {
            TypedValue value = elaborator.field(definition, fields.isEmpty() ? null : field);
            values.put(
                    field,
                    value.type() == ValueType.TEXT
                            ? value
                            : TypedValue.literal(value.type(), Values.finite(definition, value)));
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
                    : SpecException.atName(
                            constant,
                            "cycle",
                            "'" + constant.getName() + "' depends on itself: " + cycle,
                            "give one of them a plain value");
        }
        path.add(constant);
        int length = path.size() > LONGEST_CHAIN
                ? 1
                : cached(
                        "chain",
                        constant,
                        () -> 1
                                + EcoreUtil2.eAllOfType(constant, Reference.class).stream()
                                        .map(Reference::getTarget)
                                        .filter(used -> used instanceof Constant && !used.eIsProxy())
                                        .mapToInt(used -> chainLength((Constant) used, path))
                                        .max()
                                        .orElse(0));
        path.removeLast();
        if (path.size() + length > LONGEST_CHAIN) {
            throw SpecException.atName(
                    path.isEmpty() ? constant : path.getFirst(),
                    "too-large",
                    "this rests on a chain of more than " + LONGEST_CHAIN + " constants",
                    "give one of them a plain value");
        }
        return length;
    }

    private static <T> T cached(String what, Constant constant, Supplier<T> computation) {
        var resource = (XtextResource) constant.eResource();
        return resource.getCache().get(List.of(what, constant), resource, computation::get);
    }

    /** The constants that some parts of a spec use, also through other constants. */
    public static Set<Constant> usedBy(Stream<? extends EObject> parts) {
        var used = new HashSet<Constant>();
        var waiting = new ArrayDeque<EObject>(parts.toList());
        while (!waiting.isEmpty()) {
            for (Reference reference : EcoreUtil2.eAllOfType(waiting.remove(), Reference.class)) {
                if (reference.getTarget() instanceof Constant constant && used.add(constant)) {
                    waiting.add(constant);
                }
            }
        }
        return used;
    }

    /** The constants of a file: those at its top level, then those in its blocks. */
    static Stream<Constant> in(Resource file) {
        return Stream.concat(
                SpecFiles.declarations(file, Constant.class),
                SpecFiles.declarations(file, Block.class).flatMap(block -> Blocks.all(block, Constant.class)));
    }
}
