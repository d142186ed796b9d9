package org.tspec.search.internal;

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
    private final boolean hollow;

    private FollowUp(double[][] input, double[][] expected) {
        this(input, expected, 1, false);
    }

    private FollowUp(double[][] input, double[][] expected, double gain, boolean hollow) {
        this.gain = gain;
        this.hollow = hollow;
        this.input = input;
        this.expected = expected;
    }

    /** A test whose output is known. */
    static FollowUp given(double[][] input, double[][] response) {
        return new FollowUp(input, response);
    }

    static FollowUp of(Program program, OperatingPointSimulator bench, Function<Program.Initial, FollowUp> leaves) {
        return switch (program) {
            case Program.Initial initial -> leaves.apply(initial);
            case Program.Derived derived ->
                apply(
                        derived,
                        bench,
                        derived.operands().stream()
                                .map(operand -> of(operand, bench, leaves))
                                .toList());
        };
    }

    /** The relation at the root of a program, applied to given tests. */
    static FollowUp apply(Program.Derived root, OperatingPointSimulator bench, List<FollowUp> operands) {
        var clauses = new Clauses(root, bench, operands);
        double[][] input = clauses.evaluate(root.relation().input(), bench.channels(), FollowUp::input);
        if (operands.getFirst().expected.length == 0) {
            return new FollowUp(input, UNKNOWN);
        }
        double[][] expected = clauses.evaluate(root.relation().expected(), bench.tracked(), FollowUp::expected);
        double gain = clauses.gain();
        boolean hollow = operands.stream().anyMatch(FollowUp::isHollow)
                || (bench.isPastCap(gain)
                        && OperatingPointSimulator.peak(input) <= bench.negligible()
                        && OperatingPointSimulator.peak(expected) > 0);
        return new FollowUp(input, expected, gain, hollow);
    }

    /** Needs no simulation. */
    static double[][] inputOf(Program program, OperatingPointSimulator bench) {
        return of(
                        program,
                        bench,
                        initial -> new FollowUp(
                                initial.patterns().values().stream()
                                        .map(pattern -> pattern.sample(bench.grid()))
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

    boolean isHollow() {
        return hollow;
    }

    private synchronized double headroom(OperatingPointSimulator bench) {
        if (Double.isNaN(headroom)) {
            headroom = bench.headroom(input);
        }
        return headroom;
    }

    /** One application of a relation: binds the names in its clauses. */
    private record Clauses(Program.Derived application, OperatingPointSimulator bench, List<FollowUp> operands) {
        double[][] evaluate(
                Map<String, Expr> clause,
                List<OperatingPointSimulator.Channel> channels,
                Function<FollowUp, double[][]> side) {
            var evaluator = new Evaluator(
                    bench.grid(), names(read -> side.apply(operand(read.operand()))[bench.indexOf(read.channel())]));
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
                    new double[] {operand(operand).headroom(bench)};
                case Expr.Signal(String number) -> new double[] {application.number(number)};
            };
        }

        private FollowUp operand(String name) {
            return operands.get(application.placeOf(name));
        }
    }
}
