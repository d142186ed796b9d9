package org.tspec.fmutools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.fmi.Variable;

/** Finds the outputs that track an input: it holds each input at several levels, and sees which output comes to rest there. */
record TrackingTrial(List<Variable> inputs, Simulator simulator, Grid grid) {
    private static final int MOST_INPUTS = 8;

    /** As shares of the range. A fault may spoil some of them. */
    private static final double[] LEVELS = {0.1, 0.3, 0.5, 0.7, 0.9};

    /** The errors, as shares of the range, that only a closed loop stays within, and that a faulty one may have. */
    private static final double EXACT = 0.005;

    private static final double NEAR = 0.15;

    private static final Pattern COMMAND = Pattern.compile("(?i)^u\\d?(?: |$)|command|cmd|control|actuat");

    private static final Pattern REFERENCE = Pattern.compile(
            "(?i:ref|set.?(?:point|value|speed)|target|demand|desired|command|cmd|soll)|(?:^|[^A-Za-z])(?i:sp|set)(?:$|[^a-z])|[a-z](?:Set|S[Pp])\\b|^[rw]\\d?(?: |$)");

    /**
     * An output that may be meant to follow an input.
     *
     * @param error the second least over the levels, as a share of the range
     * @param certain whether the trial and the FMU's names leave no doubt
     * @param echo whether it seems only to show the reference, as the controller has it
     * @param early how far it moves in the first samples, as a share of the range. A command moves at once
     */
    record Tracking(Variable input, Variable output, double error, boolean certain, boolean echo, double early) {}

    /** Each input and each output is in one pair at most. */
    List<Tracking> find(List<Variable> outputs) {
        List<Tracking> candidates = inputs.stream()
                .filter(input -> input.type() == Variable.Type.REAL
                        && InputPerturbation.range(input).halfWidth() > 0)
                .sorted(Comparator.comparing(input -> !soundsLikeReference(input)))
                .limit(MOST_INPUTS)
                .flatMap(input -> candidates(input, outputs))
                .sorted(Comparator.comparing(Tracking::echo)
                        .thenComparing(pair ->
                                !pair.input().unit().equals(pair.output().unit()))
                        .thenComparing(pair -> COMMAND.matcher(pair.output().name() + " "
                                        + pair.output().description())
                                .find())
                        .thenComparing(pair -> !pair.certain())
                        .thenComparing(pair -> !soundsLikeReference(pair.input()))
                        .thenComparingDouble(pair -> pair.error() < NEAR ? 0 : pair.error())
                        .thenComparingDouble(Tracking::early))
                .toList();
        var chosen = new ArrayList<Tracking>();
        for (Tracking pair : candidates) {
            if (chosen.stream()
                    .noneMatch(other ->
                            other.input().equals(pair.input()) || other.output().equals(pair.output()))) {
                chosen.add(pair);
            }
        }
        return chosen;
    }

    static boolean soundsLikeReference(Variable variable) {
        return REFERENCE.matcher(variable.name() + " " + variable.description()).find();
    }

    private Stream<Tracking> candidates(Variable input, List<Variable> outputs) {
        Interval range = InputPerturbation.range(input);
        double[] levels = DoubleStream.of(LEVELS)
                .map(share -> range.low() + 2 * share * range.halfWidth())
                .toArray();
        List<Outcome> outcomes = simulator.simulate(DoubleStream.of(levels)
                .mapToObj(level -> InputPerturbation.stimulus(
                        inputs,
                        other -> other.equals(input)
                                ? new InputPerturbation(input, level, 0)
                                : InputPerturbation.none(other),
                        grid))
                .toList());
        return outputs.stream()
                .filter(output -> output.type() == Variable.Type.REAL
                        && input.declaredUnit().fits(output.declaredUnit()))
                .flatMap(output -> pair(input, output, levels, outcomes).stream());
    }

    private static double mean(double[] values, int from, int to) {
        return Arrays.stream(values, from, to).average().orElse(Double.NaN);
    }

    private Optional<Tracking> pair(Variable input, Variable output, double[] levels, List<Outcome> outcomes) {
        double span = 2 * InputPerturbation.range(input).halfWidth();
        double[] errors = new double[levels.length];
        boolean instant = true;
        double early = 0;
        for (int index = 0; index < levels.length; index++) {
            double[] values = outcomes.get(index) instanceof Outcome.Completed(Trace trace)
                    ? trace.column(output.name())
                    : new double[] {Double.NaN};
            double end = mean(values, values.length * 3 / 4, values.length);
            // What integrates its input passes every level, and rests at none.
            boolean drifts = Math.abs(end - mean(values, values.length / 2, values.length * 3 / 4))
                    > 0.2 * Math.abs(end - values[0]) + EXACT * span;
            errors[index] = drifts ? Double.NaN : (end - levels[index]) / span;
            early += values.length > 2 ? Math.abs(values[2] - values[0]) / span : 0;
            instant &= values[Math.min(1, values.length - 1)] == levels[index];
        }
        double error = Arrays.stream(errors)
                .map(Math::abs)
                .sorted()
                .skip(1)
                .findFirst()
                .orElseThrow();
        // A constant output is near two levels too, but its error changes as they do.
        boolean moves = IntStream.range(1, levels.length)
                .anyMatch(index -> Math.abs(errors[index]) < NEAR
                        && Math.abs(errors[index] - errors[index - 1]) < (LEVELS[1] - LEVELS[0]) / 2);
        boolean named = soundsLikeReference(input);
        boolean follows = error <= EXACT || (error < NEAR && moves);
        boolean echo = instant || REFERENCE.matcher(output.name()).find();
        boolean answers = IntStream.range(1, levels.length)
                .anyMatch(index -> !(Math.abs(errors[index] - errors[index - 1] + LEVELS[1] - LEVELS[0]) <= EXACT));
        return follows
                        || (named
                                && answers
                                && !input.unit().isEmpty()
                                && !output.unit().isEmpty())
                ? Optional.of(
                        new Tracking(input, output, error, follows && !echo && (named || error <= EXACT), echo, early))
                : Optional.empty();
    }
}
