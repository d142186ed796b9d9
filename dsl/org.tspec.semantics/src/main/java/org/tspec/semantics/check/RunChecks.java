package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;

import com.google.common.collect.Streams;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.Variable;
import org.tspec.io.table.SampledColumn;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.Matches;
import org.tspec.model.ModelPackage;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.sequence.SequenceChecks;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.DriveLookup;

/** A job that drives a system and judges the run, and the ways in which it could pass without having tested much. */
public record RunChecks(ProblemReporter reporter, SystemJob job) {

    /** Checks a job, with the values that its constants have now. */
    public void check() {
        new BlockChecks(reporter).checkJob(job);
        reporter.attempt(this::checkEnd);

        reporter.each(Body.all(job, Drive.class), drive -> {
            Variable variable = FmuLookup.variableOf(drive.getInput());
            FmuLookup.valueFor(variable, drive.getValue(), new Elaborator(ExpressionContext.DRIVE, job));
        });
        new TableChecks(reporter).checkDrives(job);
        checkStimuli();
        new SequenceChecks(reporter, job).check();
        Body.withSteps(job, Expect.class).forEach(expect -> new FormulaChecks(reporter).check(job, expect));
        if (job instanceof Test test) {
            reporter.attempt(() -> BaselineLookup.peers(test).forEach(peer -> {
                new TableChecks(reporter).checkPeer(test, peer);
                new SequenceChecks(reporter, job).checkPeer(peer);
            }));
        }
    }

    /** What a test drives or expects at its very end is not simulated if that lies between two samples. */
    private void checkEnd() {
        long duration = StaticValue.durationOf(job);
        StepSize step = SystemLookup.stepOf(job);
        if (step.lastRow(duration) > 0 && !step.divides(duration) && step.lastRow(duration) < Integer.MAX_VALUE - 2) {
            Grid grid = Grid.covering(duration, step);
            reporter.warn(Problem.OFF_GRID.at(
                    Body.first(job, Duration.class).orElseThrow().getValue(),
                    "the last sample is at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", as the timestep is "
                            + step.format(),
                    "give a multiple of the timestep"));
        }
    }

    /** Requires its drives and baselines to show in the samples of its run. */
    private void checkStimuli() {
        reporter.each(
                Body.all(job, Drive.class).filter(drive -> isDue(List.of(drive))),
                drive -> DriveChecks.check(reporter, job, drive));
        Map<String, List<DriveFrom>> byTable = Body.all(job, DriveFrom.class)
                .collect(Collectors.groupingBy(DriveFrom::getPath, LinkedHashMap::new, Collectors.toList()));
        reporter.each(byTable.values().stream().filter(this::isDue), drives -> {
            requireEnoughOfTable(drives);
            drives.forEach(this::checkGaps);
            drives.stream().filter(drive -> !drive.isSampled()).forEach(this::requireNoSpike);
        });
        for (Expect expect : Body.all(job, Expect.class).toList()) {
            Expression condition = ExpectLookup.condition(expect);
            ProblemReporter atUse = reporter.changing(problem -> ExpectLookup.atUse(expect, problem));
            atUse.each(
                    EcoreUtil2.eAllOfType(condition, Matches.class).stream()
                            .filter(matches -> matches.getPath() != null && isDue(List.of(condition))),
                    matches -> {
                        if (!BaselineLookup.isWhole(matches)) {
                            requireTimeUnit(matches);
                        }
                        if (!matches.isSampled()) {
                            requireNoSpike(matches);
                        }
                    });
        }
    }

    /** What depends on a swept constant is checked in each case, and not with the declared value, which no case may have. */
    private boolean isDue(List<? extends EObject> parts) {
        Stream<EObject> inputs =
                Streams.concat(parts.stream(), Body.all(job, Duration.class), Stream.ofNullable(job.getSystem()));
        return ConstantRules.dependOnSweep(inputs, job) == Environment.isInCase();
    }

