package org.tspec.dsl.internal.validation;

import org.eclipse.xtext.EcoreUtil2;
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
import org.tspec.model.Expect;
import org.tspec.model.Range;
import org.tspec.model.Test;

/** A test, and the ways in which it could pass without having tested much. */
record TestChecks(Reporter reporter) {
    void check(Test test) {
        new BlockChecks(reporter).checkJob(test);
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

    private void check(Test test, Expect expect) {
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
