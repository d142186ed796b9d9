package org.tspec.semantics.option;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.option.OptionDefinition;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Option;
import org.tspec.model.Reference;
import org.tspec.model.With;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.TypedValue;
import org.tspec.semantics.expression.ValueType;
import org.tspec.syntax.SourceText;

/** The options whose values are texts or words. A word looks like a name, but is declared by its option alone. */
public final class OptionTexts {
    private OptionTexts() {}

    /** The words that an expression may be; none unless it is the whole value of an option that takes a word. */
    public static List<String> wordsFor(EObject expression) {
        return expression instanceof Reference
                        && expression.eContainer() instanceof Option option
                        && option.eContainer() instanceof With with
                ? Options.knownTo(with.eContainer()).stream()
                        .filter(known -> known.key().equals(option.getKey()))
                        .flatMap(known -> known.kind().words().stream())
                        .toList()
                : List.of();
    }

    /** A word hides a constant of its name. */
    static String value(OptionDefinition option, Expression expression) {
        List<String> words = option.kind().words();
        boolean bare = !wordsFor(expression).isEmpty()
                && (words.contains(SourceText.text(expression)) || !namesConstant((Reference) expression));
        String text = bare ? SourceText.text(expression) : text(option, expression);
        if (!words.isEmpty() && !words.contains(text)) {
            throw new SpecException(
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

    private static String text(OptionDefinition option, Expression expression) {
        TypedValue value = Elaborator.forConstantsAt(expression).scalar(expression);
        if (value.type() != ValueType.TEXT) {
            throw option.kind().words().isEmpty()
                    ? TypeRules.mismatch(expression, "text", value, "put it in double quotes")
                    : TypeRules.mismatch(
                            expression, "a word", value, "give " + option.kind().phrase());
        }
        return value.text();
    }
}
