package org.tspec.expression;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Agent;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;

/**
 * Runs a test's sequence. At each row it computes its states in order, and then its inputs. The tester's {@code sequence.c}
 * is its twin.
 *
 * @param states for each wait, a condition that is true from the row at which that wait ends
 * @param inputs the inputs of the system that it drives. They read the states, the time and their {@link #given} values
 * @param waits for each state, what messages call its wait
 */
public record SequenceAgent(List<Equation> states, List<Equation> inputs, List<String> waits) implements Agent {
    public SequenceAgent {
        states = List.copyOf(states);
        inputs = List.copyOf(inputs);
        waits = List.copyOf(waits);
    }

    /** A sentence on the wait whose condition was NaN in a {@link #replay}, if there is one. All later states are NaN too. */
    public Optional<String> undefinedWait(Trace replayed) {
        return IntStream.range(0, states.size())
                .boxed()
                .flatMap(index -> {
                    double[] ended = replayed.column(states.get(index).name());
                    return IntStream.range(0, ended.length)
                            .filter(row -> Double.isNaN(ended[row]))
                            .mapToObj(
                                    row -> "the condition of " + waits.get(index) + " is NaN at "
                                            + Times.format(replayed.grid().nanosAt(row))
                                            + "; look for a NaN in its signals, a division by zero or the root of a negative number")
                            .limit(1);
                })
                .findFirst();
    }

    /** The signal that an input would have without the sequence. No name in a spec has a backtick. */
    public static String given(String input) {
        return input + "`";
    }

    /** Those signals, taken from the inputs of a stimulus. */
    public Trace given(Trace stimulus) {
        var columns = new LinkedHashMap<String, double[]>();
        inputs.forEach(input -> columns.put(given(input.name()), stimulus.column(input.name())));
        return new Trace(stimulus.grid(), columns);
    }

    @Override
    public IntConsumer start(Grid grid, Map<String, double[]> signals) {
        var all = new HashMap<>(signals);
        inputs.forEach(
                input -> all.put(given(input.name()), column(signals, input).clone()));
        states.forEach(state -> all.putIfAbsent(state.name(), new double[grid.rows()]));
        var compiler = new RowCompiler(grid, all);
        return Stream.concat(states.stream(), inputs.stream())
                .map(equation -> {
                    double[] column = column(all, equation);
                    IntToDoubleFunction value = compiler.visit(equation.value());
                    return (IntConsumer) row -> column[row] = value.applyAsDouble(row);
                })
                .collect(Collectors.collectingAndThen(
                        Collectors.toList(), steps -> row -> steps.forEach(step -> step.accept(row))));
    }

    private static double[] column(Map<String, double[]> signals, Equation equation) {
        return Objects.requireNonNull(signals.get(equation.name()));
    }

    /** What it did in a run: the inputs that it drove, its states, and the {@link #given} signals. */
    public Trace replay(Trace stimulus, Trace outputs) {
        Grid grid = stimulus.grid();
        var own = new LinkedHashMap<String, double[]>();
        inputs.forEach(
                input -> own.put(input.name(), stimulus.column(input.name()).clone()));
        states.forEach(state -> own.put(state.name(), new double[grid.rows()]));
        Trace run = stimulus.with(outputs).with(new Trace(grid, own));
        IntConsumer reaction = start(grid, run.names().stream().collect(Collectors.toMap(name -> name, run::column)));
        IntStream.range(0, grid.rows()).forEach(reaction);
        return new Trace(grid, own).with(given(stimulus));
    }

    /** The inputs that it drives, as they are if no wait ever ends. */
    public Trace beforeFirstWait(Trace stimulus) {
        Trace waiting = Equation.addTo(
                given(stimulus),
                states.stream()
                        .map(state -> new Equation(state.name(), new Expr.Literal(0)))
                        .toList());
        return Equation.addTo(waiting, inputs)
                .select(inputs.stream().map(Equation::name).toList());
    }
}
