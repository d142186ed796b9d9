package org.tspec.search.internal;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.TraceStore;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.search.SearchFinding;

/** Describes shrunk tests, and saves the traces that show them and that a plain test needs. */
record FindingWriter(ProbedSettings tuning, TraceStore traces, List<Candidate.Measured> archive) {
    /** How much of the duration a trace goes on for after the failure. */
    private static final double AFTERMATH = 0.05;

    private static final String UNDIMMED = "; the budget allowed no lower one to be tried";

    SearchFinding write(int number, Shrinker.Result shrunk) {
        Candidate.Measured test = shrunk.test();
        Candidate.Evidence evidence = test.traces().orElseThrow();
        FailureKind kind = shrunk.kind();
        Grid grid = tuning.bench().grid();
        double[] departure = kind.departure(evidence);
        int[] broken = IntStream.range(0, grid.rows())
                .filter(row -> departure[row] > shrunk.tolerance())
                .toArray();
        int first = broken[0];
        int last = broken[broken.length - 1];
        int rows = Math.min(grid.rows(), last + 2 + (int) (AFTERMATH * grid.rows()));
        double amplitude = OperatingPointSimulator.peak(test.input().columns());
        String message = kind.isLoss()
                ? lossMessage(shrunk, first)
                : shrunk.relation() + " breaks in " + kind.output() + " from " + Times.format(grid.nanosAt(first))
                        + " on: it is up to " + rough(OperatingPointSimulator.peak(departure))
                        + " off at an amplitude of "
                        + rough(amplitude)
                        + (shrunk.dimmed()
                                ? ", and more than " + rough(shrunk.tolerance()) + " off from an amplitude of "
                                        + rough(shrunk.onset()) + " on"
                                : UNDIMMED);
        String file = "finding-" + number;
        return new SearchFinding(
                kind.name(),
                message,
                test.program().toString(),
                shrunk.relation(),
                kind.output(),
                test.program().relations(),
                shrunk.relationsBefore(),
                test.falsification(),
                test.controlError(),
                OperatingPointSimulator.peak(departure),
                shrunk.tolerance(),
                amplitude,
                shrunk.onset(),
                grid.secondsAt(first),
                grid.secondsAt(last),
                IntStream.rangeClosed(1, archive.size())
                        .filter(place ->
                                FailureKind.of(archive.get(place - 1), tuning).equals(Optional.of(kind)))
                        .boxed()
                        .toList(),
                traces.save(file, tuning.trace(test, evidence).slice(0, rows)),
                replay(file, test, kind.output(), tuning.bench().warmupRows() + rows));
    }

    private String lossMessage(Shrinker.Result shrunk, int firstRow) {
        OperatingPointSimulator bench = tuning.bench();
        double[][] input = shrunk.test().input().columns();
        String moved = bench.channels().stream()
                .max(Comparator.comparingDouble(
                        channel -> OperatingPointSimulator.peak(input[bench.indexOf(channel.name())])))
                .orElseThrow()
                .input();
        return worstMoment(shrunk.test(), shrunk.kind(), bench) + ". It is more than "
                + bench.quantity(shrunk.kind().output(), shrunk.tolerance()) + " off from "
                + Times.format(bench.grid().nanosAt(firstRow)) + " on, with " + moved + " at an amplitude of "
                + bench.quantity(moved, OperatingPointSimulator.peak(input)) + (shrunk.dimmed() ? "" : UNDIMMED);
    }

    /** Where an output is the furthest from what is expected, in a sentence. The test must have its traces. */
    static String worstMoment(Candidate.Measured test, FailureKind kind, OperatingPointSimulator bench) {
        Candidate.Evidence evidence = test.traces().orElseThrow();
        double[] departure = kind.departure(evidence);
        double peak = OperatingPointSimulator.peak(departure);
        int row = IntStream.range(0, departure.length)
                .filter(index -> departure[index] == peak)
                .findFirst()
                .orElseThrow();
        String output = kind.output();
        int channel = bench.indexOf(output);
        String reference = bench.channels().get(channel).input();
        return output + " reaches " + bench.quantity(output, evidence.outputs().column(output)[row]) + " at "
                + Times.format(bench.grid().nanosAt(row)) + ", where " + reference + " is "
                + bench.quantity(reference, bench.references(test.input().columns())[channel][row])
                + " and the initial tests predict "
                + bench.quantity(output, evidence.expected().column(output)[row]);
    }

    private static String rough(double value) {
        return Numbers.exact(Numbers.rounded(value, 3));
    }

    private SearchFinding.@Nullable Replay replay(String file, Candidate.Measured test, String output, int rows) {
        OperatingPointSimulator bench = tuning.bench();
        if (!ExpectedOutputPrinter.canSpell(test.program())) {
            return null;
        }
        String inputs = table(file + "-inputs", test.input().columns(), rows);
        String rest = table(file + "-rest", bench.noDeviation(), rows);
        var initial = new LinkedHashMap<Program.Initial, String>();
        test.program()
                .leaves()
                .distinct()
                .forEach(leaf -> initial.put(
                        leaf, table(file + "-initial-" + (initial.size() + 1), FollowUp.inputOf(leaf, bench), rows)));
        return new SearchFinding.Replay(
                Times.format(bench.grid().nanosAt(rows - 1)),
                inputs,
                new ExpectedOutputPrinter(bench, rest, initial).expected(test.program(), output),
                Stream.concat(Stream.of(rest), initial.values().stream()).toList());
    }

    private String table(String file, double[][] deviation, int rows) {
        return traces.save(file, tuning.bench().stimulus(deviation).inputs().slice(0, rows));
    }
}
