package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.Times;
import org.tspec.search.SearchFinding;

/** Describes shrunk tests, and saves the traces that show them and that a plain test needs. */
record FindingWriter(SearchContext context, List<Candidate.Measured> archive) {
    /** How much of the duration a trace goes on for after the failure. */
    private static final double TRAILING_SHARE = 0.05;

    SearchFinding write(int number, Shrinker.Result shrunk) {
        Candidate.Measured test = shrunk.test();
        TestTraces traces = test.traces().orElseThrow();
        FailureKind kind = shrunk.kind();
        Grid grid = context.simulator().grid();
        double[] departure = kind.departure(traces);
        int[] broken = IntStream.range(0, grid.rows())
                .filter(row -> departure[row] > shrunk.tolerance())
                .toArray();
        int first = broken[0];
        int last = broken[broken.length - 1];
        int rows = Math.min(grid.rows(), last + 2 + (int) (TRAILING_SHARE * grid.rows()));
        String file = "finding-" + number;
        String symptom = new SymptomClassifier(context, shrunk).symptom().label();
        return new SearchFinding(
                kind.name(),
                symptom,
                symptom + ": " + message(shrunk, peak(departure), Times.format(grid.nanosAt(first))),
                test.shown(),
                test.program().toString(),
                shrunk.relation(),
                kind.output(),
                test.program().relations(),
                shrunk.relationsBefore(),
                test.falsification(),
                test.controlError(),
                peak(departure),
                shrunk.tolerance(),
                test.amplitude(),
                shrunk.onset().amplitude(),
                grid.secondsAt(first),
                grid.secondsAt(last),
                IntStream.rangeClosed(1, archive.size())
                        .filter(place -> FailureKind.of(archive.get(place - 1), context.simulator())
                                .equals(Optional.of(kind)))
                        .boxed()
                        .toList(),
                context.log().traces().save(file, context.trace(traces).slice(0, rows)),
                replay(file, test, kind.output(), context.simulator().warmupRows() + rows));
    }

    /** The failure in two sentences. {@code start} is when the output first passes the tolerance. */
    private String message(Shrinker.Result shrunk, double deviation, String start) {
        OperatingPointSimulator simulator = context.simulator();
        Candidate.Measured test = shrunk.test();
        String output = shrunk.kind().output();
        String size = rough(output, deviation);
        String tolerance = rough(output, shrunk.tolerance());
        boolean linear =
                test.program().applications().allMatch(part -> part.relation().builtIn());
        String response = (linear ? "the response of a linear loop" : "the expected response") + ", from " + start
                + ". The relation " + shrunk.relation() + " is off by more than " + tolerance
                + (shrunk.reduced() ? " from an amplitude of " + amplitudeText(shrunk.onset()) : "");
        String subject = "on " + inputText(test) + ", " + output;
        return switch (shrunk.kind().mode()) {
                    case ABOVE -> subject + " is up to " + size + " above " + response;
                    case BELOW -> subject + " is up to " + size + " below " + response;
                    case OSCILLATING -> subject + " oscillates by up to " + size + " around " + response;
                    case LOST, RUNAWAY ->
                        worstMoment(test, shrunk.kind(), simulator) + ". On " + inputText(test) + " it is more than "
                                + tolerance + " off from " + start;
                }
                + (shrunk.reduced() ? "" : "; the budget allowed no lower amplitude to be tried");
    }

    /** Each input that moves, as a step if it is one. */
    private String inputText(Candidate.Measured test) {
        var moves = new StringJoiner(" and ").setEmptyValue("constant inputs");
        for (OperatingPointSimulator.Channel channel : context.simulator().channels()) {
            double[] values = test.input().columns()[context.simulator().indexOf(channel.name())];
            double last = values[values.length - 1];
            boolean step = Arrays.stream(values).dropWhile(value -> value == 0).allMatch(value -> value == last);
            if (peak(values) > OperatingPointSimulator.ROUNDING * channel.amplitude()) {
                moves.add((step ? "a step of " : "a change of up to ")
                        + rough(channel.input(), step ? last : peak(values)) + " in " + channel.input());
            }
        }
        return moves.toString();
    }

    /** In the unit of the input that moves the furthest, which is named if there are several. */
    private String amplitudeText(Candidate.Measured test) {
        List<OperatingPointSimulator.Channel> channels = context.simulator().channels();
        int furthest = Arrays.stream(test.input().columns())
                .map(SampleMath::peak)
                .toList()
                .indexOf(test.amplitude());
        String input = channels.get(furthest).input();
        return rough(input, test.amplitude()) + (channels.size() > 1 ? " in " + input : "");
    }

    /** Where an output is the furthest from what is expected, in a sentence. The test must have its traces. */
    static String worstMoment(Candidate.Measured test, FailureKind kind, OperatingPointSimulator simulator) {
        TestTraces traces = test.traces().orElseThrow();
        double[] departure = kind.departure(traces);
        double peak = peak(departure);
        int row = IntStream.range(0, departure.length)
                .filter(index -> departure[index] == peak)
                .findFirst()
                .orElseThrow();
        String output = kind.output();
        int channel = kind.channel();
        String reference = simulator.channels().get(channel).input();
        return output + " reaches "
                + simulator.quantity(output, traces.actual()[channel][row]) + " at "
                + Times.format(simulator.grid().nanosAt(row)) + ", where " + reference + " is "
                + simulator.quantity(reference, simulator.references(traces.input())[channel][row])
                + " and the initial tests predict "
                + simulator.quantity(output, traces.expected()[channel][row]);
    }

    private String rough(String signal, double value) {
        return context.simulator().quantity(signal, Numbers.rounded(value, 3));
    }

    private SearchFinding.@Nullable Replay replay(String file, Candidate.Measured test, String output, int rows) {
        OperatingPointSimulator simulator = context.simulator();
        if (!ExpectedOutputPrinter.canPrint(test.program())) {
            return null;
        }
        String inputs = table(file + "-inputs", test.input().columns(), rows);
        String rest = table(file + "-rest", simulator.noDeviation(), rows);
        var initial = new LinkedHashMap<Program.Initial, String>();
        for (Program.Initial leaf : Program.leavesOf(List.of(test.program()))) {
            initial.put(leaf, table(file + "-initial-" + (initial.size() + 1), simulator.sample(leaf), rows));
        }
        return new SearchFinding.Replay(
                Times.format(simulator.grid().nanosAt(rows - 1)),
                inputs,
                new ExpectedOutputPrinter(simulator, rest, initial).expected(test.program(), output),
                Stream.concat(Stream.of(rest), initial.values().stream()).toList());
    }

    private String table(String file, double[][] deviation, int rows) {
        return context.log()
                .traces()
                .save(file, context.simulator().inputs(deviation).slice(0, rows));
    }
}
