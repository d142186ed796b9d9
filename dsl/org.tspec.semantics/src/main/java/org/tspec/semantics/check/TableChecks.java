package org.tspec.semantics.check;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.UnitNames;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.Matches;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.system.Faults;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.SignalTable;
import org.tspec.semantics.table.TableDrives;

/** The tables that a job replays, and the systems that it compares with. */
record TableChecks(ProblemReporter reporter) {
    void checkDrives(SystemJob job) {
        var driven = new HashSet<Input>();
        Blocks.all(job, Drive.class).forEach(drive -> driven.add(drive.getInput()));
        reporter.each(Blocks.all(job, DriveFrom.class), drive -> {
            TableDrives.signals(drive);
            TableDrives.columns(drive).forEach((input, column) -> {
                if (!driven.add(input)) {
                    throw new SpecException(
                            drive,
                            "duplicate",
                            "a drive for '" + input.getName() + "' is given twice",
                            "say which table drives it, as in: drive " + input.getName() + " from ...");
                }
                reporter.attempt(() -> checkUnit(drive, TableDrives.recording(drive), column, input));
            });
            checkSpan(job, drive);
            if (drive.getInput() == null) {
                requireDeclared(job, SpecException.resolved(job.getSystem()), drive);
            }
        });
        reporter.attempt(() -> {
            List<DriveFrom> tables = Blocks.all(job, DriveFrom.class)
                    .filter(drive -> drive.getInput() == null)
                    .toList();
            tables.forEach(drive -> SpecException.quietly(() -> TableDrives.signals(drive)));
            TableDrives.openInputs(job).stream()
                    .filter(input -> !tables.isEmpty() && !driven.contains(input))
                    .forEach(input -> reportMissing(job, input, tables));
        });
    }

    /** A log of all that a model was given is replayed only as far as the system declares inputs. */
    private static void requireDeclared(SystemJob job, SystemDeclaration system, DriveFrom drive) {
        SignalTable recording = TableDrives.recording(drive);
        var unused = new HashSet<>(recording.signals());
        Blocks.all(system, Port.class).forEach(port -> SignalTable.namesOf(port).forEach(unused::remove));
        Blocks.all((Block) drive.eContainer(), DriveFrom.class).forEach(other -> unused.remove(other.getColumn()));
        List<String> given = Stream.concat(
                        SpecException.quietly(() -> Wiring.connections(system)).stream()
                                .map(Connection::target),
                        valuesGiven(job))
                .map(Endpoint::identity)
                .toList();
        Systems.instances(system)
                .flatMap(instance -> Fmus.variables(instance).values().stream()
                        .filter(variable -> variable.causality() == Variable.Causality.INPUT)
                        .map(variable -> new Endpoint(instance.getName(), variable)))
                .filter(input -> !given.contains(input.identity())
                        && (unused.contains(input.name())
                                || unused.contains(input.variable().name())))
                .findFirst()
                .ifPresent(input -> {
                    throw new SpecException(
                            drive,
                            "unused",
                            "'" + recording.table().file() + "' has a column for '" + input.name()
                                    + "', which is not replayed",
                            "declare it as an input of '" + system.getName()
                                    + "'; to leave it at rest, add before this: " + Wiring.setToStart(input));
                });
    }

    /** The variables that the job or its system gives a value, so that they are at rest on purpose. */
    private static Stream<Endpoint> valuesGiven(SystemJob job) {
        return Stream.concat(
                        Blocks.all(SpecException.resolved(job.getSystem()), Assignment.class),
                        job.getStatements().stream())
                .filter(statement -> !(statement instanceof Fault))
                .flatMap(statement -> Blocks.targetOf(statement).stream())
                .map(Wiring::endpointOf);
    }

