package org.tspec.semantics.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.io.table.SampledColumn;
import org.tspec.model.Constant;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.Matches;
import org.tspec.model.ModelPackage;
import org.tspec.model.Sweep;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Constants;
import org.tspec.semantics.expression.Expectations;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.SignalTables;
import org.tspec.semantics.table.TableDrives;

/** Requires the drives and baselines of a job to show in the samples of its run. */
record StimulusChecks(ProblemReporter reporter, SystemJob job) {
    void check() {
        reporter.each(
                Blocks.all(job, Drive.class).filter(drive -> isDue(List.of(drive))),
                drive -> new DriveChecks(reporter, job, drive).check());
        reporter.each(
                Blocks.all(job, DriveFrom.class)
                        .collect(Collectors.groupingBy(DriveFrom::getPath, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .filter(this::isDue),
                drives -> {
                    requireEnoughOfTable(drives);
                    drives.stream().filter(drive -> !drive.isSampled()).forEach(this::requireNoSpike);
                });
        for (Expect expect : Blocks.all(job, Expect.class).toList()) {
            Expression condition = Expectations.condition(expect);
            ProblemReporter atUse = reporter.changing(problem -> Expectations.atUse(expect, problem));
            atUse.each(
                    EcoreUtil2.eAllOfType(condition, Matches.class).stream()
                            .filter(matches -> matches.getPath() != null && isDue(List.of(condition))),
                    matches -> {
                        if (!Baselines.isWhole(matches)) {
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
        Set<Constant> used = Constants.usedBy(
                Stream.of(parts.stream(), Blocks.all(job, Duration.class), Stream.ofNullable(job.getSystem()))
                        .flatMap(some -> some));
        return Blocks.all(job, Sweep.class).map(Sweep::getConstant).anyMatch(used::contains) == Bindings.isInCase();
    }

    /** {@code drives} read one table. A column may rest in the run, as long as another moves. */
    private void requireEnoughOfTable(List<DriveFrom> drives) {
        if (drives.stream().anyMatch(DriveFrom::isTruncated)) {
            return;
        }
        Grid grid = InputSampling.gridOf(job);
        List<SampledColumn> columns = SpecException.quietly(() -> drives.stream()
                .flatMap(drive -> TableDrives.columns(drive).entrySet().stream()
                        .map(column -> TableDrives.sampled(drive, column.getKey(), column.getValue(), grid)))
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
        if (columns.stream().allMatch(SampledColumn::isConstant)) {
            columns.stream()
                    .flatMapToLong(column -> column.laterChangeNanos().stream())
                    .min()
                    .ifPresent(change -> {
                        throw problem(
                                drive,
                                "has its first new value at " + Times.format(change)
                                        + ", which never arrives in a run of "
                                        + Times.format(grid.nanosAt(grid.rows() - 1)),
                                "lengthen the duration; " + cure);
                    });
        }
    }

    private void requireNoSpike(DriveFrom drive) {
        SpecException.quietly(() -> TableDrives.columns(drive)).forEach((input, column) -> {
            InputSampling sampling = InputSampling.of(job, input);
            SpecException.quietly(() -> TableDrives.sampled(drive, input, column, sampling.grid()))
                    .spikeInInput()
                    .ifPresent(spike -> {
                        throw new SpecException(
                                drive,
                                DriveChecks.CODE,
                                "the column for '" + input.getName() + "' in '" + file(drive) + "' " + spike.describe()
                                        + ", so it never arrives",
                                drive.isTruncated()
                                        ? "shorten the timestep; to run without such spikes, write 'sampled' before 'truncated'"
                                        : "shorten the timestep; to run without such spikes, add after this: sampled");
                    });
        });
    }

    /** Under a temporal operator a baseline may outlast the run, so times in ms would leave only its start compared. */
    private void requireTimeUnit(Matches matches) {
        Grid grid = InputSampling.gridOf(job);
        SampledColumn column = SpecException.quietly(() -> Baselines.sampled(matches, job, grid));
        if (column.isTimeUnitInDoubt()) {
            throw new SpecException(
                    matches,
                    ModelPackage.Literals.MATCHES__PATH,
                    SignalTables.CODE,
                    "the baseline '" + Baselines.recording(matches).table().file() + "' " + column.describeTimeUnit(),
                    "name the unit in the table, as in 'time [ms]' or 'time [s]'");
        }
    }

    /** What is wrong with a baseline has the code of tables, so that it does not stop the recording of a new one. */
    private void requireNoSpike(Matches matches) {
        Grid grid = InputSampling.gridOf(job);
        SpecException.quietly(() -> Baselines.missedSpike(matches, job, grid)).ifPresent(spike -> {
            throw new SpecException(
                    matches,
                    TableChecks.lastPart(
                            matches,
                            ModelPackage.Literals.MATCHES__HELD,
                            ModelPackage.Literals.MATCHES__OFFSET,
                            ModelPackage.Literals.MATCHES__GAIN,
                            ModelPackage.Literals.MATCHES__COLUMN,
                            ModelPackage.Literals.MATCHES__PATH),
                    SignalTables.CODE,
                    "the baseline '" + Baselines.recording(matches).table().file() + "' " + spike.describe()
                            + ", so it is never compared",
                    "shorten the timestep; to compare at the samples only, add after this: sampled");
        });
    }

    private static SpecException problem(DriveFrom drive, String rest, String hint) {
        return new SpecException(drive, DriveChecks.CODE, "'" + file(drive) + "' " + rest, hint);
    }

    private static String file(DriveFrom drive) {
        return TableDrives.recording(drive).table().file().toString();
    }
}
