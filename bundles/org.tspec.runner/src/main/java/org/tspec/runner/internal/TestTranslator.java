package org.tspec.runner.internal;

import org.tspec.assess.TestJob;
import org.tspec.core.job.Job;
import org.tspec.model.Test;

/** Translates a {@code test}. */
final class TestTranslator implements Translator<Test> {
    @Override
    public String keyword() {
        return "test";
    }

    @Override
    public Class<Test> declarationType() {
        return Test.class;
    }

    @Override
    public Job translate(Test test, Stage stage) {
        var cases = new TestCases(test, stage::simulator, stage.seed());
        return new TestJob(cases.count(), cases::at, Requirements.declaredOn(test.getSystem()));
    }
}
