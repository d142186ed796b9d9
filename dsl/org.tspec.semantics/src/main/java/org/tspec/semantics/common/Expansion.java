package org.tspec.semantics.common;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Expression;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.FunctionParameter;
import org.tspec.model.Job;
import org.tspec.model.Reference;
import org.tspec.model.Value;

/**
 * One use of a function or of a derived signal, while its definition is elaborated in the place of that use. An argument is
 * elaborated wherever its parameter stands, and so may be anything that could stand there.
 *
 * @param job the one that gives {@code duration} its value at the use
 * @param outer the expansion that holds the use
 * @param parts how many parts the outermost expansion has had so far
 */
public record Expansion(
        Value definition,
        Reference use,
        @Nullable Job job,
        @Nullable Expansion outer,
        AtomicInteger parts) {
    private static final int MOST_PARTS = 2000;
    private static final int LONGEST_CHAIN = 50;
    private static final ScopedValue<Optional<Expansion>> CURRENT = ScopedValue.newInstance();

    public static Optional<Expansion> current() {
        return CURRENT.orElse(Optional.empty());
    }

    /** Does work on a definition for one use. A mistake inside the definition is reported at the use. */
    public static <T> T of(Value definition, Reference use, @Nullable Job job, Supplier<T> work) {
        Expansion outer = current().orElse(null);
        var expansion = new Expansion(definition, use, job, outer, outer == null ? new AtomicInteger() : outer.parts);
        List<Value> chain = Stream.iterate(outer, Objects::nonNull, Expansion::outer)
                .map(Expansion::definition)
                .toList();
        if (chain.contains(definition)) {
            throw SpecException.elsewhere(); // The definition is reported as a cycle.
        }
        if (chain.size() >= LONGEST_CHAIN) {
            throw expansion.tooLarge("rests on a chain of more than " + LONGEST_CHAIN + " functions and signals");
        }
        try {
            return ScopedValue.where(CURRENT, Optional.of(expansion)).call(work::get);
        } catch (SpecException problem) {
            throw problem.place() == null || !EcoreUtil.isAncestor(definition, problem.place())
                    ? problem
                    : problem.movedTo(
                            use,
                            (definition instanceof DerivedSignal ? "in the signal '" : "in the function '")
                                    + definition.getName() + "', ");
        }
    }

    /** Does work on the argument that a parameter stands for, as it is at the call. */
    public static <T> T ofArgument(FunctionParameter parameter, Function<Expression, T> work) {
        Expansion call = current()
                .filter(expansion -> expansion.definition.equals(parameter.eContainer()))
                .orElseThrow(SpecException::elsewhere);
        int index = ((FunctionDeclaration) call.definition).getParameters().indexOf(parameter);
        Expression argument = call.use.getArguments().get(index);
        return ScopedValue.where(CURRENT, Optional.ofNullable(call.outer)).call(() -> work.apply(argument));
    }

    /** Counts one part of a definition. A definition that uses another twice doubles its size at each level. */
    public static void countPart() {
        Expansion expansion = current().orElse(null);
        if (expansion != null && expansion.parts.incrementAndGet() > MOST_PARTS) {
            throw expansion.tooLarge("has more than " + MOST_PARTS + " parts when it is written out");
        }
    }

    private SpecException tooLarge(String how) {
        return outer != null
                ? outer.tooLarge(how)
                : Problem.TOO_LARGE.at(use, "'" + definition.getName() + "' " + how, "simplify it");
    }
}
