package org.tspec.semantics.search;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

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
import org.tspec.io.table.TimedTable;
import org.tspec.model.Expression;
import org.tspec.model.InitialPattern;
import org.tspec.model.ModelPackage;
import org.tspec.model.Search;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchOptions;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.RecordShape;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.table.SignalTable;

/** A search's own initial patterns, sampled on the grid of its tests. */
final class PatternSampler {
    private static final String ANY_CHANNEL = "";

    private PatternSampler() {}

    /** The amplitude of each channel for which a search gives one, which must keep the initial patterns in range. */
    static Map<String, Double> amplitudes(Search search) {
        List<Channel> channels = Channel.of(resolved(search.getSystem()));
        Optional<Expression> given = Options.on(search).valueOf(SearchOptions.AMPLITUDE);
        given.ifPresent(value -> RecordShape.fields(value)
                .forEach(field -> GrammarRules.requireChannel(value, field, Channel.names(channels))));
        var amplitudes = new LinkedHashMap<String, Double>();
        for (Channel channel : channels) {
            double amplitude = Options.on(search).number(SearchOptions.AMPLITUDE, channel.name());
            if (amplitude > channel.range().halfWidth() * (1 + 1e-12)) {
                throw Problem.OUT_OF_RANGE.at(
                        given.orElseThrow(),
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

    /** One column that any channel may take, or one for each channel that it names. It must be finite and move. */
    static SearchConfiguration.Shape sample(InitialPattern pattern, Search search) {
        Grid grid =
                quietly(() -> Grid.covering(StaticValue.durationNanos(search), SystemLookup.step(search.getSystem())));
        List<Channel> channels = Channel.of(search.getSystem());
        Map<String, double[]> columns = pattern.getPath() == null
                ? computed(pattern, search, channels, grid)
                : SpecException.reading(
                        pattern, ModelPackage.Literals.INITIAL_PATTERN__PATH, () -> read(pattern, channels, grid));
        if (!columns.values().stream().flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
            throw problem(
                    pattern,
                    "is not a finite number at all times",
                    "look for a division by zero, or a gap in the table");
        }
        if (columns.values().stream().allMatch(column -> Arrays.stream(column).allMatch(value -> value == column[0]))) {
            throw problem(
                    pattern,
                    "never leaves its first value during the search's duration",
                    "let it change, as in: step(1 s)");
        }
        return new SearchConfiguration.Shape(
                pattern.getName(), new Trace(grid, columns), !columns.containsKey(ANY_CHANNEL));
    }

    private static Map<String, double[]> computed(
            InitialPattern pattern, Search search, List<Channel> channels, Grid grid) {
        Expression value = resolved(pattern.getValue());
        var elaborator = new Elaborator(ExpressionContext.DRIVE, search);
        Evaluator samples = Evaluator.over(grid);
        var columns = new LinkedHashMap<String, double[]>();
        for (String field : RecordShape.fields(value)) {
            GrammarRules.requireChannel(value, field, Channel.names(channels));
            columns.put(field, samples.values(elaborator.number(value, field).expr()));
        }
        return columns.isEmpty()
                ? Map.of(
                        ANY_CHANNEL,
                        samples.values(elaborator.number(value, null).expr()))
                : columns;
    }

    /** A log has an input and the output that tracks it, and then the input is what is meant. */
    private static Map<String, double[]> read(InitialPattern pattern, List<Channel> channels, Grid grid)
            throws InputException {
        SignalTable recording = SignalTable.read(pattern, pattern.getPath());
        Table table = recording.table();
        TimedTable timed = recording.timed();
        var columns = new LinkedHashMap<String, double[]>();
        for (Channel channel : channels) {
            OptionalInt ofInput = table.column(channel.input().getName());
            OptionalInt column = ofInput.isPresent() ? ofInput : table.column(channel.name());
            if (column.isPresent()) {
                columns.put(channel.name(), timed.signal(column.getAsInt()).sample(TimeSeries.Between.LINEAR, grid));
            }
        }
        if (!columns.isEmpty()) {
            return columns;
        }
        if (timed.signalColumns().size() == 1) {
            return Map.of(
                    ANY_CHANNEL,
                    timed.signal(timed.signalColumns().getFirst()).sample(TimeSeries.Between.LINEAR, grid));
        }
        List<String> inputs =
                channels.stream().map(channel -> channel.input().getName()).toList();
        throw new InputException(
                "bad-pattern",
                recording.name() + " has no column for an input that the search varies",
                "name its columns after " + Hints.list(inputs) + ", or keep only one beside the time");
    }

    private static SpecException problem(InitialPattern pattern, String flaw, String hint) {
        return Problem.BAD_PATTERN.atName(pattern, "the pattern '" + pattern.getName() + "' " + flaw, hint);
    }
}
