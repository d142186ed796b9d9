package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;

import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.SignalTerminal;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Ssp;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.system.FaultRules;
import org.tspec.semantics.system.SspLookup;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.DriveLookup;
import org.tspec.syntax.SourceText;

/** The connections of a system as a whole, and the faults on them. */
record ConnectionChecks(ProblemReporter reporter) {
    void check(SystemDeclaration system) {
        var drivers = new HashMap<String, String>();
        reporter.each(
                Body.all(system, Input.class),
                input -> Wiring.targets(input)
                        .forEach(target -> drivers.put(
                                Wiring.endpointOf(target).identity(), "the input '" + input.getName() + "'")));
        reporter.each(Wiring.statements(system).stream(), statement -> {
            for (Connection connection : Wiring.connections(statement)) {
                String source = "'" + connection.source().name() + "'";
                String earlier = drivers.putIfAbsent(connection.target().identity(), source);
                if (earlier != null) {
                    throw Problem.DOUBLE_DRIVER.at(
                            statement,
                            "'" + connection.target().name() + "' is driven by both " + earlier + " and " + source,
                            "remove one; an input has one source");
                }
            }
        });
        reporter.each(Body.all(system, Ssp.class), ssp -> requireWholeInputs(ssp, drivers.keySet()));
        reporter.attempt(() -> new LoopChecks(reporter, system).check());
        checkUses(system, system);
        new SignalPathChecks(reporter, system).check();
    }

    /** In the archive, the variables that one input feeds never differ. So a spec drives all of them, or none. */
    private static void requireWholeInputs(Ssp ssp, Set<String> driven) {
        quietly(() -> SspLookup.contents(ssp)).inputs().forEach((name, input) -> {
            List<Endpoint> targets =
                    input.terminals().stream().map(SignalTerminal::endpoint).toList();
            List<String> undriven = targets.stream()
                    .filter(target -> !driven.contains(target.identity()))
                    .map(Endpoint::name)
                    .toList();
            if (!undriven.isEmpty() && undriven.size() < targets.size()) {
                List<String> fed = targets.stream().map(Endpoint::name).toList();
                throw Problem.NOT_DRIVEN.at(
                        ssp,
                        "the archive's input '" + name + "' feeds " + Hints.list(fed)
                                + ", but this system does not drive " + Hints.list(undriven),
                        "drive all of them, as in: input " + SpecPrinter.name(name) + " = "
                                + SpecPrinter.variable("ssp", name));
            }
        });
    }

    /** The statements of a system, or of a job on it, that bear on a connection. */
    void checkUses(Block block, SystemDeclaration system) {
        Body.all(block, Fault.class).forEach(fault -> {
            reporter.attempt(() -> {
                FaultRules.target(fault, system);
                FaultRules.amount(fault, system);
            });
            reporter.attempt(() -> FaultRules.requireEffect(fault, system, quietly(() -> runNanos(block))));
        });
        reporter.each(Body.all(block, Assignment.class), assignment -> requireEffect(assignment, block, system));
        if (block instanceof SystemJob job) {
            reporter.each(Body.all(system, Fault.class), fault -> requireInRun(fault, job, system));
            reporter.attempt(() -> new SignalPathChecks(reporter, system).check(job));
        }
    }

    private static void requireInRun(Fault fault, SystemJob job, SystemDeclaration system) {
        if (fault.getWindow() != null && quietly(() -> FaultRules.startsAfter(fault, system, runNanos(job)))) {
            throw Problem.LOST_STIMULUS.atName(
                    job,
                    "'" + job.getName() + "' ends before this fault of its system starts: " + SourceText.text(fault),
                    "lengthen the duration, or move the fault into the jobs that are meant to have it");
        }
    }

    /** In a system, beside its connections, a value for a connected input can only be meant as the initial one. */
    private void requireEffect(Assignment assignment, Block block, SystemDeclaration system) {
        Endpoint target = Wiring.endpointOf(assignment.getTarget());
        boolean connected = Wiring.isConnected(target, system);
        if (connected && !assignment.isInitially()) {
            var problem = Problem.CONNECTED.at(
                    assignment,
                    "'" + target.name() + "' is connected, so this value holds only during initialisation",
                    "to hold it during the run, write 'fault " + target.name() + " stuck at "
                            + SourceText.text(assignment.getValue())
                            + "'; for an initial value, add after this: initially");
            if (block instanceof SystemJob) {
                throw problem;
            }
            reporter.warn(problem);
        }
        if (!connected && assignment.isInitially()) {
            throw Problem.MISPLACED.at(
                    assignment,
                    ModelPackage.Literals.ASSIGNMENT__INITIALLY,
                    "'" + target.name() + "' is not connected, so no connection replaces this value",
                    "leave out 'initially'");
        }
        if (block instanceof SystemJob job && DriveLookup.drives(job, target)) {
            throw Problem.DOUBLE_DRIVER.at(
                    assignment,
                    "'" + target.name() + "' is driven from time 0, so this value never arrives",
                    "make it part of the drive, or remove this statement");
        }
    }

    private static long runNanos(Block block) {
        return block instanceof SystemJob job
                ? JobTranslator.of(job).warmupNanos(job) + StaticValue.durationNanos(job)
                : Long.MAX_VALUE;
    }
}
