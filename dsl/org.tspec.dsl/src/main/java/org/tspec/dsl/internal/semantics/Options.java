package org.tspec.dsl.internal.semantics;

import com.google.errorprone.annotations.Immutable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.Option;
import org.tspec.model.Search;
import org.tspec.model.SystemDeclaration;

/** Every option that {@code with} can set. This one table feeds validation, the defaults and the manual. */
public enum Options {
    TIMEOUT(
            Owner.SYSTEM,
            "timeout",
            Kind.POSITIVE_TIME,
            Default.of(300, "300 s"),
            "The wall time that one simulation may take."),
    JACOBI(
            Owner.SYSTEM,
            "jacobi",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether every FMU steps on the values from the start of the step, instead of on the newest."),
    BREAK_LOOPS(
            Owner.SYSTEM,
            "breakLoops",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether an algebraic loop runs with a delay of one step, instead of being refused."),
    WARMUP(
            Owner.SEARCH,
            "warmup",
            Kind.TIME,
            Default.of(0, "0 s"),
            "How long the inputs stay at the operating point before each test."),
    AMPLITUDE(
            Owner.SEARCH,
            "amplitude",
            Kind.PER_CHANNEL,
            new Default(
                    "a tenth of each range",
                    (_, channel) ->
                            0.2 * Objects.requireNonNull(channel).range().halfWidth()),
            "The height of the initial patterns. Keep it small enough for the system to behave as designed."),
    ERROR_THRESHOLD(
            Owner.SEARCH,
            "errorThreshold",
            Kind.POSITIVE,
            new Default("0.15 × amplitude", (block, _) -> 0.15 * meanAmplitude(block)),
            "The control error above which a failure is trivial."),
    SIMILARITY(
            Owner.SEARCH,
            "similarity",
            Kind.NOT_NEGATIVE,
            new Default("0.6 × amplitude", (block, _) -> 0.6 * meanAmplitude(block)),
            "The distance below which two inputs count as the same."),
    PENALTY_BASE(
            Owner.SEARCH,
            "penaltyBase",
            Kind.FROM_ONE,
            Default.of(Math.E, "e"),
            "The base b of the penalty on control error."),
    PENALTY_RATE(
            Owner.SEARCH,
            "penaltyRate",
            Kind.NOT_NEGATIVE,
            new Default("1 / errorThreshold", (block, _) -> 1 / ERROR_THRESHOLD.number(block)),
            "The rate c of the penalty on control error."),
    POPULATION(
            Owner.SEARCH,
            "population",
            Kind.COUNT,
            Default.of(50, "50"),
            "How many programs survive each generation, and the size of the archive."),
    OFFSPRING(
            Owner.SEARCH,
            "offspring",
            Kind.COUNT,
            Default.of(80, "80"),
            "How many programs are bred in each generation."),
    GENERATIONS(
            Owner.SEARCH,
            "generations",
            Kind.COUNT_FROM_ZERO,
            Default.of(40, "40"),
            "How many generations follow the initial population."),
    CROSSOVER(
            Owner.SEARCH,
            "crossover",
            Kind.SHARE,
            Default.of(0.35, "0.35"),
            "The share of the offspring that is made by crossover."),
    MUTATION(
            Owner.SEARCH,
            "mutation",
            Kind.SHARE,
            Default.of(0.35, "0.35"),
            "The share of the offspring that is made by mutation.");

    /** The kind of block that an option belongs to. */
    public enum Owner {
        SYSTEM,
        SEARCH
    }

    /** The values that an option takes. */
    private enum Kind {
        SWITCH("true or false", 0, 1),
        TIME("a time", 0, Times.MOST_SECONDS),
        POSITIVE_TIME("a time above 0", 1e-9, Times.MOST_SECONDS),
        POSITIVE("a number above 0", Double.MIN_NORMAL, Double.MAX_VALUE),
        PER_CHANNEL("a number above 0, or a record of them by channel", Double.MIN_NORMAL, Double.MAX_VALUE),
        NOT_NEGATIVE("a number from 0", 0, Double.MAX_VALUE),
        FROM_ONE("a number from 1", 1, Double.MAX_VALUE),
        SHARE("a number from 0 to 1", 0, 1),
        COUNT("a whole number from 1 to 10000", 1, 10_000),
        COUNT_FROM_ZERO("a whole number from 0 to 100000", 0, 100_000);

        private final String phrase;
        private final double least;
        private final double most;

        Kind(String phrase, double least, double most) {
            this.phrase = phrase;
            this.least = least;
            this.most = most;
        }

        boolean admits(double value) {
            boolean whole = this == COUNT || this == COUNT_FROM_ZERO;
            return value >= least && value <= most && (!whole || value == Math.rint(value));
        }
    }

    /** Derives a default from the rest of a block. */
    @Immutable
    private interface Derivation {
        double value(Block block, Systems.@Nullable Channel channel);
    }

    @Immutable
    private record Default(String phrase, Derivation derivation) {
        static Default of(double value, String phrase) {
            return new Default(phrase, (_, _) -> value);
        }
    }

    private final Owner owner;
    private final String key;
    private final Kind kind;
    private final Default fallback;
    private final String help;

    Options(Owner owner, String key, Kind kind, Default fallback, String help) {
        this.owner = owner;
        this.key = key;
        this.kind = kind;
        this.fallback = fallback;
        this.help = help;
    }

    /** The options that a block can have. */
    public static List<Options> of(EObject block) {
        Owner owner = block instanceof SystemDeclaration ? Owner.SYSTEM : Owner.SEARCH;
        return Arrays.stream(values()).filter(option -> option.owner == owner).toList();
    }

    public String key() {
        return key;
    }

    /** The option's row in the manual's table: its name, values, default and meaning. */
    public String manualRow() {
        return "| `" + key + "` | " + kind.phrase + " | " + fallback.phrase() + " | " + help + " |";
    }

    /** Where a block sets the option. */
    public Optional<Option> in(Block block) {
        return Blocks.options(block)
                .filter(option -> key.equals(option.getKey()))
                .findFirst();
    }

    /** The value, given or by default; a time is in seconds. Throws a {@link Problem} for a value that is not allowed. */
    public double number(Block block) {
        return number(block, null);
    }

    /** The value of an option that is true or false. */
    public boolean isOn(Block block) {
        return number(block) != 0;
    }

    private double number(Block block, Systems.@Nullable Channel channel) {
        Optional<Expression> given = in(block).map(Option::getValue);
        if (given.isEmpty() || (channel != null && leavesOut(given.get(), channel))) {
            // Rounded, so that the printed default can be pinned in the spec without changing the results.
            return Problem.quietly(() -> Numbers.rounded(fallback.derivation().value(block, channel), 12));
        }
        Expression expression = given.get();
        if (kind == Kind.SWITCH) {
            return Values.truth(expression) ? 1 : 0;
        }
        double value = kind == Kind.TIME || kind == Kind.POSITIVE_TIME
                ? Times.seconds(Values.nanos(expression))
                : Values.plainNumber(expression, channel == null ? null : channel.name());
        if (!kind.admits(value)) {
            throw new Problem(
                    expression,
                    "out-of-range",
                    "'" + key + "' cannot be " + Numbers.exact(value),
                    "give " + kind.phrase);
        }
        return value;
    }

    private static boolean leavesOut(Expression value, Systems.Channel channel) {
        Set<String> fields = Shapes.fields(value);
        return !fields.isEmpty() && !fields.contains(channel.name());
    }

    /** The amplitude of each channel of a search, which must keep the initial patterns in range. */
    public static Map<String, Double> amplitudes(Search search) {
        List<Systems.Channel> channels = Systems.channels(Problem.resolved(search.getSystem()));
        Optional<Expression> given = AMPLITUDE.in(search).map(Option::getValue);
        given.ifPresent(value -> Shapes.fields(value)
                .forEach(field -> Grammars.requireChannel(
                        value,
                        field,
                        channels.stream().map(Systems.Channel::name).toList())));
        var amplitudes = new LinkedHashMap<String, Double>();
        for (Systems.Channel channel : channels) {
            double amplitude = AMPLITUDE.number(search, channel);
            if (amplitude > channel.range().halfWidth() * (1 + 1e-12)) {
                throw new Problem(
                        given.orElseThrow(),
                        "out-of-range",
                        "an amplitude of " + Numbers.exact(amplitude) + " takes '"
                                + channel.input().getName() + "' out of its range",
                        "give at most half the range, which is "
                                + Numbers.exact(Numbers.rounded(channel.range().halfWidth(), 12)));
            }
            amplitudes.put(channel.name(), amplitude);
        }
        return amplitudes;
    }

    /** Over the tracked channels, as distances are. */
    private static double meanAmplitude(Block search) {
        return Systems.channels(((Search) search).getSystem()).stream()
                .filter(Systems.Channel::tracked)
                .mapToDouble(channel -> AMPLITUDE.number(search, channel))
                .average()
                .orElseThrow(Problem::elsewhere);
    }
}
