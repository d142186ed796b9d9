package org.tspec.semantics.common;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.jspecify.annotations.Nullable;
import org.tspec.core.option.OptionDefinition;
import org.tspec.fmi.Variable;
import org.tspec.io.table.Table;
import org.tspec.model.Constant;
import org.tspec.model.Declaration;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.Named;
import org.tspec.model.Reference;
import org.tspec.model.VariableReference;

/**
 * A part of the language, as a service. The scopes, the elaborator and the editors name no feature, but ask each in turn.
 * A feature answers with nothing for what is not its own, and holds no state.
 *
 * <p>A resource {@code help.properties} beside its class gives the editors the texts and templates of its keywords.
 */
public interface LanguageFeature {
    // Declarations

    /** Checks a declaration that is no job. */
    default void checkDeclaration(Declaration declaration, ProblemReporter reporter) {}

    /** All that {@code with} can set in a block or an expression. */
    default Optional<List<OptionDefinition>> optionsOf(EObject owner) {
        return Optional.empty();
    }

    /** The duration of a job that declares none. */
    default Optional<Long> impliedDurationNanos(Job job) {
        return Optional.empty();
    }

    /** The constants that have other values in the cases of a job. */
    default Optional<Set<Constant>> variedConstants(Job job) {
        return Optional.empty();
    }

    // Names

    default List<? extends BuiltinName> builtins() {
        return List.of();
    }

    /** The elements of a kind that a part of a spec sees, before those of its file. The first of each name counts. */
    default Stream<? extends Named> localNames(EObject user, Class<? extends Named> kind) {
        return Stream.empty();
    }

    /** Whether a part cannot know its local names, because of a mistake that is reported elsewhere. */
    default boolean lacksLocalNames(EObject user) {
        return false;
    }

    /** Whether a built-in name means nothing at a part, so that no hint should offer it. It is in scope to be told so. */
    default boolean excludes(EObject user, BuiltinName builtin) {
        return false;
    }

    /** What messages call the elements of a class, where that is not the keyword which declares them. */
    default Optional<String> noun(EClass kind) {
        return Optional.empty();
    }

    // Expressions

    /** Lowers an expression, or one field of it. If it is a {@link Reference}, its target is resolved. */
    default Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        return Optional.empty();
    }

    /** The fields of an expression, where they are not those of its operands. */
    default Optional<Set<String>> fields(Expression expression) {
        return Optional.empty();
    }

    /** The context of the expressions in a part. It must be decided without following a reference. */
    default Optional<ExpressionContext> contextIn(EObject part) {
        return Optional.empty();
    }

    // Editors

    /** The words to propose for a part that holds a plain word, which no link leads from. */
    default Optional<Words> words(EObject part) {
        return Optional.empty();
    }

    /** The table whose columns a part may name. */
    default Optional<Table> tableAt(EObject part) {
        return Optional.empty();
    }

    /** The variables of an FMU to propose for a reference, the likeliest group first. */
    default Optional<List<Predicate<Variable>>> fittingVariables(VariableReference reference) {
        return Optional.empty();
    }

    /** The parts that hold a declaration's name as a plain word, and so must be renamed with it. */
    default Set<EObject> namesakes(Named declaration, List<Resource> files) {
        return Set.of();
    }

    /** How a renaming has changed the meaning of a file, if all its links lead where they did. */
    default Optional<String> changeOfMeaning(Resource before, Resource after) {
        return Optional.empty();
    }

    /**
     * Proposals.
     *
     * @param detail what each of them is
     * @param names whether they are names, which may need backticks
     */
    record Words(List<String> labels, String detail, boolean names) {}
}
