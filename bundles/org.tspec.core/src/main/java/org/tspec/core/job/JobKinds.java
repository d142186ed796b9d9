package org.tspec.core.job;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;

/** The kinds of job that are installed. */
public final class JobKinds {
    private static final List<JobKind<?>> ALL =
            ServiceLoader.load(JobKind.class, JobKind.class.getClassLoader()).stream()
                    .sorted(Comparator.comparing(provider -> provider.type().getName()))
                    .<JobKind<?>>map(ServiceLoader.Provider::get)
                    .toList();

    private JobKinds() {}

    /** In an order that does not depend on the class path. */
    public static List<JobKind<?>> all() {
        return ALL;
    }

    /** Has the plan's kind {@linkplain JobKind#run run} it. */
    public static Findings run(JobPlan plan, SimulatorFactory simulators, JobContext context) {
        JobKind<?> kind = ALL.stream()
                .filter(candidate -> candidate.planType().isInstance(plan))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no JobKind is registered for " + plan.getClass()));
        return run(kind, plan, simulators, context);
    }

    private static <P extends JobPlan> Findings run(
            JobKind<P> kind, JobPlan plan, SimulatorFactory simulators, JobContext context) {
        return kind.run(kind.planType().cast(plan), simulators, context);
    }
}
