package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.Hints;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Option;
import org.tspec.model.Reference;
import org.tspec.model.With;

/** The options whose values are texts or words. A word looks like a name, but is declared by its option alone. */
public final class OptionTexts {
    private OptionTexts() {}

    /** The words that an expression may be; none unless it is the whole value of an option that takes a word. */
    public static List<String> wordsFor(EObject expression) {
        return expression instanceof Reference
                        && expression.eContainer() instanceof Option option
                        && option.eContainer() instanceof With with
                ? Options.of(with.eContainer()).stream()
                        .filter(known -> known.key().equals(option.getKey()))
                        .flatMap(known -> known.kind().words().stream())
                        .toList()
                : List.of();
    }

    /** A word hides a constant of its name. */
    static String value(Options option, Expression expression) {
        List<String> words = option.kind().words();
        boolean bare = !wordsFor(expression).isEmpty()
                && (words.contains(Sources.text(expression)) || !namesConstant((Reference) expression));
        String text = bare ? Sources.text(expression) : text(option, expression);
        if (!words.isEmpty() && !words.contains(text)) {
            throw new Problem(
                    expression,
                    "out-of-range",
                    "'" + option.key() + "' cannot be '" + text + "'",
                    Hints.nearest(text, words)
                            .filter(_ -> bare)
                            .map(nearest -> "did you mean '" + nearest + "'?")
                            .orElse("give " + option.kind().phrase()));
        }
        return text;
    }

    /** What an unknown name refers to is a proxy, which has the class of a constant too. */
    private static boolean namesConstant(Reference reference) {
        return reference.getTarget() instanceof Constant constant && !constant.eIsProxy();
    }

    private static String text(Options option, Expression expression) {
        Typed value = Elaborator.forConstantsAt(expression).scalar(expression);
        if (value.type() != Type.TEXT) {
            throw option.kind().words().isEmpty()
                    ? TypeRules.mismatch(expression, "text", value, "put it in double quotes")
                    : TypeRules.mismatch(
                            expression, "a word", value, "give " + option.kind().phrase());
        }
        return value.text();
    }
}
