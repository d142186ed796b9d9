package org.tspec.runner.internal;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.tspec.assess.TestJob;
import org.tspec.core.expression.Expr;
import org.tspec.core.job.Job;
import org.tspec.cosim.WorkerPool;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.model.Drive;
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
    public Job translate(Test test, WorkerPool workers, long seed) throws IOException {
        Map<String, Expr> drives = Blocks.all(test, Drive.class)
                .collect(Collectors.toMap(
                        drive -> drive.getInput().getName(),
                        drive -> new Elaborator(Place.DRIVE, test)
                                .scalar(drive.getValue())
                                .expr()));
        return new TestJob(
                test.getName(),
                workers.simulator(SystemTranslation.of(test, seed)),
                Values.durationNanos(test),
                drives,
                Requirements.of(test, Place.TEST_EXPECTATION));
    }
}
