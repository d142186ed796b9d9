package org.tspec.semantics.option;

import static org.tspec.semantics.common.SpecException.quietly;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.model.Block;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.Matches;
import org.tspec.model.Option;
import org.tspec.model.Reference;
import org.tspec.model.With;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.RecordShape;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.syntax.SourceText;

/** The options that one block or one {@code matches} sets. A value that is not allowed throws a {@link SpecException}. */
public record Options(EObject owner) implements OptionDefinition.Values {
    /** The option that every kind of job has. */
    public static final OptionDefinition TAGS = new OptionDefinition(
            "tags",
            OptionDefinition.Kind.TEXT,
            OptionDefinition.Default.of("none"),
            "Words by which --only selects the job, with commas between them.");

    public static Options on(EObject owner) {
        return new Options(owner);
    }

    /** The options that an owner can have. */
    public static List<OptionDefinition> knownTo(EObject owner) {
        List<OptionDefinition> own =
                LanguageFeatures.first(feature -> feature.optionsOf(owner)).orElse(List.of());
        return owner instanceof Job
                ? Stream.concat(own.stream(), Stream.of(TAGS)).toList()
                : own;
    }

    /** The options that an owner sets. */
    public static Stream<Option> givenIn(EObject owner) {
        return owner instanceof Matches matches ? matches.getOptions().stream() : Body.options((Block) owner);
    }

    /** Where the owner sets an option. */
    public Optional<Option> in(OptionDefinition option) {
        return givenIn(owner)
                .filter(given -> option.key().equals(given.getKey()))
                .findFirst();
    }

    /** The expression that the owner gives an option. */
    public Optional<Expression> valueOf(OptionDefinition option) {
        return in(option).map(Option::getValue);
    }

    @Override
    public boolean isGiven(OptionDefinition option) {
        return in(option).isPresent();
    }

    @Override
    public Optional<String> text(OptionDefinition option) {
        return in(option).map(given -> textOrWord(option, given.getValue()));
    }

    @Override
    public double number(OptionDefinition option) {
        return number(option, null);
    }

    /** The value of a time. */
    public long nanos(OptionDefinition option) {
        return Times.nanos(number(option));
    }

    /** Of an option that may be a record, the number for one channel. */
    public double number(OptionDefinition option, @Nullable String channel) {
        Optional<Expression> given = valueOf(option);
        if (given.isEmpty() || (channel != null && leavesOut(given.get(), channel))) {
            return quietly(() -> option.fallback().value().applyAsDouble(this));
        }
        Expression expression = given.get();
        OptionDefinition.Kind kind = option.kind();
        if (kind.form() == OptionDefinition.Form.SWITCH) {
            return StaticValue.truth(expression) ? 1 : 0;
        }
        double value;
        if (kind.form() == OptionDefinition.Form.TIME) {
            value = kind.least() < 0
                    ? StaticValue.signedSeconds(expression)
                    : Times.seconds(StaticValue.nanos(expression));
        } else {
            value = StaticValue.plainNumber(expression, channel);
        }
        if (!kind.admits(value)) {
            throw Problem.OUT_OF_RANGE.at(
                    expression, "'" + option.key() + "' cannot be " + Numbers.exact(value), "give " + kind.phrase());
        }
        return value;
    }

    private static boolean leavesOut(Expression value, String channel) {
        Set<String> fields = RecordShape.fields(value);
        return !fields.isEmpty() && !fields.contains(channel);
    }

    /**
     * The words that an expression may be; none unless it is the whole value of an option that takes a word. A word looks
     * like a name, but is declared by its option alone.
     */
    public static List<String> wordsFor(EObject expression) {
        return expression instanceof Reference
                        && expression.eContainer() instanceof Option option
                        && option.eContainer() instanceof With with
                ? knownTo(with.eContainer()).stream()
                        .filter(known -> known.key().equals(option.getKey()))
                        .flatMap(known -> known.kind().words().stream())
                        .toList()
                : List.of();
    }

    /** A word hides a constant of its name. */
    private static String textOrWord(OptionDefinition option, Expression expression) {
        List<String> words = option.kind().words();
        boolean bare = !wordsFor(expression).isEmpty()
                && (words.contains(SourceText.text(expression)) || !namesConstant((Reference) expression));
        String text = bare ? SourceText.text(expression) : quotedText(option, expression);
        if (!words.isEmpty() && !words.contains(text)) {
            throw Problem.OUT_OF_RANGE.at(
                    expression,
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

    private static String quotedText(OptionDefinition option, Expression expression) {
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
