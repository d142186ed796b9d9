package org.tspec.semantics.test;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.trace.Trace;
import org.tspec.io.table.Table;
import org.tspec.model.Constant;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.model.Option;
import org.tspec.model.RandomSample;
import org.tspec.model.Test;
import org.tspec.model.Variation;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.check.RunChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.log.LogChecks;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.table.OutputUnder;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;
import org.tspec.test.SamplingPlan;
import org.tspec.test.TestKind;

/** Translates a {@code test}. */
public final class TestTranslator extends JobTranslator<Test> {

    public TestTranslator() {
        super(Test.class, new TestKind());
    }

    @Override
    public void check(Test job, ProblemReporter reporter) {
        if (LogLookup.isLog(job.getSystem())) {
            new LogChecks(reporter).check(job);
            new SweepChecks(reporter).checkSamplingOptions(job, false);
            return;
        }
        new RunChecks(reporter, job).check();
        new SweepChecks(reporter).checkPeers(job);
        new SweepChecks(reporter).check(job);
    }

    @Override
    public long mostValues() {
        return Trace.MOST_VALUES;
    }

    /** Its other options only say what is saved. */
    @Override
    public boolean isUnderTest(EObject part) {
        return part instanceof Option option
                && !List.of(SamplingPlan.SAMPLES.key(), SamplingPlan.PASS_RATE.key())
                        .contains(option.getKey());
    }

    @Override
    public Optional<Set<Constant>> variedConstants(Job job) {
        return Optional.of(ModelCache.get(job, Variation.class, () -> SweepExpander.variedConstants(job)));
    }

    @Override
    public Optional<Words> words(EObject part) {
        return part instanceof RandomSample
                ? Optional.of(new Words(SampleDrawer.Distribution.words(), "distribution", true))
                : Optional.empty();
    }

    /** The names of its logs or of the cases of its sweeps, or the numbers of its samples. */
    @Override
    public List<String> parts(Test test) {
        if (LogLookup.isLog(test.getSystem())) {
            return List.copyOf(LogLookup.files(test.getSystem()).keySet());
        }
        if (!Body.has(test, RandomSample.class)) {
            List<SweepExpander.Axis> axes = SweepExpander.axes(test);
            return axes.isEmpty()
                    ? List.of()
                    : SweepExpander.choices(axes)
                            .map(Calibrations.ValueSet::name)
                            .toList();
        }
        return IntStream.rangeClosed(1, SampleDrawer.count(test))
                .mapToObj(String::valueOf)
                .toList();
    }

    @Override
    public List<Job> exportedJobs(Test job, Include include) {
        if (Options.on(job).isGiven(SamplingPlan.PASS_RATE)) {
            throw Problem.MISPLACED.at(
                    include,
                    "'" + job.getName() + "' allows some samples to fail, but each tester of a campaign must pass",
                    "remove its option passRate, or leave it out of the campaign");
        }
        return List.of(job);
    }

    @Override
    public List<Path> otherFiles(Test test) throws InputException {
        var tables = new ArrayList<Path>();
        for (OutputUnder.Use use : OutputUnder.in(test)) {
            tables.add(Table.storedIn(SourceText.resolve(test, use.table())));
        }
        return tables;
    }

    @Override
    public JobPlan plan(Test test, PlannedJob.Context context) {
        String prefix = test.getName() + ":";
        Set<String> only = context.only().stream()
                .filter(name -> name.startsWith(prefix) && !context.only().contains(test.getName()))
                .map(name -> name.substring(prefix.length()))
                .collect(Collectors.toSet());
        return TestCaseTranslator.plan(test, context.seed(), only);
    }
}
