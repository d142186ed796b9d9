package org.tspec.dsl.internal.semantics;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.Falsify;
import org.tspec.model.LocalizeNetwork;
import org.tspec.model.LocalizeSystem;
import org.tspec.model.Matches;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.Metamorphic;
import org.tspec.model.Option;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Search;
import org.tspec.model.SystemDeclaration;

/**
 * An option that {@code with} can set. Each kind of owner has a table of them, such as {@link SearchOptions}, which
 * feeds validation, the defaults and the manual. An owner is a block or a {@code matches}.
 */
public record Options(String key, Kind kind, Default fallback, String help) {
    /** How a value is written. */
    public enum Form {
        SWITCH,
        TIME,
        NUMBER,
        WHOLE,
        /** A number, or a record of numbers by channel. */
        PER_CHANNEL,
        TEXT,
        /** One of a few words, with or without quotes. */
        WORD
    }

    /** The values that an option takes. */
    public record Kind(Form form, String phrase, double least, double most, List<String> words) {
        static final Kind TEXT = new Kind(Form.TEXT, "text", 0, 0);
        public static final Kind SWITCH = new Kind(Form.SWITCH, "true or false", 0, 1);
        static final Kind TIME = new Kind(Form.TIME, "a time", 0, Times.MOST_SECONDS);
        static final Kind CLOCK_TIME =
                new Kind(Form.TIME, "a time from -4e9 s to 4e9 s", -Times.MOST_START_SECONDS, Times.MOST_START_SECONDS);
        static final Kind POSITIVE_TIME = new Kind(Form.TIME, "a time above 0", 1e-9, Times.MOST_SECONDS);
        static final Kind POSITIVE = new Kind(Form.NUMBER, "a number above 0", Double.MIN_NORMAL, Double.MAX_VALUE);
        static final Kind PER_CHANNEL = new Kind(
                Form.PER_CHANNEL,
                "a number above 0, or a record of them by channel",
                Double.MIN_NORMAL,
                Double.MAX_VALUE);
        static final Kind NOT_NEGATIVE = new Kind(Form.NUMBER, "a number from 0", 0, Double.MAX_VALUE);
        static final Kind FROM_ONE = new Kind(Form.NUMBER, "a number from 1", 1, Double.MAX_VALUE);
        static final Kind SHARE = new Kind(Form.NUMBER, "a number from 0 to 1", 0, 1);
        static final Kind COUNT = whole(1, 10_000);
        static final Kind COUNT_FROM_ZERO = whole(0, 100_000);

        Kind(Form form, String phrase, double least, double most) {
            this(form, phrase, least, most, List.of());
        }

        static Kind oneOf(String... words) {
            return new Kind(Form.WORD, "one of " + String.join(", ", words), 0, 0, List.of(words));
        }

        static Kind whole(int least, int most) {
            return new Kind(Form.WHOLE, "a whole number from " + least + " to " + most, least, most);
        }

        boolean admits(double value) {
            return value >= least && value <= most && (form != Form.WHOLE || value == Math.rint(value));
        }
    }

    /** Derives a default from the rest of a block. */
    public interface Derivation {
        double value(Block block, Systems.@Nullable Channel channel);
    }

    /** The value of an option that is not given: {@code fixed}, unless it has a derivation. */
    public record Default(
            String phrase, double fixed, @Nullable Derivation derivation) {
        Default(String phrase, Derivation derivation) {
            this(phrase, Double.NaN, derivation);
        }

        /** For a text or a word, where the phrase is the value or says how the job finds one. */
        static Default of(String phrase) {
            return of(Double.NaN, phrase);
        }

        static Default of(double value, String phrase) {
            return new Default(phrase, value, null);
        }

        double value(EObject owner, Systems.@Nullable Channel channel) {
            return derivation == null ? fixed : derivation.value((Block) owner, channel);
        }
    }

    /** The options of all owners. */
    public static Options[] values() {
        return Stream.of(
                        SystemOptions.ALL,
                        MatchOptions.ALL,
                        FalsifyOptions.ALL,
                        SearchOptions.ALL,
                        GameOptions.OF_MERGE,
                        GameOptions.OF_PLAY,
                        MetamorphicOptions.OF_FORECASTING,
                        MetamorphicOptions.OF_CORRELATION,
                        LocalizeOptions.OF_SYSTEM,
                        LocalizeOptions.OF_NETWORK)
                .flatMap(List::stream)
                .toArray(Options[]::new);
    }

    /** The options that an owner can have. */
    public static List<Options> of(EObject owner) {
        return switch (owner) {
            case SystemDeclaration _ -> SystemOptions.ALL;
            case Matches _ -> MatchOptions.ALL;
            case Falsify _ -> FalsifyOptions.ALL;
            case Search _ -> SearchOptions.ALL;
            case MergeDeclaration _ -> GameOptions.OF_MERGE;
            case PlayDeclaration _ -> GameOptions.OF_PLAY;
            case Metamorphic job -> MetamorphicOptions.of(job);
            case LocalizeSystem _ -> LocalizeOptions.OF_SYSTEM;
            case LocalizeNetwork _ -> LocalizeOptions.OF_NETWORK;
            default -> List.of();
        };
    }

    /** The options that an owner sets. */
    public static Stream<Option> given(EObject owner) {
        return owner instanceof Matches matches ? matches.getOptions().stream() : Blocks.options((Block) owner);
    }

    /** The option's row in the manual's table: its name, values, default and meaning. */
    public String manualRow() {
        return "| `" + key + "` | " + kind.phrase() + " | " + fallback.phrase() + " | " + help + " |";
    }

    /** Where an owner sets the option. */
    public Optional<Option> in(EObject owner) {
        return given(owner).filter(option -> key.equals(option.getKey())).findFirst();
    }

    /** The value, given or by default; a time is in seconds. Throws a {@link Problem} for a value that is not allowed. */
    public double number(EObject owner) {
        return number(owner, null);
    }

    /** The value of a text or of a word, if it is given. Throws a {@link Problem} for one that is not allowed. */
    public Optional<String> text(EObject owner) {
        return in(owner).map(option -> OptionTexts.value(this, option.getValue()));
    }

    /** The value of a word whose default is one too. */
    public String word(EObject owner) {
        return text(owner).orElse(fallback.phrase());
    }

    /** The value of an option that is true or false. */
    public boolean isOn(EObject owner) {
        return number(owner) != 0;
    }

    double number(EObject owner, Systems.@Nullable Channel channel) {
        Optional<Expression> given = in(owner).map(Option::getValue);
        if (given.isEmpty() || (channel != null && leavesOut(given.get(), channel))) {
            // Rounded, so that the printed default can be pinned in the spec without changing the results.
            return Problem.quietly(() -> Numbers.rounded(fallback.value(owner, channel), 12));
        }
        Expression expression = given.get();
        if (kind.form() == Form.SWITCH) {
            return Values.truth(expression) ? 1 : 0;
        }
        double value;
        if (kind.form() == Form.TIME) {
            value = kind.least() < 0 ? Values.signedSeconds(expression) : Times.seconds(Values.nanos(expression));
        } else {
            value = Values.plainNumber(expression, channel == null ? null : channel.name());
        }
        if (!kind.admits(value)) {
            throw new Problem(
                    expression,
                    "out-of-range",
                    "'" + key + "' cannot be " + Numbers.exact(value),
                    "give " + kind.phrase());
        }
        return value;
    }

    private static boolean leavesOut(Expression value, Systems.Channel channel) {
        Set<String> fields = Shapes.fields(value);
        return !fields.isEmpty() && !fields.contains(channel.name());
    }
}
