package org.tspec.export.tester;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;
import org.tspec.fmi.Variable.Storage;

/** Short ways to make testers and their parts. */
final class Testers {
    /** Rows at 0, 0.1, 0.2 and 0.3 s. */
    static final Grid FOUR_ROWS = new Grid(StepSize.ofNanos(100_000_000), 4);

    private Testers() {}

    /** Drives u through 1, 2, 3 and 4, and expects that y stays below 10. */
    static Tester belowTen(double firstOutput) {
        return of(column("u", 1, 2, 3, 4), "y", firstOutput, below("y", 10));
    }

    static Tester of(Trace inputs, String output, double firstOutput, Expr formula) {
        Ports ports = ports(inputs.grid(), inputs.names(), List.of(output));
        return new Tester(
                "a test",
                ports,
                reals(ports),
                inputs,
                new Trace(inputs.grid(), Map.of()),
                List.of(requirement(formula)),
                null,
                null,
                insensitive(ports, inputs.grid(), firstOutput));
    }

    /** Takes any outputs for exactly timed. The outputs of the reference run are constant. */
    static TimingSensitivity insensitive(Ports ports, Grid grid, double level) {
        double[] constant = new double[grid.rows()];
        Arrays.fill(constant, level);
        var outputs = new HashMap<String, double[]>();
        var radii = new HashMap<String, Double>();
        for (Ports.Out output : ports.outputs()) {
            outputs.put(output.name(), constant);
            radii.put(output.name(), Double.POSITIVE_INFINITY);
        }
        var anything = new TimingSensitivity.Region(new Trace(grid, outputs), radii);
        return new TimingSensitivity(Verdict.PASSED, anything, List.of(), 0);
    }

    static Trace column(String name, double... values) {
        return new Trace(new Grid(FOUR_ROWS.step(), values.length), Map.of(name, values));
    }

    static Ports ports(Grid grid, List<String> inputs, List<String> outputs) {
        return new Ports(
                grid.step(),
                0,
                inputs.stream()
                        .map(name -> new Ports.In(name, "m/s", null, 0, false, EnumerationType.NONE))
                        .toList(),
                outputs.stream().map(name -> new Ports.Out(name, "", null)).toList());
    }

    static Map<String, Storage> reals(Ports ports) {
        var storages = new HashMap<String, Storage>();
        Stream.concat(
                        ports.inputs().stream().map(Ports.In::name),
                        ports.outputs().stream().map(Ports.Out::name))
                .forEach(name -> storages.put(name, Storage.FLOAT64));
        return storages;
    }

    static Requirement requirement(Expr formula) {
        return new Requirement("expectation", "a formula", formula);
    }

    static Expr below(String signal, double limit) {
        return new Expr.Always(
                TimeWindow.REST_OF_RUN, compare(new Expr.Signal(signal), ComparisonOperator.LESS, limit));
    }

    static Expr compare(Expr left, ComparisonOperator operator, double right) {
        return new Expr.Comparison(operator, left, new Expr.Literal(right));
    }

    static Expr plus(Expr left, double right) {
        return new Expr.Arithmetic(ArithmeticOperator.ADD, left, new Expr.Literal(right), false);
    }

    /** The value of the output {@code verdict} that stands for one of ours. */
    static int code(Verdict verdict) {
        return switch (verdict) {
            case PASSED -> 1;
            case FAILED -> 0;
            case COMPLETED, UNTESTED, ERROR -> -1;
        };
    }
}
