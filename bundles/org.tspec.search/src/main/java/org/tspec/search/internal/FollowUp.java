package org.tspec.search.internal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.tspec.core.expression.Expr;

/** A program's input and expected output, both as deviations. They come from its initial tests alone. */
final class FollowUp {
    private static final double[][] UNKNOWN = {};

    private final double[][] input;
    private final double[][] expected;
    private double headroom = Double.NaN;

    private FollowUp(double[][] input, double[][] expected) {
        this.input = input;
        this.expected = expected;
    }

    /** A test whose output is known. */
    static FollowUp given(double[][] input, double[][] response) {
        return new FollowUp(input, response);
    }

    static FollowUp of(Program program, Bench bench, Function<Program.Initial, FollowUp> leaves) {
        return switch (program) {
            case Program.Initial initial -> leaves.apply(initial);
            case Program.Derived derived ->
                apply(derived, bench, derived.operands().stream().map(operand -> of(operand, bench, leaves)).toList());
        };
    }

    /** The relation at the root of a program, applied to given tests. */
    static FollowUp apply(Program.Derived root, Bench bench, List<FollowUp> operands) {
        var clauses = new Clauses(root, bench, operands);
        return new FollowUp(
                clauses.evaluate(root.relation().input(), bench.channels(), FollowUp::input),
                operands.getFirst().expected.length == 0
                        ? UNKNOWN
                        : clauses.evaluate(root.relation().expected(), bench.tracked(), FollowUp::expected));
    }

    /** Needs no simulation. */
    static double[][] inputOf(Program program, Bench bench) {
        return of(program, bench, initial -> new FollowUp(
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

    private synchronized double headroom(Bench bench) {
        if (Double.isNaN(headroom)) {
            headroom = bench.headroom(input);
        }
        return headroom;
    }

    /** One application of a relation: binds the names in its clauses. */
    private record Clauses(Program.Derived application, Bench bench, List<FollowUp> operands) {
        double[][] evaluate(
                Map<String, Expr> clause, List<Bench.Channel> channels, Function<FollowUp, double[][]> side) {
            var evaluator = new ClauseEvaluator(bench.grid(), variable -> switch (variable) {
                case Expr.Channel(String operand, String channel) -> side.apply(operand(operand))[bench.indexOf(channel)];
                case Expr.Headroom(String operand) -> new double[] {operand(operand).headroom(bench)};
                case Expr.Signal(String number) -> new double[] {application.number(number)};
            });
            return channels.stream()
                    .map(channel -> evaluator.values(Objects.requireNonNull(clause.get(channel.name()))))
                    .toArray(double[][]::new);
        }

        private FollowUp operand(String name) {
            return operands.get(application.placeOf(name));
        }
    }
}
