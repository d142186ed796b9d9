package org.tspec.semantics.check;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.Matches;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Range;
import org.tspec.model.Spec;
import org.tspec.model.SystemJob;
import org.tspec.model.Wait;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.MatchOptions;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.formula.FormulaFeature;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.table.BaselineLookup;

/** Requirements by themselves and in jobs, and the ways in which they could say less than their author means. */
public record FormulaChecks(ProblemReporter reporter) {
    public void check(NamedRequirement requirement) {
        checkTolerances(requirement.getCondition());
        reporter.attempt(() -> Elaborator.forSignals(null).formula(requirement.getCondition()));
        // Also where the formula uses the duration, and so cannot be elaborated without a job.
        checkMeaning(requirement.getCondition());
    }

    /** The functions, the derived signals and the waits of a file, apart from their types. */
    public void checkDefinitions(Spec spec) {
        for (EObject part : EcoreUtil2.eAllOfType(spec, EObject.class)) {
            Expression formula = switch (part) {
                case FunctionDeclaration function -> function.getValue();
                case DerivedSignal signal -> signal.getValue();
                case Wait wait -> wait.getCondition();
                default -> null;
            };
            if (formula != null) {
                checkMeaning(formula);
            }
            if (part instanceof Matches && EcoreUtil2.getContainerOfType(part, FunctionDeclaration.class) != null) {
                reporter.error(Problem.MISPLACED.at(
                        part, "'matches' cannot be used in a function", "write it in a requirement"));
            }
        }
    }

    public void check(SystemJob job, Expect expect) {
        reporter.attempt(() -> {
            boolean own = ExpectLookup.requirement(expect).isEmpty();
            if (own) {
                checkTolerances(expect.getCondition());
            }
            Elaborator.forSignals(job).formula(expect.getCondition());
            if (own) {
                checkMeaning(expect.getCondition());
            }
            new FormulaChecks(reporter.changing(problem -> ExpectLookup.atUse(expect, problem)))
                    .checkGrid(ExpectLookup.condition(expect), job);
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
        StepSize step = SystemLookup.stepOf(job);
        for (Range window : EcoreUtil2.eAllOfType(condition, Range.class)) {
            if (Environment.inJob(job, () -> StaticValue.window(window)).missesGrid(step)) {
                reporter.warn(Problem.EMPTY_RANGE.at(
                        window,
                        "this window holds no sample at a timestep of " + step.format(),
                        "widen it; as it is, the expectation cannot pass"));
            }
        }
        for (Matches matches : EcoreUtil2.eAllOfType(condition, Matches.class)) {
            if (matches.getSystem() != null) {
                PeerItemCheck.check(job, SpecException.resolved(matches.getSystem()));
            }
            for (OptionDefinition option : List.of(MatchOptions.LEADING, MatchOptions.LAGGING)) {
                long nanos = Environment.inJob(job, () -> Options.on(matches).nanos(option));
                if (nanos > 0 && step.lastRow(nanos) < 1) {
                    reporter.warn(Problem.OFF_GRID.at(
                            Options.on(matches).in(option).orElseThrow(),
                            "this is less than the timestep of " + step.format() + ", and so allows nothing",
                            "give a multiple of the timestep"));
                }
            }
            BaselineLookup.port(matches)
                    .filter(_ -> matches.getPath() != null)
                    .ifPresent(port -> new TableChecks(reporter)
                            .checkUnit(
                                    matches, BaselineLookup.recording(matches), BaselineLookup.column(matches), port));
        }
    }
}
