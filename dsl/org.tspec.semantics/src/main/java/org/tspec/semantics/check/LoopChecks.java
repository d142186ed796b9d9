package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.coupling.AlgebraicLoop;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.ConnectionGraph;
import org.tspec.model.FmuInstance;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemOptions;
import org.tspec.semantics.system.Wiring;

/** The algebraic loops of a system that are not solved. One that gets a delay is named, with the place of that delay. */
record LoopChecks(ProblemReporter reporter, SystemDeclaration system) {
    void check() {
        boolean breaks = quietly(() -> Options.on(system).isOn(SystemOptions.BREAK_LOOPS));
        boolean jacobi = quietly(() -> Options.on(system).isOn(SystemOptions.JACOBI));
        ConnectionGraph graph = quietly(() -> graph(!breaks && !jacobi));
        for (AlgebraicLoop loop : breaks ? List.<AlgebraicLoop>of() : graph.unsolvedLoops()) {
            throw Problem.ALGEBRAIC_LOOP.at(
                    placeOf(loop.cycle().getFirst()),
                    "this is part of an algebraic loop: " + loop.describe(),
                    (jacobi ? "to have it solved, remove 'jacobi'" : "to have it solved, remove 'every' from its FMUs")
                            + "; or accept a delay of one step by adding: with breakLoops = true");
        }
        graph.delays()
                .forEach(
                        (link, loop) -> reporter.warn(
                                Problem.LOOP_DELAY.at(
                                        placeOf(link),
                                        "'" + link.target().name() + "' gets '"
                                                + link.source().name() + "' one step late, which breaks "
                                                + (loop.isDeclared()
                                                        ? "an algebraic loop: "
                                                        : "what may be an algebraic loop: ")
                                                + loop.describe(),
                                        loop.isDeclared()
                                                ? "check that results stay the same with half the timestep; without 'breakLoops' the loop is solved"
                                                : "check that results stay the same with half the timestep, or export the FMUs with the dependencies of their outputs")));
    }

    private ConnectionGraph graph(boolean solves) {
        var descriptions = new HashMap<String, ModelDescription>();
        var slow = new HashSet<String>();
        for (FmuInstance instance : SystemLookup.instances(system).toList()) {
            if (descriptions.put(instance.getName(), FmuLookup.archive(instance).description()) != null) {
                throw SpecException.elsewhere();
            }
            if (!SystemLookup.period(instance, system).equals(SystemLookup.step(system))) {
                slow.add(instance.getName());
            }
        }
        return new ConnectionGraph(descriptions, Wiring.connections(system), name -> solves && !slow.contains(name));
    }

    private Statement placeOf(Connection link) {
        return Wiring.statements(system).stream()
                .filter(statement -> Wiring.connections(statement).contains(link))
                .findFirst()
                .orElseThrow();
    }
}
