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

    /** {@code only} has the parts to run alone, as {@link TestTranslator#parts} names them; empty for the whole test. */
    static TestPlan plan(Test test, long seed, Set<String> only) {
        List<String> declared = RunTranslator.requirementsOn(test.getSystem());
        Options options = Options.on(test);
        TraceOptions usual = TraceOptions.of(options, !Body.has(test, RandomSample.class));
        // Whoever runs a case alone wants to see it.
        TraceOptions traces = only.isEmpty() ? usual : new TraceOptions(true, usual.intervalNanos());
        if (LogLookup.isLog(test.getSystem())) {
            return new TestPlan(test.getName(), List.of(), declared, traces, null, LogTranslator.plan(test, only));
        }
        if (!Body.has(test, RandomSample.class)) {
            List<SweepExpander.Axis> axes = SweepExpander.axes(test);
            if (!only.isEmpty()) {
                axes = List.of(new SweepExpander.Axis(
                        axes.getFirst().statement(),
                        SweepExpander.choices(axes)
                                .filter(choice -> only.contains(choice.name()))
                                .toList()));
            }
            return new TestPlan(test.getName(), new TestCaseTranslator(test, seed, axes), declared, traces);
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
                traces,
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
        return cases.translate(axes.isEmpty() ? test.getName() : choice.name(), choice.constants(), choice.variables())
                .withParameters(SweepExpander.parameters(choice));
    }
}
