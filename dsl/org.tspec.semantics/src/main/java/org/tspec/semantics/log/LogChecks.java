package org.tspec.semantics.log;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Trace;
import org.tspec.io.table.LogReader;
import org.tspec.io.table.Table;
import org.tspec.model.Block;
import org.tspec.model.Declaration;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.LogOutput;
import org.tspec.model.LogSource;
import org.tspec.model.Matches;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;
import org.tspec.model.Timestep;
import org.tspec.model.Value;
import org.tspec.model.With;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.FormulaChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Inheritance;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.system.SignalRules;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.table.BaselineLookup;

/** A system that is a log, a test on it, and the places where a log cannot stand for a model. */
public record LogChecks(ProblemReporter reporter) {
    public void check(SystemDeclaration system) {
        reporter.attempt(() -> Inheritance.check(system));
        reporter.requireUniqueNames(Body.all(system, Value.class), "name");
        reporter.requireUnique(Body.all(system, Timestep.class), _ -> "the timestep", "remove one");
        reporter.requireUnique(
                Body.all(system, LogSource.class),
                _ -> "the log",
                "name several files with a pattern, such as \"drives/*.mf4\"");
        refuseAllBut(
                system,
                List.<Class<?>>of(LogSource.class, LogOutput.class, Timestep.class, DerivedSignal.class, With.class),
                "'" + system.getName() + "' is a log, which has only outputs",
                "remove it; a column is named as in: output speed = column \"VehSpd\"");
        new BlockChecks(reporter).checkOptions(system);
        reporter.attempt(() -> {
            Table table = LogLookup.example(system);
            LogReader reader = LogLookup.reader(system, system);
            Body.all(system, LogOutput.class)
                    .forEach(output -> reporter.attempt(() -> SpecException.reading(
                            output,
                            output.getColumn() == null
                                    ? ModelPackage.Literals.NAMED__NAME
                                    : ModelPackage.Literals.LOG_OUTPUT__COLUMN,
                            () -> LogReader.find(table, LogLookup.columnName(output)))));
            String time = reader.timeColumn();
            if (time != null) {
                SpecException.reading(LogLookup.source(system), null, () -> table.requireColumn(time));
            }
            SystemLookup.step(system);
        });
        SignalRules.check(system, reporter);
    }

    public void check(Test test) {
        refuseAllBut(
                test,
                List.<Class<?>>of(Duration.class, Expect.class, DerivedSignal.class, With.class),
                "'" + test.getSystem().getName() + "' is a log, in which nothing can be changed",
                "remove this statement");
        new BlockChecks(reporter).checkOptions(test);
        new BlockChecks(reporter).checkExpectations(test);
        if (Body.has(test, Duration.class)) {
            reporter.attempt(() -> {
                StaticValue.durationNanos(test);
                BlockChecks.requireSamples(test, 0, Trace.MOST_SAMPLES);
            });
        }
        Body.all(test, Expect.class).forEach(expect -> new FormulaChecks(reporter).check(test, expect));
        BaselineLookup.of(test)
                .filter(matches -> matches.getPath() == null)
                .forEach(matches -> reporter.error(Problem.MISPLACED.at(
                        EcoreUtil.isAncestor(test, matches) ? matches : test,
                        "a log has no inputs that another system could get",
                        "test the model with 'drive from' and 'matches' on the log's file")));
    }

    private void refuseAllBut(Block block, List<Class<?>> allowed, String cause, String cure) {
        Body.all(block, Statement.class)
                .filter(statement -> allowed.stream().noneMatch(kind -> kind.isInstance(statement)))
                .forEach(statement -> reporter.error(Problem.MISPLACED.at(statement, cause, cure)));
    }

    /** Reports where a declaration wants to simulate a log, or the system of a test on one. Returns whether it does not. */
    public boolean requireModels(Declaration declaration) {
        boolean fine = true;
        for (EObject part : EcoreUtil2.eAllOfType(declaration, EObject.class)) {
            boolean mayBeLog =
                    part instanceof Test || part instanceof NamedRequirement || part instanceof SystemDeclaration;
            for (EObject target : mayBeLog ? List.<EObject>of() : part.eCrossReferences()) {
                if ((target instanceof Test test ? test.getSystem() : target) instanceof SystemDeclaration system
                        && LogLookup.isLog(system)) {
                    fine = false;
                    String cause = "'" + system.getName() + "' is a log, and cannot be simulated";
                    String cure = part instanceof Matches
                            ? "compare with its file, as in: matches \"drive.mf4\""
                            : "use a system of FMUs here; only a test can judge a log";
                    reporter.error(
                            part instanceof Named named
                                    ? Problem.MISPLACED.atName(named, cause, cure)
                                    : Problem.MISPLACED.at(part, cause, cure));
                }
            }
        }
        return fine;
    }
}
