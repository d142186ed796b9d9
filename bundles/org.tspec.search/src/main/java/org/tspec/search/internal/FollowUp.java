package org.tspec.search.internal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.tspec.core.expression.Evaluator;
import org.tspec.core.expression.Expr;
import org.tspec.search.Relation;

/** A program's input and expected output, both as deviations. They come from its initial tests alone. */
final class FollowUp {
    private final double[][] input;
    private final double[][] expected;

    private FollowUp(double[][] input, double[][] expected) {
        this.input = input;
        this.expected = expected;
    }

    /** {@code responses} gives the output deviation of each initial test. */
    static FollowUp of(Program program, Bench bench, Function<Program.Initial, double[][]> responses) {
        return switch (program) {
            case Program.Initial initial -> new FollowUp(inputOf(initial, bench), responses.apply(initial));
            case Program.Derived derived -> {
                var clauses = new Clauses(
                        derived,
                        bench,
                        derived.operands().stream()
                                .map(operand -> of(operand, bench, responses))
                                .toList());
                yield new FollowUp(
                        clauses.evaluate(derived.relation().input(), bench.channels(), FollowUp::input),
                        clauses.evaluate(derived.relation().expected(), bench.tracked(), FollowUp::expected));
            }
        };
    }

    static double[][] inputOf(Program.Initial initial, Bench bench) {
        return initial.patterns().values().stream()
                .map(pattern -> pattern.sample(bench.grid()))
                .toArray(double[][]::new);
    }

    double[][] input() {
        return input;
    }

    double[][] expected() {
        return expected;
    }

    /** One application of a relation: binds the names in its clauses. */
    private record Clauses(Program.Derived application, Bench bench, List<FollowUp> operands) {
        double[][] evaluate(
                Map<String, Expr> clause, List<Bench.Channel> channels, Function<FollowUp, double[][]> side) {
            var evaluator = new Evaluator(bench.grid(), variable -> switch (variable) {
                case Expr.Channel(String operand, String channel) ->
                    side.apply(operand(operand))[
                            bench.channels().stream()
                                    .map(Bench.Channel::name)
                                    .toList()
                                    .indexOf(channel)];
                case Expr.Headroom(String operand) ->
                    new double[] {bench.headroom(operand(operand).input())};
                case Expr.Signal(String number) -> new double[] {number(number)};
            });
            return channels.stream()
                    .map(channel -> evaluator.values(Objects.requireNonNull(clause.get(channel.name()))))
                    .toArray(double[][]::new);
        }

        private FollowUp operand(String name) {
            return operands.get(application.relation().operands().indexOf(name));
        }

        private double number(String name) {
            return application
                    .numbers()
                    .get(application.relation().numbers().stream()
                            .map(Relation.Evolved::name)
                            .toList()
                            .indexOf(name));
        }
    }
}
