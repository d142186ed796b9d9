package org.tspec.runner.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.assess.TestCase;
import org.tspec.core.expression.Expr;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.WorkerPool;

/** Finds a simulator for each variant of one system. Consecutive cases share one where they can. */
final class Variants {
    private final WorkerPool workers;
    private @Nullable SystemModel loaded;
    private @Nullable Simulator simulator;

    Variants(WorkerPool workers) {
        this.workers = workers;
    }

    TestCase.Setup setup(SystemModel variant, long durationNanos, Map<String, Expr> drives) {
        if (simulator == null || !variant.equals(loaded)) {
            try {
                simulator = workers.simulator(variant);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            loaded = variant;
        }
        return new TestCase.Setup(simulator, Stimulus::new, durationNanos, drives);
    }
}
