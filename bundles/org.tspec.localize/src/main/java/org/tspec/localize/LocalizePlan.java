package org.tspec.localize;

import java.util.List;
import org.tspec.core.job.JobPlan;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.test.TestPlan;

/**
 * The plan of a {@code localize} of a system.
 *
 * @param elements those that may be at fault
 * @param tapped the system with an output for the source of each connection, under the connection's name
 * @param notes on what was left out
 */
public record LocalizePlan(
        List<SystemElement> elements,
        List<Source> sources,
        SystemDefinition tapped,
        Scoring scoring,
        Limits limits,
        List<String> notes)
        implements JobPlan {
    /** A test of the spec, or one that a job has found, under the name that the results give it. */
    public record Source(String name, TestPlan test) {}

    /**
     * How far the mutation goes.
     *
     * @param cases the most cases of one source that the mutants are run on
     * @param budget the most mutants times cases
     * @param marginShift the share of its size by which a margin must move to count as changed
     * @param restore whether mutants also undo what the spec does to an element
     */
    public record Limits(int cases, long budget, double marginShift, boolean restore) {}
}
