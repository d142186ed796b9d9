package org.tspec.dsl.internal.validation;

import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.semantics.Systems;
import org.tspec.dsl.internal.semantics.Type;
import org.tspec.dsl.internal.semantics.Typed;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.fmi.Variable;
import org.tspec.model.Drive;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Range;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;

/** A test, and the ways in which it could pass without having tested much. */
record TestChecks(Reporter reporter) {
    void check(Test test) {
        checkRun(test);
    }

    /** What a test and a falsification have in common: duration, assignments, faults, drives and expectations. */
    void checkRun(SystemJob test) {
        new BlockChecks(reporter).checkJob(test);
        reporter.attempt(() -> checkEnd(test));
        reporter.requireUnique(
                Blocks.all(test, Drive.class),
                drive -> "a drive for '" + Problem.resolved(drive.getInput()).getName() + "'",
                "add the two signals up in one drive");
        Blocks.all(test, Drive.class)
                .forEach(drive -> reporter.attempt(() -> {
                    Variable variable = Problem.quietly(() ->
                            Fmus.variable(Problem.resolved(drive.getInput()).getBinding()));
                    Fmus.valueFor(variable, drive.getValue(), new Elaborator(Place.DRIVE, test));
                }));
        Blocks.all(test, Expect.class).forEach(expect -> reporter.attempt(() -> check(test, expect)));
    }

    /** What a test drives or expects at its very end is not simulated if that lies between two rows. */
    private void checkEnd(SystemJob test) {
        long duration = Problem.quietly(() -> Values.durationNanos(test));
        long step = Problem.quietly(() -> Systems.stepNanos(Problem.resolved(test.getSystem())));
        if (duration > step && duration % step != 0 && duration / step < Integer.MAX_VALUE - 2) {
            Grid grid = Grid.covering(duration, step);
            reporter.warn(new Problem(
                    Blocks.first(test, Duration.class).orElseThrow().getValue(),
                    "off-grid",
                    "the last row is at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", as the timestep is "
                            + Times.format(step),
                    "give a multiple of the timestep"));
        }
    }

    private void check(SystemJob test, Expect expect) {
        Typed formula = new Elaborator(Place.TEST_EXPECTATION, test).formula(expect.getCondition());
        if (formula.type() != Type.FORMULA && !formula.constant()) {
            reporter.warn(new Problem(
                    expect.getCondition(),
                    "time-zero",
                    "this is judged at time 0 only",
                    "put 'always' or 'eventually' before it"));
        }
        long step = Problem.quietly(() -> Systems.stepNanos(Problem.resolved(test.getSystem())));
        for (Range window : EcoreUtil2.eAllOfType(expect, Range.class)) {
            if (Values.window(window).missesGrid(step)) {
                reporter.warn(new Problem(
                        window,
                        "empty-range",
                        "this window holds no sample at a timestep of " + Times.format(step),
                        "widen it; as it is, the expectation cannot pass"));
            }
        }
    }
}
