package org.tspec.test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;

/**
 * A system whose output y is its input u times the start value {@code gain}. A negative gain crashes it.
 *
 * @param rest the value of u where nothing drives it
 */
record Amplifier(double gain, long stepMillis, double rest) implements SystemDefinition {
    static final long SECOND = 1_000_000_000;

    static Amplifier of(double gain) {
        return new Amplifier(gain, 500, 0);
    }

    @Override
    public Ports ports() {
        return new Ports(
                StepSize.ofNanos(stepMillis * 1_000_000),
                0,
                List.of(new Ports.In("u", "V", null, rest, false, EnumerationType.NONE)),
                List.of(new Ports.Out("y", "V", null)));
    }

    @Override
    public Map<String, Double> startValues() {
        return Map.of("gain", gain);
    }

    @Override
    public boolean hasSameStructure(SystemDefinition variant) {
        return variant.ports().step().equals(ports().step());
    }

    /** One second, in which u is the time. */
    CasePlan.Setup onRamp() {
        return new CasePlan.Setup(this, SECOND, Map.of("u", new Expr.Time()));
    }

    /** Simulates amplifiers in this process, and keeps count. */
    static final class Simulators implements SimulatorFactory {
        final List<Integer> batchSizes = new ArrayList<>();
        int made;
        Optional<String> caveat = Optional.empty();

        @Override
        public Simulator simulator(SystemDefinition system) {
            made++;
            return new Simulator() {
                @Override
                public Ports ports() {
                    return system.ports();
                }

                @Override
                public List<Outcome> simulate(List<Stimulus> batch) {
                    batchSizes.add(batch.size());
                    return batch.stream().map(((Amplifier) system)::respond).toList();
                }

                @Override
                public Optional<String> caveat() {
                    return caveat;
                }
            };
        }
    }

    private Outcome respond(Stimulus stimulus) {
        double factor = stimulus.parameters().getOrDefault("gain", gain);
        double[] y = Arrays.stream(stimulus.inputs().column("u"))
                .map(u -> factor * u)
                .toArray();
        return factor < 0
                ? new Outcome.Aborted("it crashed", Outcome.Cause.CRASHED)
                : new Outcome.Completed(new Trace(stimulus.inputs().grid(), Map.of("y", y)));
    }
}
