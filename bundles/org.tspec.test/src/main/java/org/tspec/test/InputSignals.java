package org.tspec.test;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.FormulaWaveform;

/** The inputs of one simulation. */
public final class InputSignals {
    private InputSignals() {}

    /** {@code drives} gives inputs as functions of time; an input that it lacks stays at rest. */
    public static Trace of(Ports ports, long durationNanos, Map<String, Expr> drives) {
        Grid grid = Grid.covering(durationNanos, ports.step());
        var signals = new LinkedHashMap<String, Expr>();
        ports.inputs()
                .forEach(input -> signals.put(
                        input.name(), drives.getOrDefault(input.name(), new Expr.Literal(input.restValue()))));
        Trace inputs = Trace.of(
                grid,
                List.copyOf(signals.keySet()),
                name -> Evaluator.over(grid).values(Objects.requireNonNull(signals.get(name))));
        signals.forEach((name, drive) -> inputs.setWaveform(name, () -> FormulaWaveform.of(drive, grid)));
        return inputs;
    }

    /** Why the system cannot be given these inputs, if it cannot. */
    public static Optional<String> unusable(Ports ports, Trace inputs) {
        return ports.inputs().stream()
                .flatMap(input -> unusable(input, inputs).stream())
                .findFirst();
    }

    private static Optional<String> unusable(Ports.In input, Trace inputs) {
        double[] values = inputs.column(input.name());
        for (int row = 0; row < values.length; row++) {
            if (!accepts(input, values[row])) {
                return Optional.of("the input " + input.name() + " is " + Numbers.exact(values[row]) + " at "
                        + Times.format(inputs.grid().nanosAt(row))
                        + "; " + hint(input));
            }
        }
        return Optional.empty();
    }

    private static boolean accepts(Ports.In input, double value) {
        if (input.enumeration().isPresent()) {
            return value == input.restValue() || input.enumeration().has(value);
        }
        return Double.isFinite(value) && (!input.whole() || value == Math.rint(value));
    }

    private static String hint(Ports.In input) {
        if (input.enumeration().isPresent()) {
            return "drive it with its items: " + input.enumeration().describe();
        }
        return input.whole() ? "the FMU takes whole numbers, so round it with floor" : "drive it with finite numbers";
    }
}
