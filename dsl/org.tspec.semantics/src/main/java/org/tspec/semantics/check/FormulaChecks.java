package org.tspec.semantics.check;

import java.util.List;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.Matches;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Range;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Expectations;
import org.tspec.semantics.expression.MatchOptions;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.formula.FormulaFeature;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.table.Baselines;

/** Requirements by themselves and in jobs, and the ways in which they could say less than their author means. */
public record FormulaChecks(ProblemReporter reporter) {
    public void check(NamedRequirement requirement) {
        reporter.attempt(() -> {
            Expression condition = requirement.getCondition();
            checkTolerances(condition);
            new Elaborator(ExpressionContext.TEST_EXPECTATION, null).formula(condition);
        });
        // Also where the formula uses the duration, and so cannot be elaborated without a job.
        checkMeaning(requirement.getCondition());
    }

    public void check(SystemJob job, Expect expect) {
        reporter.attempt(() -> {
            boolean own = Expectations.requirement(expect).isEmpty();
            if (own) {
                checkTolerances(expect.getCondition());
            }
            new Elaborator(ExpressionContext.TEST_EXPECTATION, job).formula(expect.getCondition());
            if (own) {
                checkMeaning(expect.getCondition());
            }
            new FormulaChecks(reporter.changing(problem -> Expectations.atUse(expect, problem)))
                    .checkGrid(Expectations.condition(expect), job);
        });
    }

    private void checkTolerances(Expression condition) {
        // A wrong value is found when the formula is elaborated.
        EcoreUtil2.eAllOfType(condition, Matches.class).forEach(new BlockChecks(reporter)::checkKeys);
    }

    private void checkMeaning(Expression condition) {
        FormulaFeature.mistakesIn(condition).forEach(mistake -> reporter.error(mistake.problem()));
    }

    private void checkGrid(Expression condition, SystemJob job) {
        StepSize step = Systems.stepOf(job);
        for (Range window : EcoreUtil2.eAllOfType(condition, Range.class)) {
            if (Bindings.inJob(job, () -> Values.window(window)).missesGrid(step)) {
                reporter.warn(new SpecException(
                        window,
                        "empty-range",
                        "this window holds no sample at a timestep of " + step.format(),
                        "widen it; as it is, the expectation cannot pass"));
            }
        }
        for (Matches matches : EcoreUtil2.eAllOfType(condition, Matches.class)) {
            for (OptionDefinition option : List.of(MatchOptions.LEADING, MatchOptions.LAGGING)) {
                long nanos = Times.nanos(
                        Bindings.inJob(job, () -> Options.on(matches).number(option)));
                if (nanos > 0 && step.lastRow(nanos) < 1) {
                    reporter.warn(new SpecException(
                            Options.on(matches).in(option).orElseThrow(),
                            "off-grid",
                            "this is less than the timestep of " + step.format() + ", and so allows nothing",
                            "give a multiple of the timestep"));
                }
            }
            Baselines.port(matches)
                    .filter(_ -> matches.getPath() != null)
                    .ifPresent(port -> new TableChecks(reporter)
                            .checkUnit(matches, Baselines.recording(matches), Baselines.column(matches), port));
        }
    }
}