    /** An input that stays at rest is what was meant, unless a column that nothing uses may be the one for it. */
    private void reportMissing(SystemJob job, Input input, List<DriveFrom> tables) {
        Endpoint bound = Wiring.endpointOf(input.getBinding());
        boolean given = valuesGiven(job).anyMatch(other -> other.identity().equals(bound.identity()));
        for (DriveFrom drive : tables) {
            List<String> unused = unusedColumns(job, drive);
            Hints.nearest(input.getName(), unused).ifPresent(nearest -> {
                throw missing(
                        drive, input, ", but one called '" + nearest + "'", TableDrives.naming(input, drive, nearest));
            });
            if (!given && !unused.isEmpty()) {
                throw new SpecException(
                        drive,
                        "missing-column",
                        "'" + TableDrives.recording(drive).table().file() + "' has no column '" + input.getName()
                                + "', and nothing uses its " + (unused.size() == 1 ? "column " : "columns ")
                                + Hints.list(unused),
                        TableDrives.naming(input, drive, "NAME") + "; to leave it at rest, add before this: "
                                + Wiring.setToStart(bound));
            }
        }
        if (!given) {
            reporter.warn(missing(
                    tables.getFirst(),
                    input,
                    ", which keeps its start value",
                    "add the column, or give the input a drive"));
        }
    }

    private static List<String> unusedColumns(SystemJob job, DriveFrom drive) {
        List<String> known = Stream.of(
                        Blocks.all(job.getSystem(), Port.class).flatMap(port -> SignalTable.namesOf(port).stream()),
                        Blocks.all(job, DriveFrom.class).map(DriveFrom::getColumn),
                        Baselines.of(job).map(Matches::getColumn))
                .flatMap(names -> names)
                .toList();
        SignalTable recording = TableDrives.recording(drive);
        return IntStream.range(0, recording.table().headings().size())
                .filter(column -> column != recording.times().column())
                .mapToObj(recording.table().headings()::get)
                .filter(heading -> !heading.name().isEmpty()
                        && known.stream()
                                .noneMatch(name -> heading.name().equalsIgnoreCase(name)
                                        || heading.text().equals(name)))
                .map(ColumnHeading::name)
                .toList();
    }

    private static SpecException missing(DriveFrom drive, Input input, String remark, String hint) {
        return new SpecException(
                drive,
                ModelPackage.Literals.DRIVE_FROM__PATH,
                "missing-column",
                "'" + TableDrives.recording(drive).table().file() + "' has no column '" + input.getName() + "'"
                        + remark,
                hint);
    }

    private void checkSpan(SystemJob job, DriveFrom drive) {
        StepSize step = Systems.stepOf(job);
        long duration = SpecException.quietly(() -> Values.durationNanos(job));
        SignalTable recording = TableDrives.recording(drive);
        String span = "'" + recording.table().file() + "' covers "
                + Times.format(recording.times().firstNanos()) + " to "
                + Times.format(recording.times().lastNanos()) + " of a run from 0 s to " + Times.format(duration);
        if (recording.startNanos(step) > duration) {
            throw new SpecException(drive, "out-of-range", span, "count its times from the start of the run");
        }
        if (recording.startNanos(step) > 0 || step.lastRow(recording.endNanos(step)) < step.lastRow(duration)) {
            reporter.warn(new SpecException(
                    drive, "short-table", span, "its first and last values hold outside that; add a row to say so"));
        }
    }

