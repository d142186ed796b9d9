package org.tspec.test;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.monitor.Requirement;

/**
 * One point of a test's sweeps, or the whole of a test that has none.
 *
 * @param peers the systems that its requirements compare with
 * @param derived the further signals of its trace
 * @param parameters as in its plan
 */
public record TestCase(
        String name,
        Setup setup,
        List<Peer> peers,
        List<Requirement> requirements,
        List<Equation> derived,
        Map<String, String> parameters) {
    /**
     * One simulation. Consecutive cases with the same simulator run in parallel.
     *
     * @param parameters as in a {@link Stimulus}
     * @param drives inputs as functions of time; an input that it lacks stays at rest
     * @param sequence what overrides some of those as the system answers, if anything does
     */
    public record Setup(
            Simulator simulator,
            Map<String, Double> parameters,
            long durationNanos,
            Map<String, Expr> drives,
            @Nullable SequenceAgent sequence) {
        /** The inputs before the sequence changes them. */
        Trace inputs() {
            return InputSignals.of(simulator.ports(), durationNanos, drives);
        }

        /** What the sequence did in a run, as {@link SequenceAgent#replay} gives it; without one, no signals. */
        Trace reactions(Trace inputs, Trace outputs) {
            return sequence == null ? inputs.select(List.of()) : sequence.replay(inputs, outputs);
        }
    }

    /**
     * Another system, on the same inputs.
     *
     * @param discrete its signals that are held, and not interpolated, where its timestep differs
     */
    public record Peer(String name, Setup setup, Set<String> discrete) {
        /** A trace of this system as requirements read it, on a grid that ends no later. */
        Trace asBaseline(Trace trace, Grid grid) {
            var signals = new LinkedHashMap<String, String>();
            trace.names().forEach(signal -> signals.put(Expr.Matches.signalOf(name, signal), signal));
            return Trace.of(
                    grid,
                    List.copyOf(signals.keySet()),
                    column -> resampled(trace, Objects.requireNonNull(signals.get(column)), grid));
        }

        private double[] resampled(Trace trace, String signal, Grid grid) {
            StepSize step = trace.grid().step();
            double[] values = trace.column(signal);
            double[] sampled = new double[grid.rows()];
            for (int row = 0; row < sampled.length; row++) {
                long now = grid.nanosAt(row);
                int left = (int) step.lastRow(now);
                double share = discrete.contains(signal) || step.divides(now)
                        ? 0
                        : (row * grid.step().nanos() - left * step.nanos()) / step.nanos();
                sampled[row] = share == 0 ? values[left] : values[left] + share * (values[left + 1] - values[left]);
            }
            return sampled;
        }
    }
}
