package org.tspec.semantics.check;

import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.Hints;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.ConnectionGraph;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Ssp;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.job.JobTranslators;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Faults;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Ssps;
import org.tspec.semantics.system.SystemOptions;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.TableDrives;
import org.tspec.syntax.SourceText;

/** The connections of a system as a whole, and the faults on them. */
record ConnectionChecks(ProblemReporter reporter) {
    void check(SystemDeclaration system) {
        var drivers = new HashMap<String, String>();
        reporter.each(
                Blocks.all(system, Input.class),
                input -> drivers.put(
                        Wiring.endpointOf(input.getBinding()).identity(), "the input '" + input.getName() + "'"));
        for (Statement statement : Wiring.statements(system)) {
            reporter.attempt(() -> {
                for (Connection connection : Wiring.connections(statement)) {
                    String earlier = drivers.putIfAbsent(
                            connection.target().identity(),
                            "'" + connection.source().name() + "'");
                    if (earlier != null) {
                        throw new SpecException(
                                statement,
                                "double-driver",
                                "'" + connection.target().name() + "' is driven by both " + earlier + " and '"
                                        + connection.source().name() + "'",
                                "remove one; an input has one source");
                    }
                }
            });
        }
        reporter.each(Blocks.all(system, Ssp.class), ssp -> requireWholeInputs(ssp, drivers.keySet()));
        reporter.attempt(() -> refuseAlgebraicLoop(system));
        checkUses(system, system);
        new SignalPathChecks(reporter, system).check();
    }

    /** In the archive, the variables that one input feeds never differ. So a spec drives all of them, or none. */
    private static void requireWholeInputs(Ssp ssp, Set<String> driven) {
        SpecException.quietly(() -> Ssps.system(ssp)).inputs().forEach((name, targets) -> {
            List<String> undriven = targets.stream()
                    .filter(target -> !driven.contains(target.identity()))
                    .map(Endpoint::name)
                    .toList();
            if (!undriven.isEmpty() && undriven.size() < targets.size()) {
                throw new SpecException(
                        ssp,
                        "not-driven",
                        "the archive's input '" + name + "' feeds "
                                + Hints.list(
                                        targets.stream().map(Endpoint::name).toList())
                                + ", but this system does not drive " + Hints.list(undriven),
                        "drive each of them, with an 'input' or a 'connect' of its own");
            }
        });
    }

    private static void refuseAlgebraicLoop(SystemDeclaration system) {
        if (SpecException.quietly(() -> Options.on(system).isOn(SystemOptions.BREAK_LOOPS))) {
            return;
        }
        List<Connection> loop = SpecException.quietly(() -> {
            var descriptions = new HashMap<String, ModelDescription>();
            Systems.instances(system)
                    .forEach(instance -> descriptions.putIfAbsent(
                            instance.getName(), Fmus.archive(instance).description()));
            if (descriptions.size() < Systems.instances(system).count()) {
                throw SpecException.elsewhere();
            }
            return new ConnectionGraph(descriptions, Wiring.connections(system)).algebraicLoop();
        });
        if (!loop.isEmpty()) {
            throw new SpecException(
                    Wiring.statements(system).stream()
                            .filter(statement -> Wiring.connections(statement).contains(loop.getFirst()))
                            .findFirst()
                            .orElseThrow(),
                    "algebraic-loop",
                    "this is part of an algebraic loop: "
                            + loop.stream()
                                    .map(link -> link.source().name() + " -> "
                                            + link.target().name() + " -> ")
                                    .collect(Collectors.joining())
                            + loop.getFirst().source().name(),
                    "each FMU in it declares direct feedthrough; give one a state, or accept a delay of one step"
                            + " by adding: with breakLoops = true");
        }
    }

    /** The statements of a system, or of a job on it, that bear on a connection. */
    void checkUses(Block block, SystemDeclaration system) {
        Blocks.all(block, Fault.class).forEach(fault -> {
            reporter.attempt(() -> {
                Faults.target(fault, system);
                Faults.amount(fault, system);
            });
            reporter.attempt(() -> Faults.requireEffect(fault, system, SpecException.quietly(() -> runNanos(block))));
        });
        reporter.each(Blocks.all(block, Assignment.class), assignment -> requireEffect(assignment, block, system));
        if (block instanceof SystemJob job) {
            reporter.each(Blocks.all(system, Fault.class), fault -> requireInRun(fault, job, system));
            reporter.attempt(() -> new SignalPathChecks(reporter, system).check(job));
        }
    }

    private static void requireInRun(Fault fault, SystemJob job, SystemDeclaration system) {
        if (fault.getWindow() != null
                && SpecException.quietly(() -> Faults.startsAfter(fault, system, runNanos(job)))) {
            throw SpecException.atName(
                    job,
                    DriveChecks.CODE,
                    "'" + job.getName() + "' ends before this fault of its system starts: " + SourceText.text(fault),
                    "lengthen the duration, or move the fault into the jobs that are meant to have it");
        }
    }

    /** In a system, beside its connections, a value for a connected input can only be meant as the initial one. */
    private void requireEffect(Assignment assignment, Block block, SystemDeclaration system) {
        Endpoint target = Wiring.endpointOf(assignment.getTarget());
        boolean connected = Wiring.isConnected(target, system);
        if (connected && !assignment.isInitially()) {
            var problem = new SpecException(
                    assignment,
                    "connected",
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
            throw new SpecException(
                    assignment,
                    ModelPackage.Literals.ASSIGNMENT__INITIALLY,
                    "misplaced",
                    "'" + target.name() + "' is not connected, so no connection replaces this value",
                    "leave out 'initially'");
        }
        if (block instanceof SystemJob job
                && TableDrives.drivenInputs(job).anyMatch(input -> Wiring.isSame(input.getBinding(), target))) {
            throw new SpecException(
                    assignment,
                    "double-driver",
                    "'" + target.name() + "' is driven from time 0, so this value never arrives",
                    "make it part of the drive, or remove this statement");
        }
    }

    private static long runNanos(Block block) {
        return switch (block) {
            case SystemJob job -> JobTranslators.of(job).warmupNanos(job) + Values.durationNanos(job);
            default -> Long.MAX_VALUE;
        };
    }
}
