package org.tspec.semantics.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tspec.audit.AuditPlan;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/**
 * A system with a further output at each connection whose margins are asked for.
 *
 * @param system reads back what the target of each received
 */
record LoopBreaks(SystemModel system, List<AuditPlan.LoopBreak> loops) {
    static LoopBreaks of(SystemModel system, Map<String, Connection> connections) {
        var loops = new ArrayList<AuditPlan.LoopBreak>();
        SystemModel observed = system;
        for (Map.Entry<String, Connection> broken : connections.entrySet()) {
            Endpoint target = broken.getValue().target();
            // No name in a spec has a backtick.
            String output = "`" + broken.getKey() + "`";
            loops.add(new AuditPlan.LoopBreak(
                    broken.getKey(), target.name(), output, delaySteps(system, broken.getValue())));
            observed = observed.observing(output, target);
        }
        return new LoopBreaks(observed, loops);
    }

    /** Holding a value over a step delays it by half of one. With {@code jacobi}, each further connection of the loop adds a whole one. */
    private static double delaySteps(SystemModel system, Connection broken) {
        Set<String> reached = Set.of(broken.target().instance());
        for (int further = 0;
                further < system.instances().size() && system.coupling().jacobi();
                further++) {
            if (reached.contains(broken.source().instance())) {
                return 0.5 + further;
            }
            Set<String> sources = reached;
            reached = system.coupling().connections().stream()
                    .filter(connection -> sources.contains(connection.source().instance()))
                    .map(connection -> connection.target().instance())
                    .collect(Collectors.toSet());
        }
        return 0.5;
    }
}