    /** {@code place} is a drive or a {@code matches}. As in a connection, it must state how two units convert. */
    void checkUnit(EObject place, SignalTable recording, int column, Port port) {
        ColumnHeading heading = recording.table().headings().get(column);
        String unit = Fmus.variableOf(port).unit();
        boolean partOfName = SignalTable.namesOf(port).contains(heading.text())
                && !heading.text().equals(heading.name());
        boolean converted = place instanceof DriveFrom drive
                ? drive.getGain() != null || drive.getOffset() != null
                : ((Matches) place).getGain() != null || ((Matches) place).getOffset() != null;
        if (partOfName || converted || !UnitNames.differ(heading.unit(), unit)) {
            return;
        }
        Optional<String> known = UnitNames.conversion(heading.unit(), unit);
        String conversion = known.orElse("gain 1");
        String cure = known.isPresent()
                ? "to convert it, "
                : "state the conversion with 'gain' and 'offset'; for two spellings of one unit, ";
        String message = "'" + heading.name() + "' is in " + heading.unit() + " in '"
                + recording.table().file() + "', but '" + port.getName() + "' is in " + unit;
        if (place instanceof DriveFrom drive && drive.getInput() == null) {
            throw new SpecException(
                    drive,
                    "unit",
                    message,
                    cure + (TableDrives.columns(drive).size() == 1 ? "replace this with" : "add before this")
                            + ": drive "
                            + SpecPrinter.name(port.getName()) + " from \"" + drive.getPath() + "\" "
                            + conversion
                            + (drive.isHeld() ? " held" : "") + (drive.isSampled() ? " sampled" : "")
                            + (drive.isTruncated() ? " truncated" : ""));
        }
        EStructuralFeature name = place instanceof DriveFrom
                ? lastPart(place, ModelPackage.Literals.DRIVE_FROM__COLUMN, ModelPackage.Literals.DRIVE_FROM__PATH)
                : lastPart(place, ModelPackage.Literals.MATCHES__COLUMN, ModelPackage.Literals.MATCHES__PATH);
        throw new SpecException(place, name, "unit", message, cure + "add after this: " + conversion);
    }

    /** The first of some parts that is written, given from the last to the first. A quick fix adds its word after it. */
    static EStructuralFeature lastPart(EObject holder, EStructuralFeature... backwards) {
        return Stream.of(backwards).filter(holder::eIsSet).findFirst().orElseThrow();
    }

    /** Both systems must get the same inputs, values and faults, or their comparison means nothing. */
    void checkPeer(Test test, SystemDeclaration peer) {
        reporter.each(
                test.getStatements().stream().flatMap(statement -> Blocks.targetOf(statement).stream()),
                target -> Wiring.counterpart(target, peer));
        reporter.each(Blocks.all(test, Fault.class), fault -> {
            Faults.requireDriven(fault, SpecException.quietly(() -> Wiring.counterpart(fault.getTarget(), peer)), peer);
            Faults.amount(fault, peer);
            requireSameNoise(fault, peer);
        });
        Blocks.all(test, Drive.class).forEach(drive -> requireInput(drive, drive.getInput(), peer));
        Blocks.all(test, DriveFrom.class)
                .forEach(drive -> SpecException.quietly(() -> TableDrives.columns(drive))
                        .keySet()
                        .forEach(input -> requireInput(drive, input, peer)));
        long samples = SpecException.quietly(() -> Systems.step(peer).lastRow(Values.durationNanos(test)));
        if (samples > Systems.mostSamples(peer)) {
            throw SpecException.atName(
                    test,
                    "too-large",
                    "this makes " + samples + " samples of '" + peer.getName() + "', which is too many",
                    "shorten the duration or lengthen its timestep");
        }
    }

    /** Noise is drawn by the name of its input, with that of the FMU. */
    private static void requireSameNoise(Fault fault, SystemDeclaration peer) {
        Endpoint own = Wiring.endpoint(fault.getTarget());
        Endpoint other = Wiring.counterpart(fault.getTarget(), peer);
        if (fault.getKind().equals("noise") && !own.name().equals(other.name())) {
            throw new SpecException(
                    fault,
                    "misplaced",
                    "'" + other.name() + "' in '" + peer.getName() + "' would get other noise than '" + own.name()
                            + "'",
                    "give the FMU the same name in both systems");
        }
    }

    private static void requireInput(Statement drive, Input input, SystemDeclaration peer) {
        String name = SpecException.resolved(input).getName();
        if (Systems.port(peer, name).filter(Input.class::isInstance).isEmpty()) {
            throw new SpecException(
                    drive,
                    "unknown-name",
                    "'" + peer.getName() + "', which this test compares with, has no input '" + name + "'",
                    "declare it there; both systems get the same inputs, by name");
        }
    }
}
