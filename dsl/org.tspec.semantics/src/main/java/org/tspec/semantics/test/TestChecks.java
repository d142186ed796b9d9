package org.tspec.semantics.test;

import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.Variable;
import org.tspec.model.Drive;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpressionContext;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.formula.FormulaChecks;
import org.tspec.semantics.job.BlockChecks;
import org.tspec.semantics.job.StimulusChecks;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.TableChecks;

/** A test, and the ways in which it could pass without having tested much. */
public record TestChecks(ProblemReporter reporter) {
    public void check(Test test) {
        checkCase(test);
        new SweepChecks(reporter).check(test);
    }

    /** A test, with the values that its constants have now. */
    void checkCase(Test test) {
        checkRun(test);
        reporter.attempt(() -> Baselines.peers(test).forEach(peer -> new TableChecks(reporter).checkPeer(test, peer)));
    }

    /** What a test and a falsification have in common: duration, assignments, faults, drives and expectations. */
    public void checkRun(SystemJob test) {
        new BlockChecks(reporter).checkJob(test);
        reporter.attempt(() -> checkEnd(test));
        reporter.requireUnique(
                Blocks.all(test, Drive.class),
                drive -> "a drive for '"
                        + SpecException.resolved(drive.getInput()).getName() + "'",
                "add the two signals up in one drive");
        Blocks.all(test, Drive.class)
                .forEach(drive -> reporter.attempt(() -> {
                    Variable variable = SpecException.quietly(() -> Fmus.variable(
                            SpecException.resolved(drive.getInput()).getBinding()));
                    Fmus.valueFor(variable, drive.getValue(), new Elaborator(ExpressionContext.DRIVE, test));
                }));
        new TableChecks(reporter).checkDrives(test);
        new StimulusChecks(reporter, test).check();
        Blocks.all(test, Expect.class).forEach(expect -> new FormulaChecks(reporter).check(test, expect));
    }

    /** What a test drives or expects at its very end is not simulated if that lies between two rows. */
    private void checkEnd(SystemJob test) {
        long duration = SpecException.quietly(() -> Values.durationNanos(test));
        StepSize step = Systems.stepOf(test);
        if (step.lastRow(duration) > 0 && !step.divides(duration) && step.lastRow(duration) < Integer.MAX_VALUE - 2) {
            Grid grid = Grid.covering(duration, step);
            reporter.warn(new SpecException(
                    Blocks.first(test, Duration.class).orElseThrow().getValue(),
                    "off-grid",
                    "the last row is at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", as the timestep is "
                            + step.format(),
                    "give a multiple of the timestep"));
        }
    }
}
