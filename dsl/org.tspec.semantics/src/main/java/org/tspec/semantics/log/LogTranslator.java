package org.tspec.semantics.log;

import java.util.List;
import java.util.Set;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.io.table.LogReader;
import org.tspec.io.table.Table;
import org.tspec.model.Duration;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.model.Timestep;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.system.SignalRules;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.test.LogPlan;

/** Translates a test on logs. */
public final class LogTranslator {
    /** How long the log lasts whose formulas are being translated. */
    private static final ScopedValue<Long> LENGTH_NANOS = ScopedValue.newInstance();

    private final Test test;

    private LogTranslator(Test test) {
        this.test = test;
    }

    /** {@code only} has the names of the files to judge; empty for all. */
    public static LogPlan plan(Test test, Set<String> only) {
        SystemDeclaration system = test.getSystem();
        LogReader reader = LogLookup.reader(system, test);
        Table example = LogLookup.example(system);
        Ports ports = SystemTranslator.portsOf(test);
        long duration = Body.has(test, Duration.class) ? StaticValue.durationNanos(test) : 0;
        StepSize step = Body.has(system, Timestep.class) ? ports.step() : null;
        List<LogPlan.LogCase> cases = LogLookup.files(system).entrySet().stream()
                .filter(file -> only.isEmpty() || only.contains(file.getKey()))
                .map(file -> new LogPlan.LogCase(
                        file.getKey(),
                        () -> reader.sample(
                                reader.open(
                                        file.getValue().equals(example.file()) ? example : Table.read(file.getValue())),
                                step,
                                duration)))
                .toList();
        List<ExpectationResult> unjudged = RunTranslator.requirements(test).stream()
                .map(requirement -> requirement.unjudged(Verdict.ERROR, "the log was not read"))
                .toList();
        return new LogPlan(ports, cases, new LogTranslator(test)::formulas, unjudged);
    }

    /** The model is not for several threads. The one that made the plan waits meanwhile. */
    private synchronized LogPlan.LogFormulas formulas(long lengthNanos) throws InputException {
        try {
            return ScopedValue.where(LENGTH_NANOS, lengthNanos)
                    .call(() -> new LogPlan.LogFormulas(RunTranslator.requirements(test), SignalRules.equations(test)));
        } catch (SpecException problem) {
            throw new InputException(
                    problem.code(),
                    "in this log of " + Times.format(lengthNanos) + ", " + problem.message(),
                    problem.hintAtAnotherPlace());
        }
    }

    /** Of the log at hand. A spec is checked with that of the first. */
    static long lengthNanos(SystemJob job) {
        return LENGTH_NANOS.isBound()
                ? LENGTH_NANOS.get()
                : LogReader.lengthNanos(LogLookup.exampleSignals(job.getSystem(), job), SystemLookup.stepOf(job));
    }
}
