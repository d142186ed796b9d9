package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.falsify.SearchVariable;
import org.tspec.falsify.internal.UnitHypercube.Block;

/** Says in words what a point does. */
final class InputWording {
    private static final int MOST_LISTED = 6;

    /** The longest cycle of a periodic input, as a multiple of its shortest. */
    private static final double MOST_UNEVEN = 1.5;

    private final SearchVariable.Input input;
    private final String unit;
    private final EnumerationType enumeration;
    private final double[] values;
    private final long endNanos;

    private InputWording(SearchVariable.Input input, Ports.In port, double[] values, long endNanos) {
        this.input = input;
        unit = port.unit().isEmpty() ? "" : " " + port.unit();
        enumeration = port.enumeration();
        this.endNanos = endNanos;
        long pieces = input.period().firstRow(Math.max(1, endNanos)) + (input.linear() ? 1 : 0);
        this.values = Arrays.copyOf(values, (int) Math.min(values.length, pieces));
    }

    /** A clause on each thing that varies, as in "brake is 0 until 4 s, then 325", up to a time. */
    static String of(InputSpace space, double[] point, long endNanos) {
        var clauses = new LinkedHashMap<String, String>();
        var resting = new ArrayList<String>();
        for (SearchVariable variation : space.variations()) {
            double[] values = space.values(space.variations().indexOf(variation), point);
            String name = variation.name();
            switch (variation) {
                case SearchVariable.Parameter _ ->
                    clauses.put(name, " = " + variation.domain().spelling().apply(values[0]));
                case SearchVariable.Input input -> {
                    Ports.In port = space.port(input);
                    var wording = new InputWording(input, port, values, endNanos);
                    clauses.put(name, wording.clause());
                    if (Arrays.stream(wording.values).allMatch(value -> value == port.restValue())) {
                        resting.add(name);
                    }
                }
            }
        }
        if (resting.size() > 1) {
            resting.forEach(clauses::remove);
            String last = resting.removeLast();
            clauses.put(String.join(", ", resting) + " and " + last, " keep their start values");
        }
        return clauses.entrySet().stream()
                .map(clause -> clause.getKey() + clause.getValue())
                .collect(Collectors.joining("; "));
    }

    private String clause() {
        List<Block> stretches = new Block(0, values.length).stretches(values);
        boolean limited = Double.isFinite(input.rate());
        String verb = limited ? " heads for " : " is ";
        String rate = limited ? ", by at most " + Numbers.exact(input.rate()) + unit + " a second" : "";
        if (stretches.size() == 1) {
            return verb + value(values[0]) + " throughout" + rate;
        }
        if (stretches.size() > MOST_LISTED) {
            var range = Arrays.stream(values).summaryStatistics();
            return " changes " + (stretches.size() - 1) + " times between " + value(range.getMin()) + " and "
                    + value(range.getMax()) + ", from " + time(stretches.get(1).from() - (input.linear() ? 1 : 0))
                    + " to " + time(stretches.getLast().from()) + period(stretches) + rate;
        }
        return (input.linear() ? " runs straight through " : verb)
                + stretches.stream().map(this::stretch).collect(Collectors.joining(", then "))
                + rate;
    }

    /** For an input that goes to and fro between two values at an even pace; else empty. */
    private String period(List<Block> stretches) {
        var cycles = IntStream.range(1, stretches.size() - 2)
                .map(index ->
                        stretches.get(index + 2).from() - stretches.get(index).from())
                .summaryStatistics();
        return Arrays.stream(values).distinct().count() == 2 && cycles.getMax() <= MOST_UNEVEN * cycles.getMin()
                ? ", with a period of about "
                        + Numbers.exact(Numbers.rounded(
                                cycles.getAverage() * input.period().seconds(), 2)) + " s"
                : "";
    }

    private String stretch(Block stretch) {
        String value = value(values[stretch.from()]);
        if (input.linear()) {
            return stretch.size() == 1
                    ? value + " at " + time(stretch.from())
                    : value + " from " + time(stretch.from()) + " to " + time(stretch.to() - 1);
        }
        return stretch.to() == values.length ? value : value + " until " + time(stretch.to());
    }

    private String time(int piece) {
        return Times.format(Math.min(input.period().nanosAt(piece), endNanos));
    }

    /** The trace has all the digits. */
    private String value(double value) {
        DoubleFunction<String> spelling = input.domain().spelling();
        Scale scale = new Scale(input.domain());
        return enumeration
                .numbered(value)
                .map(EnumerationType.Item::name)
                .orElseGet(
                        () -> spelling.apply(Double.isFinite(scale.levels()) ? value : scale.rounded(value, 4)) + unit);
    }
}
