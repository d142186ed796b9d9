package org.tspec.localize;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.tspec.core.simulation.Simulator;
import org.tspec.test.TestCase;

/**
 * What a localization in a system works on.
 *
 * @param parts those that may be blamed
 * @param tapped the system with an output for the source of each connection, under the connection's name
 * @param notes on what was left out
 */
public record SystemTask(
        List<SystemElement> parts,
        List<Source> sources,
        Simulator tapped,
        Scoring scoring,
        Limits limits,
        List<String> notes) {
    /** The cases of one job, made one at a time. */
    public record Source(String name, int count, IntFunction<Case> cases) {}

    /**
     * One run, whose requirements are the tests.
     *
     * @param values what the spec sets parameters to in it
     */
    public record Case(String name, TestCase test, Map<String, Double> values) {}

    /**
     * How far the mutation goes.
     *
     * @param cases the most cases of one source that the mutants are run on
     * @param budget the most mutants times cases
     * @param marginShift the share of its size by which a margin must move to count as changed
     * @param restore whether mutants also undo what the spec does to a part
     */
    public record Limits(int cases, long budget, double marginShift, boolean restore) {}
}
