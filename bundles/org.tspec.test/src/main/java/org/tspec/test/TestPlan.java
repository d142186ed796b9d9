package org.tspec.test;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobPlan;

/**
 * The plan of a {@code test}.
 *
 * @param cases one for each point of its sweeps. The list makes each when it is asked, so that a large sweep needs no memory
 * @param declared the names of all requirements on the system, so that a report can show those that no job expects
 * @param sampling what its cases have drawn, if it is a Monte Carlo test
 * @param logs in place of its cases, if its system is a log
 */
public record TestPlan(
        String name,
        List<CasePlan> cases,
        List<String> declared,
        TraceOptions traces,
        @Nullable SamplingPlan sampling,
        @Nullable LogPlan logs)
        implements JobPlan {
    private static final int FEW_CASES = 16;
    private static final long FEW_SAMPLES = 2_000_000;

    /** Few cases are made at once, as only the thread that made the plan may ask the list for them. */
    public TestPlan {
        cases = cases.size() <= FEW_CASES ? List.copyOf(cases) : cases;
    }

    /** A test that simulates, and draws nothing. */
    public TestPlan(String name, List<CasePlan> cases, List<String> declared, TraceOptions traces) {
        this(name, cases, declared, traces, null, null);
    }

    @Override
    public boolean isSmall() {
        return logs == null
                && cases.size() <= FEW_CASES
                && cases.stream().mapToLong(CasePlan::samples).sum() <= FEW_SAMPLES;
    }
}