    /** {@code drives} read one table. A column may rest in the run, as long as another moves. */
    private void requireEnoughOfTable(List<DriveFrom> drives) {
        if (drives.stream().anyMatch(DriveFrom::isTruncated)) {
            return;
        }
        Grid grid = InputSampling.gridOf(job);
        List<SampledColumn> columns = quietly(() -> drives.stream()
                .flatMap(drive -> DriveLookup.columns(drive).entrySet().stream()
                        .map(column -> DriveLookup.sampled(drive, column.getKey(), column.getValue(), grid)))
                .toList());
        DriveFrom drive = drives.getFirst();
        String cure = "to use only the start of the table, add after this: truncated";
        for (SampledColumn column : columns) {
            if (column.isTimeUnitInDoubt()) {
                throw problem(
                        drive,
                        column.describeTimeUnit(),
                        "name the unit in the table, as in 'time [ms]' or 'time [s]'; " + cure);
            }
        }
        OptionalLong change = columns.stream().allMatch(SampledColumn::isConstant)
                ? columns.stream()
                        .flatMapToLong(column -> column.laterChangeNanos().stream())
                        .min()
                : OptionalLong.empty();
        if (change.isPresent()) {
            throw problem(
                    drive,
                    "has its first new value at " + Times.format(change.getAsLong())
                            + ", which never arrives in a run of " + Times.format(grid.nanosAt(grid.rows() - 1)),
                    "lengthen the duration; " + cure);
        }
    }

    private void checkGaps(DriveFrom drive) {
        if (!drive.isHeld()
                && DriveLookup.recordedSignals(drive).stream()
                        .anyMatch(signal -> !signal.complete() && signal.gaps() > 0)) {
            reporter.warn(
                    Problem.SHORT_TABLE.at(
                            drive,
                            DriveLookup.recording(drive).name()
                                    + " lacks samples for a while, and the input bridges that gap",
                            "'tspec inspect' shows which column has it; if its last value is meant to hold there, write 'held'"));
        }
    }

    private void requireNoSpike(DriveFrom drive) {
        DriveLookup.columnsOf(drive).forEach((input, column) -> {
            Grid grid = InputSampling.of(job, input).grid();
            quietly(() -> DriveLookup.sampled(drive, input, column, grid))
                    .spikeInInput()
                    .filter(_ -> !InputSampling.of(job, input).isFollowed())
                    .ifPresent(spike -> {
                        throw Problem.LOST_STIMULUS.at(
                                drive,
                                "the column for '" + input.getName() + "' in "
                                        + DriveLookup.recording(drive).name() + " " + spike.describe()
                                        + ", so it never arrives",
                                "shorten the timestep; to run without such spikes, "
                                        + (drive.isTruncated()
                                                ? "write 'sampled' before 'truncated'"
                                                : "add after this: sampled"));
                    });
        });
    }

    /** Under a temporal operator a baseline may outlast the run, so times in ms would leave only its start compared. */
    private void requireTimeUnit(Matches matches) {
        Grid grid = InputSampling.gridOf(job);
        SampledColumn column = quietly(() -> BaselineLookup.sampled(matches, job, grid));
        if (column.isTimeUnitInDoubt()) {
            throw Problem.TABLE.at(
                    matches,
                    ModelPackage.Literals.MATCHES__PATH,
                    "the baseline " + BaselineLookup.recording(matches).name() + " " + column.describeTimeUnit(),
                    "name the unit in the table, as in 'time [ms]' or 'time [s]'");
        }
    }

    /** What is wrong with a baseline has the code of tables, so that it does not stop the recording of a new one. */
    private void requireNoSpike(Matches matches) {
        Grid grid = InputSampling.gridOf(job);
        quietly(() -> BaselineLookup.missedSpike(matches, job, grid)).ifPresent(spike -> {
            throw Problem.TABLE.at(
                    matches,
                    TableChecks.lastPart(matches, "held", "offset", "gain", "column", "path"),
                    "the baseline " + BaselineLookup.recording(matches).name() + " " + spike.describe()
                            + ", so it is never compared",
                    "shorten the timestep; to compare at the samples only, add after this: sampled");
        });
    }

    private static SpecException problem(DriveFrom drive, String rest, String hint) {
        return Problem.LOST_STIMULUS.at(drive, DriveLookup.recording(drive).name() + " " + rest, hint);
    }
}
