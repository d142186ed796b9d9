package org.tspec.semantics.common;

import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.model.Block;
import org.tspec.model.Input;
import org.tspec.model.Option;
import org.tspec.model.Sequence;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.model.With;

/** Finds statements in the body of a block, where their order does not matter. */
public final class Body {
    private Body() {}

    /** With those that a system inherits. */
    public static <T> Stream<T> all(Block block, Class<T> kind) {
        return (Inheritance.hasParent(block)
                        ? Inheritance.statements((SystemDeclaration) block)
                        : block.getStatements())
                .stream().filter(kind::isInstance).map(kind::cast);
    }

    public static <T> Optional<T> first(Block block, Class<T> kind) {
        return all(block, kind).findFirst();
    }

    /** The options of all its {@code with} statements. */
    public static Stream<Option> options(Block block) {
        return all(block, With.class).flatMap(with -> with.getOptions().stream());
    }

    public static boolean has(Block block, Class<?> kind) {
        return first(block, kind).isPresent();
    }

    /** Those of its own, and those in its sequence. */
    public static <T> Stream<T> withSteps(Block block, Class<T> kind) {
        return block.getStatements().stream()
                .flatMap(statement ->
                        statement instanceof Sequence sequence ? sequence.getSteps().stream() : Stream.of(statement))
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** The input that a statement drives or varies. It is in a feature called input, so a new statement is covered as it is. */
    public static Optional<Input> inputOf(Statement statement) {
        return feature(statement, "input", Input.class);
    }

    /** The variable that a statement sets, varies or disturbs. Likewise, it is in a feature called target. */
    public static Optional<VariableReference> targetOf(Statement statement) {
        return feature(statement, "target", VariableReference.class);
    }

    private static <T> Optional<T> feature(Statement statement, String name, Class<T> kind) {
        return Optional.ofNullable(statement.eClass().getEStructuralFeature(name))
                .map(statement::eGet)
                .filter(kind::isInstance)
                .map(kind::cast);
    }
}
