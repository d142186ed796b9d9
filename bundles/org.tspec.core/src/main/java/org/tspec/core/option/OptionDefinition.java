package org.tspec.core.option;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.tspec.core.trace.Times;

/**
 * An option that {@code with} can set. Each kind of job has a table of them, which feeds validation, the defaults, the
 * editors and the manual.
 */
public record OptionDefinition(String key, Kind kind, Default fallback, String help) {
    /** An option that is true or false. */
    public static OptionDefinition flag(String key, boolean fallback, String help) {
        return new OptionDefinition(key, Kind.SWITCH, Default.of(fallback ? 1 : 0, String.valueOf(fallback)), help);
    }

    /** A number without a unit, whose default is fixed. */
    public static OptionDefinition number(String key, Kind kind, double fallback, String help) {
        return new OptionDefinition(
                key,
                kind,
                Default.of(
                        fallback,
                        BigDecimal.valueOf(fallback).stripTrailingZeros().toPlainString()),
                help);
    }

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
        public static final Kind TEXT = of(Form.TEXT, "text", 0, 0);
        public static final Kind SWITCH = of(Form.SWITCH, "true or false", 0, 1);
        public static final Kind TIME = of(Form.TIME, "a time", 0, Times.MOST_SECONDS);
        public static final Kind CLOCK_TIME =
                of(Form.TIME, "a time from -4e9 s to 4e9 s", -Times.MOST_START_SECONDS, Times.MOST_START_SECONDS);
        public static final Kind POSITIVE_TIME = of(Form.TIME, "a time above 0", 1e-9, Times.MOST_SECONDS);
        public static final Kind POSITIVE = of(Form.NUMBER, "a number above 0", Double.MIN_NORMAL, Double.MAX_VALUE);
        public static final Kind PER_CHANNEL = of(
                Form.PER_CHANNEL,
                "a number above 0, or a record of them by channel",
                Double.MIN_NORMAL,
                Double.MAX_VALUE);
        public static final Kind NOT_NEGATIVE = of(Form.NUMBER, "a number from 0", 0, Double.MAX_VALUE);
        public static final Kind FROM_ONE = of(Form.NUMBER, "a number from 1", 1, Double.MAX_VALUE);
        public static final Kind SHARE = of(Form.NUMBER, "a number from 0 to 1", 0, 1);
        public static final Kind COUNT = whole(1, 10_000);
        public static final Kind COUNT_FROM_ZERO = whole(0, 100_000);

        public static Kind of(Form form, String phrase, double least, double most) {
            return new Kind(form, phrase, least, most, List.of());
        }

        public static Kind oneOf(String... words) {
            return new Kind(Form.WORD, "one of " + String.join(", ", words), 0, 0, List.of(words));
        }

        public static Kind whole(int least, int most) {
            return of(Form.WHOLE, "a whole number from " + least + " to " + most, least, most);
        }

        public boolean admits(double value) {
            return value >= least && value <= most && (form != Form.WHOLE || value == Math.rint(value));
        }
    }

    /** The value of an option that is not given, which may depend on the other options. */
    public record Default(String phrase, ToDoubleFunction<Values> value) {
        /** For a text or a word, where the phrase is the value or says how the job finds one. */
        public static Default of(String phrase) {
            return of(Double.NaN, phrase);
        }

        public static Default of(double value, String phrase) {
            return new Default(phrase, _ -> value);
        }
    }

    /** The options of one job, one system or one {@code matches}. A time is in seconds. */
    public interface Values {
        boolean isGiven(OptionDefinition option);

        /** The value, given or by default. */
        double number(OptionDefinition option);

        /** The value of a text or of a word, if it is given. */
        Optional<String> text(OptionDefinition option);

        default OptionalDouble given(OptionDefinition option) {
            return isGiven(option) ? OptionalDouble.of(number(option)) : OptionalDouble.empty();
        }

        default int whole(OptionDefinition option) {
            return (int) number(option);
        }

        default boolean isOn(OptionDefinition option) {
            return number(option) != 0;
        }

        /** The value of a word whose default is one too. */
        default String word(OptionDefinition option) {
            return text(option).orElse(option.fallback().phrase());
        }
    }
}
