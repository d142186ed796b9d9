package org.tspec.dsl.internal.semantics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.trace.Numbers;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;
import org.tspec.model.Expression;
import org.tspec.model.Option;
import org.tspec.model.Search;

/** The options of a {@code search}. */
public final class SearchOptions {
    /** The search derives these itself. */
    private static final Default PROBED = Default.of(Double.NaN, "from probe runs");

    private static final int MOST_GENERATIONS = 100_000;

    public static final Options WARMUP = new Options(
            "warmup", Kind.TIME, PROBED, "How long the inputs stay at the operating point before each test.");
    public static final Options AMPLITUDE = new Options(
            "amplitude",
            Kind.PER_CHANNEL,
            PROBED,
            "The height of the initial patterns. Keep it small enough for the system to behave as designed.");
    public static final Options ERROR_THRESHOLD = new Options(
            "errorThreshold",
            Kind.POSITIVE,
            PROBED,
            "The control error up to which a test counts as tracking its reference.");
    public static final Options SIMILARITY = new Options(
            "similarity",
            Kind.NOT_NEGATIVE,
            Default.of(Double.NaN, "0.6 × amplitude, at most 5 × errorThreshold"),
            "The distance below which two inputs count as the same.");
    public static final Options PENALTY_BASE = new Options(
            "penaltyBase", Kind.FROM_ONE, Default.of(Math.E, "e"), "The base b of the penalty on control error.");
    public static final Options PENALTY_RATE =
            new Options("penaltyRate", Kind.NOT_NEGATIVE, PROBED, "The rate c of the penalty on control error.");
    public static final Options BUDGET = new Options(
            "budget",
            Kind.whole(1, 1_000_000_000),
            Default.of(Double.NaN, "none"),
            "The most simulations that the whole job may run.");
    public static final Options TIME_LIMIT = new Options(
            "timeLimit",
            Kind.POSITIVE_TIME,
            Default.of(Double.NaN, "none"),
            "The wall time after which the job starts no further generation or round of shrinking.");
    public static final Options POPULATION = new Options(
            "population",
            Kind.COUNT,
            Default.of(50, "50"),
            "How many programs survive each generation, and the size of the archive.");
    public static final Options OFFSPRING = new Options(
            "offspring", Kind.COUNT, Default.of(80, "80"), "How many programs are bred in each generation.");
    public static final Options GENERATIONS = new Options(
            "generations",
            Kind.COUNT_FROM_ZERO,
            new Default(
                    "40, or as many as `budget` or `timeLimit` allow",
                    (block, _) ->
                            BUDGET.in(block).or(() -> TIME_LIMIT.in(block)).isPresent() ? MOST_GENERATIONS : 40),
            "How many generations follow the initial population.");
    public static final Options CROSSOVER = new Options(
            "crossover", Kind.SHARE, Default.of(0.35, "0.35"), "The share of the offspring that is made by crossover.");
    public static final Options MUTATION = new Options(
            "mutation", Kind.SHARE, Default.of(0.35, "0.35"), "The share of the offspring that is made by mutation.");
    public static final Options ALLOWED_CRASHES = new Options(
            "allowedCrashes",
            Kind.whole(0, 1_000_000_000),
            Default.of(0, "0"),
            "How many simulations may crash or give NaN without failing the job.");
    public static final Options FINDINGS = new Options(
            "findings", Kind.whole(0, 100), Default.of(5, "5"), "How many kinds of failure are shrunk, at most.");
    public static final Options BASELINE = new Options(
            "baseline", Kind.SWITCH, Default.of(0, "false"), "Whether to run as many random programs, and compare.");
    public static final Options REPEATS = new Options(
            "repeats", Kind.whole(1, 1000), Default.of(1, "1"), "With how many successive seeds the search is run.");
    public static final Options PAPER = new Options(
            "paper",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether to breed, select and archive exactly as the paper does.");

    private static final Default UNLESS_PAPER = new Default("not `paper`", (block, _) -> 1 - PAPER.number(block));

    public static final Options REUSE_INITIAL = new Options(
            "reuseInitial",
            Kind.SWITCH,
            UNLESS_PAPER,
            "Whether new programs draw their initial tests from a common stock.");
    public static final Options SKIP_TRIED = new Options(
            "skipTried",
            Kind.SWITCH,
            UNLESS_PAPER,
            "Whether to leave out a program with the input and expected output of an earlier one.");
    public static final Options SNAPSHOTS = new Options(
            "snapshots",
            Kind.SWITCH,
            UNLESS_PAPER,
            "Whether to start from a snapshot after the warm-up, where that gives the same outputs.");

    static final List<Options> ALL = List.of(
            WARMUP,
            AMPLITUDE,
            ERROR_THRESHOLD,
            SIMILARITY,
            PENALTY_BASE,
            PENALTY_RATE,
            POPULATION,
            OFFSPRING,
            GENERATIONS,
            CROSSOVER,
            MUTATION,
            BUDGET,
            TIME_LIMIT,
            ALLOWED_CRASHES,
            FINDINGS,
            BASELINE,
            REPEATS,
            PAPER,
            REUSE_INITIAL,
            SKIP_TRIED,
            SNAPSHOTS);

    private SearchOptions() {}

    /** The amplitude of each channel for which a search gives one, which must keep the initial patterns in range. */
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
            if (!Double.isNaN(amplitude)) {
                amplitudes.put(channel.name(), amplitude);
            }
        }
        return amplitudes;
    }
}
