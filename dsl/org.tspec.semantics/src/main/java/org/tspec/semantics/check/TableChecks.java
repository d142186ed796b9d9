package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.RecordedSignal;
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
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.system.FaultRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.DriveLookup;
import org.tspec.semantics.table.SignalTable;

/** The tables that a job replays, and the systems that it compares with. */
public record TableChecks(ProblemReporter reporter) {
    void checkDrives(SystemJob job) {
        var driven = new HashSet<Input>();
        Body.all(job, Drive.class).forEach(drive -> driven.add(drive.getInput()));
        reporter.each(Body.all(job, DriveFrom.class), drive -> {
            DriveLookup.signals(drive);
            DriveLookup.columns(drive).forEach((input, column) -> {
                if (!driven.add(input)) {
                    throw Problem.DUPLICATE.at(
                            drive,
                            "a drive for '" + input.getName() + "' is given twice",
                            "say which table drives it, as in: drive " + input.getName() + " from ...");
                }
                reporter.attempt(() -> checkUnit(drive, DriveLookup.recording(drive), column, input));
            });
            checkSpan(job, drive);
            if (drive.getInput() == null) {
                requireDeclared(job, resolved(job.getSystem()), drive);
            }
        });
        reporter.attempt(() -> {
            List<DriveFrom> tables = Body.all(job, DriveFrom.class)
                    .filter(drive -> drive.getInput() == null)
                    .toList();
            tables.forEach(drive -> quietly(() -> DriveLookup.signals(drive)));
            DriveLookup.openInputs(job).stream()
                    .filter(input -> !tables.isEmpty() && !driven.contains(input))
                    .forEach(input -> reportMissing(job, input, tables));
        });
    }

    /** A log of all that a model was given is replayed only as far as the system declares inputs. */
    private static void requireDeclared(SystemJob job, SystemDeclaration system, DriveFrom drive) {
        SignalTable recording = DriveLookup.recording(drive);
        var unused = new HashSet<>(recording.signals());
        Body.all(system, Port.class).forEach(port -> SignalTable.namesOf(port).forEach(unused::remove));
        Body.all((Block) drive.eContainer(), DriveFrom.class).forEach(other -> unused.remove(other.getColumn()));
        List<String> given =
                Stream.concat(Wiring.connectedInputs(system), valuesGiven(job)).toList();
        for (Endpoint input : SystemLookup.instances(system)
                .flatMap(instance -> Wiring.endpoints(instance, Variable.Causality.INPUT))
                .toList()) {
            if (!given.contains(input.identity())
                    && (unused.contains(input.name())
                            || unused.contains(input.variable().name()))) {
                throw Problem.UNUSED.at(
                        drive,
                        recording.name() + " has a column for '" + input.name() + "', which is not replayed",
                        "declare it as an input of '" + system.getName() + "'; to leave it at rest, add before this: "
                                + Wiring.setToStart(input));
            }
        }
    }

    /** The identities of the variables that the job or its system gives a value, so that they are at rest on purpose. */
    private static Stream<String> valuesGiven(SystemJob job) {
        return Stream.concat(Body.all(resolved(job.getSystem()), Assignment.class), job.getStatements().stream())
                .filter(statement -> !(statement instanceof Fault))
                .flatMap(statement -> Body.targetOf(statement).stream())
                .map(target -> Wiring.endpointOf(target).identity());
    }

