package org.tspec.semantics.test;

import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.tspec.model.RandomSample;
import org.tspec.model.Test;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.job.CaseTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.log.LogTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.test.CasePlan;
import org.tspec.test.SamplingPlan;
import org.tspec.test.TestPlan;
import org.tspec.test.TraceOptions;

/** The cases of a test. Each is translated when it is asked for. Not for several threads. */
public final class TestCaseTranslator extends AbstractList<CasePlan> {
    private final Test test;
    private final CaseTranslator cases;
    private final List<SweepExpander.Axis> axes;

    private TestCaseTranslator(Test test, long seed, List<SweepExpander.Axis> axes) {
        this.test = test;
        this.axes = axes;
        cases = new CaseTranslator(test, seed);
    }

    /** How many cases a test on a model has. */
    public static int count(Test test) {
        return Body.has(test, RandomSample.class)
                ? SampleDrawer.count(test)
                : SweepExpander.count(SweepExpander.axes(test));
    }

    public static TestPlan plan(Test test, long seed) {
        return plan(test, seed, Set.of());
    }

    /** {@code only} has the numbers of the samples, or the names of the logs, to run alone; empty for the whole test. */
    static TestPlan plan(Test test, long seed, Set<String> only) {
        List<String> declared = RunTranslator.requirementsOn(test.getSystem());
        Options options = Options.on(test);
        if (LogLookup.isLog(test.getSystem())) {
            return new TestPlan(
                    test.getName(),
                    List.of(),
                    declared,
                    TraceOptions.of(options, true),
                    null,
                    LogTranslator.plan(test, only));
        }
        if (!Body.has(test, RandomSample.class)) {
            return new TestPlan(
                    test.getName(),
                    new TestCaseTranslator(test, seed, SweepExpander.axes(test)),
                    declared,
                    TraceOptions.of(options, true));
        }
        SequencedMap<RandomSample, double[]> drawn = SampleDrawer.draw(test, seed);
        List<Calibrations.ValueSet> all = SampleDrawer.cases(drawn);
        var samples = new SweepExpander.Axis(
                drawn.firstEntry().getKey(),
                IntStream.range(0, all.size())
                        .filter(index -> only.isEmpty() || only.contains(String.valueOf(index + 1)))
                        .mapToObj(all::get)
                        .toList());
        // Only now is the seed known.
        SweepChecks.checkChoices(test, List.of(samples));
        var byName = new LinkedHashMap<String, double[]>();
        drawn.forEach((sample, values) -> byName.put(SampleDrawer.name(sample), values));
        return new TestPlan(
                test.getName(),
                new TestCaseTranslator(test, seed, List.of(samples)),
                declared,
                TraceOptions.of(options, !only.isEmpty()),
                only.isEmpty() ? new SamplingPlan(byName, options.given(SamplingPlan.PASS_RATE)) : null,
                null);
    }

    @Override
    public int size() {
        return SweepExpander.count(axes);
    }

    @Override
    public CasePlan get(int index) {
        Calibrations.ValueSet choice = SweepExpander.choice(axes, Objects.checkIndex(index, size()));
        return cases.translate(axes.isEmpty() ? test.getName() : choice.name(), choice.constants(), choice.variables());
    }
}
