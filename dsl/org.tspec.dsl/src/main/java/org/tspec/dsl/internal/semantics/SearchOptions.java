package org.tspec.dsl.internal.semantics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tspec.core.trace.Numbers;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.Option;
import org.tspec.model.Search;

/** The options of a {@code search}. */
public final class SearchOptions {
    public static final Options WARMUP = new Options(
            "warmup",
            Kind.TIME,
            Default.of(0, "0 s"),
            "How long the inputs stay at the operating point before each test.");
    public static final Options AMPLITUDE = new Options(
            "amplitude",
            Kind.PER_CHANNEL,
            new Default(
                    "a tenth of each range",
                    (_, channel) ->
                            0.2 * Objects.requireNonNull(channel).range().halfWidth()),
            "The height of the initial patterns. Keep it small enough for the system to behave as designed.");
    public static final Options ERROR_THRESHOLD = new Options(
            "errorThreshold",
            Kind.POSITIVE,
            new Default("0.15 × amplitude", (block, _) -> 0.15 * meanAmplitude(block)),
            "The control error above which a failure is trivial.");
    public static final Options SIMILARITY = new Options(
            "similarity",
            Kind.NOT_NEGATIVE,
            new Default("0.6 × amplitude", (block, _) -> 0.6 * meanAmplitude(block)),
            "The distance below which two inputs count as the same.");
    public static final Options PENALTY_BASE = new Options(
            "penaltyBase",
            Kind.FROM_ONE,
            Default.of(Math.E, "e"),
            "The base b of the penalty on control error.");
    public static final Options PENALTY_RATE = new Options(
            "penaltyRate",
            Kind.NOT_NEGATIVE,
            new Default("1 / errorThreshold", (block, _) -> 1 / ERROR_THRESHOLD.number(block)),
            "The rate c of the penalty on control error.");
    public static final Options POPULATION = new Options(
            "population",
            Kind.COUNT,
            Default.of(50, "50"),
            "How many programs survive each generation, and the size of the archive.");
    public static final Options OFFSPRING = new Options(
            "offspring",
            Kind.COUNT,
            Default.of(80, "80"),
            "How many programs are bred in each generation.");
    public static final Options GENERATIONS = new Options(
            "generations",
            Kind.COUNT_FROM_ZERO,
            Default.of(40, "40"),
            "How many generations follow the initial population.");
    public static final Options CROSSOVER = new Options(
            "crossover",
            Kind.SHARE,
            Default.of(0.35, "0.35"),
            "The share of the offspring that is made by crossover.");
    public static final Options MUTATION = new Options(
            "mutation",
            Kind.SHARE,
            Default.of(0.35, "0.35"),
            "The share of the offspring that is made by mutation.");

    static final List<Options> ALL = List.of(WARMUP, AMPLITUDE, ERROR_THRESHOLD, SIMILARITY, PENALTY_BASE, PENALTY_RATE, POPULATION, OFFSPRING, GENERATIONS, CROSSOVER, MUTATION);

    private SearchOptions() {}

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