    /** An input that stays at rest is what was meant, unless a column that nothing uses may be the one for it. */
    private void reportMissing(SystemJob job, Input input, List<DriveFrom> tables) {
        Endpoint bound = Wiring.endpointOf(Wiring.targets(input).findFirst().orElseThrow());
        boolean given = valuesGiven(job).anyMatch(bound.identity()::equals);
        for (DriveFrom drive : tables) {
            List<String> unused = unusedColumns(job, drive);
            Hints.nearest(input.getName(), unused).ifPresent(nearest -> {
                throw missing(
                        drive, input, ", but one called '" + nearest + "'", DriveLookup.naming(input, drive, nearest));
            });
            if (!given && !unused.isEmpty()) {
                throw Problem.MISSING_COLUMN.at(
                        drive,
                        DriveLookup.recording(drive).name() + " has no column '" + input.getName()
                                + "', and nothing uses its " + (unused.size() == 1 ? "column " : "columns ")
                                + Hints.list(unused),
                        DriveLookup.naming(input, drive, "NAME") + "; to leave it at rest, add before this: "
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
        List<String> known = Streams.concat(
                        Body.all(job.getSystem(), Port.class).flatMap(port -> SignalTable.namesOf(port).stream()),
                        Body.all(job, DriveFrom.class).map(DriveFrom::getColumn),
                        BaselineLookup.of(job).map(Matches::getColumn))
                .toList();
        SignalTable recording = DriveLookup.recording(drive);
        return recording.timed().signalColumns().stream()
                .map(recording.table().headings()::get)
                .filter(heading -> known.stream()
                        .noneMatch(name -> heading.name().equalsIgnoreCase(name)
                                || heading.text().equals(name)))
                .map(ColumnHeading::name)
                .toList();
    }

    private static SpecException missing(DriveFrom drive, Input input, String remark, String hint) {
        return Problem.MISSING_COLUMN.at(
                drive,
                ModelPackage.Literals.DRIVE_FROM__PATH,
                DriveLookup.recording(drive).name() + " has no column '" + input.getName() + "'" + remark,
                hint);
    }

    private void checkSpan(SystemJob job, DriveFrom drive) {
        StepSize step = SystemLookup.stepOf(job);
        long duration = StaticValue.durationOf(job);
        List<RecordedSignal> signals = DriveLookup.recordedSignals(drive);
        RecordedSignal latest = Collections.max(signals, Comparator.comparingLong(RecordedSignal::fromNanos));
        RecordedSignal shortest = Collections.min(signals, Comparator.comparingLong(RecordedSignal::toNanos));
        String span = DriveLookup.recording(drive).name() + " covers " + Times.format(latest.fromNanos()) + " to "
                + Times.format(shortest.toNanos()) + " of a run from 0 s to " + Times.format(duration);
        if (latest.startNanos(step) > duration) {
            throw Problem.OUT_OF_RANGE.at(drive, span, "count its times from the start of the run");
        }
        if (latest.startNanos(step) > 0 || step.lastRow(shortest.endNanos(step)) < step.lastRow(duration)) {
            reporter.warn(Problem.SHORT_TABLE.at(
                    drive, span, "its first and last values hold outside that; add a row to say so"));
        }
    }

    /** {@code place} is a drive or a {@code matches}. As in a connection, it must state how two units convert if that is not known. */
    void checkUnit(EObject place, SignalTable recording, int column, Port port) {
        ColumnHeading heading = recording.table().headings().get(column);
        Unit from = recording.unitOf(column, port);
        Unit to = FmuLookup.variableOf(port).declaredUnit();
        boolean converted = Stream.of("gain", "offset")
                .map(place.eClass()::getEStructuralFeature)
                .anyMatch(place::eIsSet);
        if (converted || from.conversionTo(to).isPresent()) {
            return;
        }
        String cure =
                "correct the table, or state the conversion with 'gain' and 'offset'; for two spellings of one unit, ";
        String message = "'" + heading.name() + "' is in " + heading.unit() + " in " + recording.name() + ", but '"
                + port.getName() + "' is in " + to.name() + ", and " + from.obstacleTo(to);
        if (place instanceof DriveFrom drive && drive.getInput() == null) {
            throw Problem.UNIT.at(
                    drive,
                    message,
                    cure + (DriveLookup.columns(drive).size() == 1 ? "replace this with" : "add before this")
                            + ": drive "
                            + SpecPrinter.name(port.getName()) + " from \"" + drive.getPath() + "\" gain 1"
                            + (drive.isHeld() ? " held" : "") + (drive.isSampled() ? " sampled" : "")
                            + (drive.isTruncated() ? " truncated" : ""));
        }
        throw Problem.UNIT.at(place, lastPart(place, "column", "path"), message, cure + "add after this: gain 1");
    }

    /** The first of some parts that is written, given from the last to the first. A quick fix adds its word after it. */
    static EStructuralFeature lastPart(EObject holder, String... backwards) {
        return Stream.of(backwards)
                .map(holder.eClass()::getEStructuralFeature)
                .filter(holder::eIsSet)
                .findFirst()
                .orElseThrow();
    }

    /** Both systems must get the same inputs, values and faults, or their comparison means nothing. */
    public void checkPeer(SystemJob job, SystemDeclaration peer) {
        reporter.each(
                job.getStatements().stream().flatMap(statement -> Body.targetOf(statement).stream()),
                target -> Wiring.counterpart(target, peer));
        reporter.each(Body.all(job, Fault.class), fault -> {
            FaultRules.requireDriven(fault, quietly(() -> Wiring.counterpart(fault.getTarget(), peer)), peer);
            FaultRules.amount(fault, peer);
            requireSameNoise(fault, peer);
        });
        for (Statement drive : job.getStatements()) {
            DriveLookup.inputsOf(drive).forEach(input -> requireInput(drive, input, peer));
        }
        long samples = quietly(() -> SystemLookup.step(peer).lastRow(StaticValue.durationNanos(job)));
        if (samples > SystemLookup.mostSamples(peer, JobTranslator.of(job).mostValues())) {
            throw Problem.TOO_LARGE.atName(
                    job,
                    "this makes " + samples + " samples of '" + peer.getName() + "', which is too many",
                    "shorten the duration or lengthen its timestep");
        }
    }

    /** Noise is drawn by the name of its input, with that of the FMU. */
    private static void requireSameNoise(Fault fault, SystemDeclaration peer) {
        Endpoint own = Wiring.endpoint(fault.getTarget());
        Endpoint other = Wiring.counterpart(fault.getTarget(), peer);
        if (fault.getKind().equals("noise") && !own.name().equals(other.name())) {
            throw Problem.MISPLACED.at(
                    fault,
                    "'" + other.name() + "' in '" + peer.getName() + "' would get other noise than '" + own.name()
                            + "'",
                    "give the FMU the same name in both systems");
        }
    }

    private static void requireInput(Statement drive, Input input, SystemDeclaration peer) {
        String name = resolved(input).getName();
        if (SystemLookup.port(peer, name).filter(Input.class::isInstance).isEmpty()) {
            throw Problem.UNKNOWN_NAME.at(
                    drive,
                    "'" + peer.getName() + "', which this test compares with, has no input '" + name + "'",
                    "declare it there; both systems get the same inputs, by name");
        }
    }
}
