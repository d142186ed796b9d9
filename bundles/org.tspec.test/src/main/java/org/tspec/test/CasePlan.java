package org.tspec.test;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.monitor.Requirement;

/**
 * One point of a test's sweeps, or the whole of a test that has none.
 *
 * @param peers the systems that its requirements compare with
 * @param auxiliary the signals of its {@code outputUnder}
 * @param derived the further signals of its trace
 * @param parameters as in its {@link org.tspec.core.result.CaseResult}
 */
public record CasePlan(
        String name,
        Setup setup,
        List<Peer> peers,
        List<Requirement> requirements,
        List<AuxiliaryOutput> auxiliary,
        List<Equation> derived,
        Map<String, String> parameters) {
    /** A case that is no point of a sweep. */
    public CasePlan(
            String name,
            Setup setup,
            List<Peer> peers,
            List<Requirement> requirements,
            List<AuxiliaryOutput> auxiliary,
            List<Equation> derived) {
        this(name, setup, peers, requirements, auxiliary, derived, Map.of());
    }

    /** A case without derived signals. */
    public CasePlan(
            String name,
            Setup setup,
            List<Peer> peers,
            List<Requirement> requirements,
            List<AuxiliaryOutput> auxiliary) {
        this(name, setup, peers, requirements, auxiliary, List.of());
    }

    public CasePlan withParameters(Map<String, String> values) {
        return new CasePlan(name, setup, peers, requirements, auxiliary, derived, values);
    }

    /** Samples times signals, of all systems that it simulates. */
    public long samples() {
        return Stream.concat(Stream.of(setup), peers.stream().map(Peer::setup))
                .mapToLong(one -> {
                    Ports ports = one.system().ports();
                    return (ports.step().lastRow(one.durationNanos()) + 1)
                            * (ports.inputs().size() + ports.outputs().size());
                })
                .sum();
    }

    /**
     * One simulation.
     *
     * @param drives inputs as functions of time; an input that it lacks stays at rest
     * @param sequence what overrides some of those as the system answers, if anything does
     */
    public record Setup(
            SystemDefinition system,
            long durationNanos,
            Map<String, Expr> drives,
            @Nullable SequenceAgent sequence) {
        /** With inputs that are known beforehand. */
        public Setup(SystemDefinition system, long durationNanos, Map<String, Expr> drives) {
            this(system, durationNanos, drives, null);
        }

        /** The same inputs, for another system. */
        public Setup on(SystemDefinition other, long otherNanos) {
            return new Setup(other, otherNanos, drives, sequence);
        }
    }

    /** Another system, on the same inputs. Its {@code discrete} signals are held where its timestep differs. */
    public record Peer(String name, Setup setup, Set<String> discrete) {}

    /** An output in a further simulation, in which the {@code drives} of a table replace those of the case. */
    public record AuxiliaryOutput(String signal, String output, String table, Map<String, Expr> drives) {}
}
