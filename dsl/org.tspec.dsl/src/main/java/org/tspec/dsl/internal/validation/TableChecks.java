package org.tspec.dsl.internal.validation;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.table.Heading;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.dsl.internal.semantics.Baselines;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Faults;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.semantics.Recording;
import org.tspec.dsl.internal.semantics.Replays;
import org.tspec.dsl.internal.semantics.Systems;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.dsl.internal.semantics.Wiring;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.Statement;
import org.tspec.model.Sweep;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;

/** The tables that a job replays, and the systems that it compares with. */
record TableChecks(Reporter reporter) {
    void checkDrives(SystemJob job) {
        var driven = new HashSet<Input>();
        Blocks.all(job, Drive.class).forEach(drive -> driven.add(drive.getInput()));
        Blocks.all(job, DriveFrom.class)
                .forEach(drive -> reporter.attempt(() -> {
                    Replays.signals(drive);
                    Replays.columns(drive).forEach((input, column) -> {
                        if (!driven.add(input)) {
                            throw new Problem(
                                    drive,
                                    "duplicate",
                                    "a drive for '" + input.getName() + "' is given twice",
                                    "say which table drives it, as in: drive " + input.getName() + " from ...");
                        }
                        checkUnit(drive, Replays.recording(drive), column, input);
                    });
                    checkSpan(job, drive);
                    if (drive.getInput() == null) {
                        warnOfUndeclared(Problem.resolved(job.getSystem()), drive);
                    }
                }));
        reporter.attempt(() -> {
            List<DriveFrom> tables = Blocks.all(job, DriveFrom.class)
                    .filter(drive -> drive.getInput() == null)
                    .toList();
            tables.forEach(drive -> Problem.quietly(() -> Replays.signals(drive)));
            Replays.openInputs(job).stream()
                    .filter(input -> !tables.isEmpty() && !driven.contains(input))
                    .forEach(input -> reportMissing(input, tables));
        });
    }

    /** A log of all that a model was given is replayed only as far as the system declares inputs. */
    private void warnOfUndeclared(SystemDeclaration system, DriveFrom drive) {
        Recording recording = Replays.recording(drive);
        var unused = new HashSet<>(recording.signals());
        Blocks.all(system, Port.class).forEach(port -> Recording.namesOf(port).forEach(unused::remove));
        Blocks.all((Block) drive.eContainer(), DriveFrom.class).forEach(other -> unused.remove(other.getColumn()));
        List<String> connected = Problem.quietly(() -> Wiring.connections(system)).stream()
                .map(connection -> connection.target().identity())
                .toList();
        Systems.instances(system)
                .flatMap(instance ->
                        Problem.quietly(() -> Fmus.archive(instance)).description().variables().values().stream()
                                .filter(variable -> variable.causality() == Variable.Causality.INPUT)
                                .map(variable -> new Endpoint(instance.getName(), variable)))
                .filter(input -> !connected.contains(input.identity())
                        && (unused.contains(input.name())
                                || unused.contains(input.variable().name())))
                .forEach(input -> reporter.warn(new Problem(
                        drive,
                        ModelPackage.Literals.DRIVE_FROM__PATH,
                        "unused",
                        "'" + recording.table().file() + "' has a column for '" + input.name()
                                + "', which is not replayed",
                        "declare it as an input of '" + system.getName() + "'")));
    }

    /** An input that stays at rest is what was meant, unless a column that nothing uses is named nearly like it. */
    private void reportMissing(Input input, List<DriveFrom> tables) {
        for (DriveFrom drive : tables) {
            Recording recording = Replays.recording(drive);
            List<String> known = Blocks.all((Block) input.eContainer(), Port.class)
                    .flatMap(port -> Recording.namesOf(port).stream())
                    .toList();
            List<String> unused = recording.signals().stream()
                    .filter(name -> known.stream().noneMatch(name::equalsIgnoreCase))
                    .toList();
            Hints.nearest(input.getName(), unused).ifPresent(nearest -> {
                throw missing(
                        drive, input, ", but one called '" + nearest + "'", Replays.naming(input, drive, nearest));
            });
        }
        reporter.warn(missing(
                tables.getFirst(),
                input,
                ", which keeps its start value",
                "add the column, or give the input a drive"));
    }

    private static Problem missing(DriveFrom drive, Input input, String remark, String hint) {
        return new Problem(
                drive,
                ModelPackage.Literals.DRIVE_FROM__PATH,
                "missing-column",
                "'" + Replays.recording(drive).table().file() + "' has no column '" + input.getName() + "'" + remark,
                hint);
    }

