package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.LinkedHashSet;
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

    /** One row, so long that no delay leaves it. */
    private static final Grid ENDLESS_ROW = new Grid(StepSize.ofNanos(Long.MAX_VALUE), 1);

    private final double[][] input;
    private final double[][] expected;
    private final double gain;
    private final boolean outputWithoutInput;
    private volatile double headroom = Double.NaN;

    private FollowUp(double[][] input, double[][] expected, double gain, boolean outputWithoutInput) {
        this.input = input;
        this.expected = expected;
        this.gain = gain;
        this.outputWithoutInput = outputWithoutInput;
    }

    /** A test whose output is known. */
    static FollowUp given(double[][] input, double[][] response) {
        return new FollowUp(input, response, 1, false);
    }

    /** A test of which only the input is wanted. */
    static FollowUp given(double[][] input) {
        return given(input, UNKNOWN);
    }

    /** The relation at the root of a program, applied to given tests. */
    static FollowUp apply(Program.Derived root, OperatingPointSimulator simulator, List<FollowUp> operands) {
        var clauses = new Clauses(root, simulator, operands);
        double[][] input = clauses.evaluate(root.relation().input(), simulator.channels(), FollowUp::input);
        if (operands.getFirst().expected.length == 0) {
            return given(input);
        }
        double[][] expected = clauses.evaluate(root.relation().expected(), simulator.tracked(), FollowUp::expected);
        double gain = clauses.gain();
        boolean outputWithoutInput = simulator.isPastCap(gain)
                && ChannelArithmetic.isWithin(input, simulator.negligible())
                && peak(expected) > 0;
        for (FollowUp operand : operands) {
            outputWithoutInput |= operand.outputWithoutInput;
        }
        return new FollowUp(input, expected, gain, outputWithoutInput);
    }

    double[][] input() {
        return input;
    }

    double[][] expected() {
        return expected;
    }

    /** By how much its relations multiply its initial tests, and so whatever is not linear in those. */
    double gain() {
        return gain;
    }

    /** Whether a part of it has no input, and yet expects an output that is scaled past the cap on headroom. */
    boolean expectsOutputWithoutInput() {
        return outputWithoutInput;
    }

    FollowUp copy(ColumnPool pool) {
        return new FollowUp(pool.copy(input), pool.copy(expected), gain, outputWithoutInput);
    }

    void release(ColumnPool pool) {
        pool.release(input);
        pool.release(expected);
    }

    private double headroom(OperatingPointSimulator simulator) {
        if (Double.isNaN(headroom)) {
            headroom = simulator.headroom(input);
        }
        return headroom;
    }

    /** One application of a relation: binds the names in its clauses. A signal that is none of its numbers is the duration. */
    private record Clauses(Program.Derived application, OperatingPointSimulator simulator, List<FollowUp> operands) {
        double[][] evaluate(
                Map<String, Expr> clause,
                List<OperatingPointSimulator.Channel> channels,
                Function<FollowUp, double[][]> side) {
            Evaluator evaluator = evaluator(
                    simulator.grid(), read -> side.apply(operand(read.operand()))[simulator.indexOf(read.channel())]);
            double[][] columns = new double[channels.size()][];
            for (int index = 0; index < columns.length; index++) {
                columns[index] = evaluator.values(
                        Objects.requireNonNull(clause.get(channels.get(index).name())));
            }
            return columns;
        }

        /** The input clauses on the operands' gains. Errors add up also where a clause subtracts its operands. */
        double gain() {
            double most = 0;
            for (Expr clause : application.relation().input().values()) {
                var reads = new LinkedHashSet<Expr.Channel>();
                double together = gain(clause, read -> {
                    reads.add(read);
                    return true;
                });
                double sum = 0;
                for (Expr.Channel read : reads) {
                    double alone = reads.size() == 1 ? together : gain(clause, read::equals);
                    sum += Double.isFinite(alone) ? alone : 0;
                }
                most = Math.max(most, Math.max(together, sum));
            }
            return most;
        }

        /** With the other reads at zero. */
        private double gain(Expr clause, Predicate<Expr.Channel> counted) {
            Evaluator evaluator = evaluator(ENDLESS_ROW, read ->
                    new double[] {counted.test(read) ? operand(read.operand()).gain : 0});
            return Math.abs(evaluator.values(clause)[0]);
        }

        private Evaluator evaluator(Grid grid, Function<Expr.Channel, double[]> channels) {
            return new Evaluator(grid, variable -> switch (variable) {
                case Expr.Channel read -> channels.apply(read);
                case Expr.Headroom(String operand) ->
                    new double[] {operand(operand).headroom(simulator)};
                case Expr.Signal(String name) ->
                    new double[] {
                        application
                                .number(name)
                                .orElseGet(() -> simulator
                                        .grid()
                                        .secondsAt(simulator.grid().rows() - 1))
                    };
            });
        }

        private FollowUp operand(String name) {
            return operands.get(application.placeOf(name));
        }
    }
}
