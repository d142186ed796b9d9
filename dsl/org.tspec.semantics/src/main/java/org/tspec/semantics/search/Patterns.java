package org.tspec.semantics.search;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries;
import org.tspec.model.Expression;
import org.tspec.model.InitialPattern;
import org.tspec.model.ModelPackage;
import org.tspec.model.Option;
import org.tspec.model.Search;
import org.tspec.search.SearchOptions;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Shapes;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Systems;
import org.tspec.syntax.SourceText;

/** A search's own initial patterns, sampled on the grid of its tests. */
final class Patterns {
    private static final String CODE = "bad-pattern";

    private Patterns() {}

    /** The amplitude of each channel for which a search gives one, which must keep the initial patterns in range. */
    static Map<String, Double> amplitudes(Search search) {
        List<Channel> channels = Channel.of(SpecException.resolved(search.getSystem()));
        Optional<Expression> given =
                Options.on(search).in(SearchOptions.AMPLITUDE).map(Option::getValue);
        given.ifPresent(value ->
                Shapes.fields(value).forEach(field -> Grammars.requireChannel(value, field, Channel.names(channels))));
        var amplitudes = new LinkedHashMap<String, Double>();
        for (Channel channel : channels) {
            double amplitude = Options.on(search).number(SearchOptions.AMPLITUDE, channel.name());
            if (amplitude > channel.range().halfWidth() * (1 + 1e-12)) {
                throw new SpecException(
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

    /** One column that any channel may take, or if {@code channelWise} one for each channel that it names. */
    record Sampled(Trace columns, boolean channelWise) {}

    /** Throws a {@link SpecException} unless it is finite and moves. */
    static Sampled sample(InitialPattern pattern, Search search) {
        Grid grid = SpecException.quietly(
                () -> Grid.covering(Values.durationNanos(search), Systems.step(search.getSystem())));
        List<Channel> channels = Channel.of(search.getSystem());
        Sampled sampled =
                pattern.getPath() == null ? computed(pattern, search, channels, grid) : read(pattern, channels, grid);
        List<double[]> columns = sampled.columns().names().stream()
                .map(sampled.columns()::column)
                .toList();
        if (!columns.stream().flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
            throw problem(
                    pattern,
                    "is not a finite number at all times",
                    "look for a division by zero, or a gap in the table");
        }
        if (columns.stream().allMatch(column -> Arrays.stream(column).allMatch(value -> value == column[0]))) {
            throw problem(
                    pattern,
                    "never leaves its first value during the search's duration",
                    "let it change, as in: step(1 s)");
        }
        return sampled;
    }

    private static SpecException problem(InitialPattern pattern, String flaw, String hint) {
        return SpecException.atName(pattern, CODE, "the pattern '" + pattern.getName() + "' " + flaw, hint);
    }

    private static Sampled computed(InitialPattern pattern, Search search, List<Channel> channels, Grid grid) {
        Expression value = SpecException.resolved(pattern.getValue());
        var elaborator = new Elaborator(ExpressionContext.DRIVE, search);
        var columns = new LinkedHashMap<String, double[]>();
        for (String field : Shapes.fields(value)) {
            Grammars.requireChannel(value, field, Channel.names(channels));
            columns.put(
                    field,
                    Evaluator.over(grid).values(elaborator.number(value, field).expr()));
        }
        return columns.isEmpty()
                ? single(
                        grid,
                        Evaluator.over(grid)
                                .values(elaborator.number(value, null).expr()))
                : new Sampled(new Trace(grid, columns), true);
    }

    private static Sampled single(Grid grid, double[] values) {
        return new Sampled(new Trace(grid, Map.of("", values)), false);
    }

    /** A log has an input and the output that tracks it, and then the input is what is meant. */
    private static Sampled read(InitialPattern pattern, List<Channel> channels, Grid grid) {
        try {
            Table table = Table.read(SourceText.resolve(pattern, pattern.getPath()));
            TimeSeries times = TimeSeries.of(table);
            var columns = new LinkedHashMap<String, double[]>();
            for (Channel channel : channels) {
                OptionalInt ofInput = table.column(channel.input().getName());
                OptionalInt column = ofInput.isPresent() ? ofInput : table.column(channel.name());
                if (column.isPresent()) {
                    columns.put(
                            channel.name(),
                            times.sample(table.numbers(column.getAsInt()), TimeSeries.Between.LINEAR, grid));
                }
            }
            if (!columns.isEmpty()) {
                return new Sampled(new Trace(grid, columns), true);
            }
            if (table.headings().size() == 2) {
                return single(grid, times.sample(table.numbers(1 - times.column()), TimeSeries.Between.LINEAR, grid));
            }
            throw new InputException(
                    CODE,
                    "'" + table.file() + "' has no column for an input that the search varies",
                    "name its columns after "
                            + Hints.list(channels.stream()
                                    .map(channel -> channel.input().getName())
                                    .toList()) + ", or keep only one beside the time");
        } catch (InputException failure) {
            throw new SpecException(pattern, ModelPackage.Literals.INITIAL_PATTERN__PATH, failure);
        }
    }
}
