package org.tspec.semantics.falsify;

import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Input;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.RunChecks;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.system.Wiring;

/** A falsification, and the ways in which it could search less than it seems to. */
record FalsifyChecks(ProblemReporter reporter) {
    private static final int MOST_PIECES = 10_000;
    private static final String DOUBLE_DRIVER = "double-driver";

    void check(Falsify falsify) {
        new RunChecks(reporter).check(falsify);
        new BlockChecks(reporter).checkOptions(falsify);
        reporter.require(
                Blocks.has(falsify, VaryInput.class) || Blocks.has(falsify, VaryParameter.class),
                falsify,
                "varies nothing",
                "add a line such as: vary INPUT every 5 s");
        reporter.require(
                Blocks.has(falsify, Expect.class),
                falsify,
                "has no expectation to break",
                "add one, as in: expect always OUTPUT < 100");
        reporter.requireUnique(
                Blocks.all(falsify, VaryInput.class),
                vary -> "a 'vary' for '"
                        + SpecException.resolved(vary.getInput()).getName() + "'",
                "remove one");
        reporter.requireUnique(
                Blocks.all(falsify, VaryParameter.class),
                vary -> "a 'vary' for " + BlockChecks.nameOf(vary.getTarget()),
                "remove one");
        Blocks.all(falsify, VaryInput.class).forEach(vary -> check(falsify, vary));
        Blocks.all(falsify, VaryParameter.class).forEach(vary -> {
            reporter.attempt(() -> requireFree(falsify, vary));
            reporter.attempt(() -> Variations.range(vary));
        });
    }

    private void check(Falsify falsify, VaryInput vary) {
        reporter.attempt(() -> checkRange(vary));
        reporter.attempt(() -> {
            StepSize period = Variations.period(vary);
            long pieces = period.firstRow(SpecException.quietly(() -> Values.durationNanos(falsify)));
            if (pieces > MOST_PIECES) {
                throw new SpecException(
                        vary.getPeriod(),
                        "too-large",
                        "this makes " + pieces + " pieces, and the limit is " + MOST_PIECES,
                        "lengthen it; a search does best with a few dozen");
            }
        });
        reporter.attempt(() -> {
            boolean smooth = Double.isFinite(Variations.rate(vary)) || vary.isLinear();
            if (smooth && Variations.variable(vary).type() != Variable.Type.REAL) {
                throw new SpecException(
                        vary,
                        "type",
                        "'" + vary.getInput().getName() + "' takes whole numbers only, so it can only jump",
                        "leave out 'linear' and 'rate'");
            }
        });
        reporter.attempt(() -> {
            Input input = SpecException.resolved(vary.getInput());
            if (Blocks.all(falsify, Drive.class).anyMatch(drive -> input.equals(drive.getInput()))) {
                throw new SpecException(
                        vary, DOUBLE_DRIVER, "'" + input.getName() + "' is both driven and varied", "remove one");
            }
        });
    }

    private void checkRange(VaryInput vary) {
        Interval range = Variations.range(vary);
        Input input = vary.getInput();
        if (vary.getRange() != null && input.getRange() != null) {
            Interval declared = SpecException.quietly(() -> Values.interval(input.getRange()));
            if (range.low() < declared.low() || range.high() > declared.high()) {
                reporter.warn(new SpecException(
                        vary.getRange(),
                        "out-of-range",
                        "this leaves the range that the system gives '" + input.getName() + "'",
                        "narrow it, unless a counterexample may lie outside"));
            }
        }
    }

    /** A value that something else replaces would be searched to no effect. */
    private static void requireFree(Falsify falsify, VaryParameter vary) {
        Variations.variable(vary);
        Endpoint target = Wiring.endpoint(vary.getTarget());
        SystemDeclaration system = SpecException.resolved(falsify.getSystem());
        String name = "'" + target.name() + "'";
        for (Input input : Blocks.all(system, Input.class).toList()) {
            if (Wiring.isSame(input.getBinding(), target)) {
                throw new SpecException(
                        vary.getTarget(),
                        DOUBLE_DRIVER,
                        name + " is the input '" + input.getName() + "'",
                        "write: vary " + input.getName());
            }
        }
        if (Wiring.isConnected(target, system)) {
            throw new SpecException(
                    vary.getTarget(), DOUBLE_DRIVER, name + " is connected", "vary what feeds the connection");
        }
        if (Blocks.all(falsify, Assignment.class).anyMatch(set -> Wiring.isSame(set.getTarget(), target))) {
            throw new SpecException(vary.getTarget(), DOUBLE_DRIVER, name + " is both set and varied", "remove one");
        }
    }
}
