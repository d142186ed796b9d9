package org.tspec.semantics.test;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.tspec.model.Test;
import org.tspec.semantics.job.CaseTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.test.CasePlan;
import org.tspec.test.TestPlan;
import org.tspec.test.TraceOptions;

/** The cases of a test. Each is translated when it is asked for. Not for several threads. */
public final class TestCaseTranslator extends AbstractList<CasePlan> {
    private final Test test;
    private final CaseTranslator cases;
    private final List<SweepExpander.Axis> axes;

    /** Constants change slowest, as they may change the system, and new workers are then needed. */
    private final List<SweepExpander.Axis> order;

    private TestCaseTranslator(Test test, long seed) {
        this.test = test;
        cases = new CaseTranslator(test, seed);
        axes = SweepExpander.axes(test);
        order = axes.stream()
                .sorted(Comparator.comparing(axis -> axis.sweep().getConstant() == null))
                .toList();
    }

    public static TestPlan plan(Test test, long seed) {
        return new TestPlan(
                test.getName(),
                new TestCaseTranslator(test, seed),
                RunTranslator.requirementsOn(test.getSystem()),
                TraceOptions.of(Options.on(test)));
    }

    @Override
    public int size() {
        return SweepExpander.count(axes);
    }

    @Override
    public CasePlan get(int index) {
        SweepExpander.Choice choice = SweepExpander.choice(order, Objects.checkIndex(index, size()));
        return cases.translate(
                axes.isEmpty() ? test.getName() : choice.name(axes), choice.constants(), choice.variables());
    }
}
