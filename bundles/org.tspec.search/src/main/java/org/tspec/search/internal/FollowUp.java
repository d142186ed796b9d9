package org.tspec.search.internal;

import static org.tspec.search.internal.ChannelArithmetic.peak;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** A program's input and expected output, both as deviations. They come from its initial tests alone. */
final class FollowUp {
    private static final double[][] UNKNOWN = {};

    private final double[][] input;
    private final double[][] expected;
    private double headroom = Double.NaN;

    /** By how much its relations multiply its initial tests, and so whatever is not linear in those. */
    private final double gain;

    /** Whether a part of it has no input, and yet expects an output that is scaled past the cap on headroom. */
    private final boolean outputWithoutInput;

    private FollowUp(double[][] input, double[][] expected, double gain, boolean outputWithoutInput) {
        this.gain = gain;
        this.outputWithoutInput = outputWithoutInput;
        this.input = input;
        this.expected = expected;
    }

    /** A test whose output is known. */
    static FollowUp given(double[][] input, double[][] response) {
        return new FollowUp(input, response, 1, false);
    }

    static FollowUp of(Program program, OperatingPointSimulator simulator, Function<Program.Initial, FollowUp> leaves) {
        return switch (program) {
            case Program.Initial initial -> leaves.apply(initial);
            case Program.Derived derived ->
                apply(
                        derived,
                        simulator,
                        derived.operands().stream()
                                .map(operand -> of(operand, simulator, leaves))
                                .toList());
        };
    }

    /** The relation at the root of a program, applied to given tests. */
    static FollowUp apply(Program.Derived root, OperatingPointSimulator simulator, List<FollowUp> operands) {
        var clauses = new Clauses(root, simulator, operands);
        double[][] input = clauses.evaluate(root.relation().input(), simulator.channels(), FollowUp::input);
        if (operands.getFirst().expected.length == 0) {
            return given(input, UNKNOWN);
        }
        double[][] expected = clauses.evaluate(root.relation().expected(), simulator.tracked(), FollowUp::expected);
        double gain = clauses.gain();
        boolean outputWithoutInput = operands.stream().anyMatch(FollowUp::expectsOutputWithoutInput)
                || (simulator.isPastCap(gain) && peak(input) <= simulator.negligible() && peak(expected) > 0);
        return new FollowUp(input, expected, gain, outputWithoutInput);
    }

    /** Needs no simulation. */
    static double[][] inputOf(Program program, OperatingPointSimulator simulator) {
        return of(
                        program,
                        simulator,
                        initial -> given(
                                initial.patterns().values().stream()
                                        .map(pattern -> pattern.sample(simulator.grid()))
                                        .toArray(double[][]::new),
                                UNKNOWN))
                .input;
    }

    double[][] input() {
        return input;
    }

    double[][] expected() {
        return expected;
    }

    double gain() {
        return gain;
    }

    boolean expectsOutputWithoutInput() {
        return outputWithoutInput;
    }

    private synchronized double headroom(OperatingPointSimulator simulator) {
        if (Double.isNaN(headroom)) {
            headroom = simulator.headroom(input);
        }
        return headroom;
    }

    /** One application of a relation: binds the names in its clauses. */
    private record Clauses(Program.Derived application, OperatingPointSimulator simulator, List<FollowUp> operands) {
        double[][] evaluate(
                Map<String, Expr> clause,
                List<OperatingPointSimulator.Channel> channels,
                Function<FollowUp, double[][]> side) {
            var evaluator = new Evaluator(
                    simulator.grid(),
                    names(read -> side.apply(operand(read.operand()))[simulator.indexOf(read.channel())]));
            return channels.stream()
                    .map(channel -> evaluator.values(Objects.requireNonNull(clause.get(channel.name()))))
                    .toArray(double[][]::new);
        }

        /** The input clauses on the operands' gains. Errors add up also where a clause subtracts its operands. */
        double gain() {
            return application.relation().input().values().stream()
                    .mapToDouble(clause -> Math.max(
                            gain(clause, _ -> true),
                            clause.flatten().stream()
                                    .filter(Expr.Channel.class::isInstance)
                                    .distinct()
                                    .mapToDouble(read -> gain(clause, read::equals))
                                    .filter(Double::isFinite)
                                    .sum()))
                    .max()
                    .orElseThrow();
        }

        /** With the other reads at zero, on one row so long that no delay leaves it. */
        private double gain(Expr clause, Predicate<Expr.Channel> counted) {
            var evaluator = new Evaluator(new Grid(StepSize.ofNanos(Long.MAX_VALUE), 1), names(read ->
                    new double[] {counted.test(read) ? operand(read.operand()).gain : 0}));
            return Math.abs(evaluator.values(clause)[0]);
        }

        private Function<Expr.Variable, double[]> names(Function<Expr.Channel, double[]> channels) {
            return variable -> switch (variable) {
                case Expr.Channel read -> channels.apply(read);
                case Expr.Headroom(String operand) ->
                    new double[] {operand(operand).headroom(simulator)};
                case Expr.Signal(String number) -> new double[] {application.number(number)};
            };
        }

        private FollowUp operand(String name) {
            return operands.get(application.placeOf(name));
        }
    }
}