    private void checkSpan(SystemJob job, DriveFrom drive) {
        StepSize step = Systems.stepOf(job);
        long duration = Problem.quietly(() -> Values.durationNanos(job));
        Recording recording = Replays.recording(drive);
        String span = "'" + recording.table().file() + "' covers "
                + Times.format(recording.times().firstNanos()) + " to "
                + Times.format(recording.times().lastNanos()) + " of a run from 0 s to " + Times.format(duration);
        if (recording.startNanos(step) > duration) {
            throw new Problem(drive, "out-of-range", span, "count its times from the start of the run");
        }
        if (recording.startNanos(step) > 0 || step.lastRow(recording.endNanos(step)) < step.lastRow(duration)) {
            reporter.warn(new Problem(
                    drive, "short-table", span, "its first and last values hold outside that; add a row to say so"));
        }
    }

    void checkUnit(EObject place, Recording recording, int column, Port port) {
        Heading heading = recording.table().headings().get(column);
        String unit = Problem.quietly(() -> Fmus.variable(port.getBinding())).unit();
        boolean partOfName = Recording.namesOf(port).contains(heading.text())
                && !heading.text().equals(heading.name());
        if (!unit.isEmpty() && !heading.unit().isEmpty() && !unit.equals(heading.unit()) && !partOfName) {
            reporter.warn(new Problem(
                    place,
                    "unit",
                    "'" + heading.name() + "' is in " + heading.unit() + " in '"
                            + recording.table().file() + "', but '" + port.getName() + "' is in " + unit,
                    "nothing is converted; if these are not the same unit, convert the column"));
        }
    }

    /** Both systems must get the same inputs, values and faults, or their comparison means nothing. */
    void checkPeer(Test test, SystemDeclaration peer) {
        Stream.of(
                        Blocks.all(test, Assignment.class).map(Assignment::getTarget),
                        Blocks.all(test, Sweep.class).map(Sweep::getTarget).filter(Objects::nonNull),
                        Blocks.all(test, Fault.class).map(Fault::getTarget))
                .flatMap(targets -> targets)
                .forEach(target -> reporter.attempt(() -> Baselines.counterpart(target, peer)));
        Blocks.all(test, Fault.class)
                .forEach(fault -> reporter.attempt(() -> {
                    Faults.requireDriven(
                            fault, Problem.quietly(() -> Baselines.counterpart(fault.getTarget(), peer)), peer);
                    Faults.amount(fault, peer);
                    requireSameNoise(fault, peer);
                }));
        Blocks.all(test, Drive.class).forEach(drive -> requireInput(drive, drive.getInput(), peer));
        Blocks.all(test, DriveFrom.class)
                .forEach(drive -> Problem.quietly(() -> Replays.columns(drive))
                        .keySet()
                        .forEach(input -> requireInput(drive, input, peer)));
        long rows = Problem.quietly(() -> Systems.step(peer).lastRow(Values.durationNanos(test)));
        if (rows
                > BlockChecks.MOST_SAMPLES
                        / Math.max(1, Blocks.all(peer, Port.class).count())) {
            throw new Problem(
                    test,
                    ModelPackage.Literals.NAMED__NAME,
                    "too-large",
                    "this makes " + rows + " rows of '" + peer.getName() + "', which is too many",
                    "shorten the duration or lengthen its timestep");
        }
    }

    /** Noise is drawn by the name of its input, with that of the FMU. */
    private static void requireSameNoise(Fault fault, SystemDeclaration peer) {
        Endpoint own = Wiring.endpoint(fault.getTarget());
        Endpoint other = Baselines.counterpart(fault.getTarget(), peer);
        if (fault.getKind().equals("noise") && !own.name().equals(other.name())) {
            throw new Problem(
                    fault,
                    "misplaced",
                    "'" + other.name() + "' in '" + peer.getName() + "' would get other noise than '" + own.name()
                            + "'",
                    "give the FMU the same name in both systems");
        }
    }

    private static void requireInput(Statement drive, Input input, SystemDeclaration peer) {
        String name = Problem.resolved(input).getName();
        if (Systems.port(peer, name).filter(Input.class::isInstance).isEmpty()) {
            throw new Problem(
                    drive,
                    "unknown-name",
                    "'" + peer.getName() + "', which this test compares with, has no input '" + name + "'",
                    "declare it there; both systems get the same inputs, by name");
        }
    }
}
