package org.tspec.localize;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.localize.internal.BatchSimulator;
import org.tspec.localize.internal.CaseSampler;
import org.tspec.localize.internal.EvaluatedCase;
import org.tspec.localize.internal.MutantGenerator;
import org.tspec.localize.internal.MutantRefinement;
import org.tspec.localize.internal.MutationAnalysis;
import org.tspec.localize.internal.SystemMutant;
import org.tspec.localize.internal.TestSuite;
import org.tspec.localize.scoring.MutantSampler;

/**
 * A {@code localize} of a system of FMUs: deepmufl's method, with parameters and connections as the elements and
 * requirements on runs as the tests.
 */
public final class SystemLocalization {
    private static final String BLACK_BOX = "an FMU is a black box: a fault in its equations or in a constant that it"
            + " does not offer shows only as the part that best makes up for it, and parts in one loop can stand in"
            + " for each other";

    private final SystemTask task;

    public SystemLocalization(SystemTask task) {
        this.task = task;
    }

    public Findings run(JobContext context) {
        var rig = new BatchSimulator(task.limits().marginShift(), context.progress());
        var notes = new ArrayList<>(task.notes());
        List<EvaluatedCase> subjects = task.sources().stream()
                .flatMap(source -> new CaseSampler(rig, task.limits().cases()).of(source, notes).stream())
                .toList();
        var suite = new TestSuite(subjects, task.parts(), rig);
        if (suite.tests() == 0) {
            return undecided("no test has a verdict, so nothing is ranked", notes, suite, rig);
        }
        if (suite.failing().isEmpty()) {
            return new MutationAnalysis(suite, task.scoring()).conclude(List.of(), notes, context.traces());
        }
        if (task.parts().isEmpty()) {
            notes.add(BLACK_BOX);
            return undecided("tests fail, but there is no parameter or connection to mutate", notes, suite, rig);
        }
        List<SystemMutant> mutants = firstMutants(suite, context.seed());
        long cost = (long) mutants.size() * subjects.size();
        if (cost > task.limits().budget()) {
            return Findings.error(mutants.size() + " mutants on " + subjects.size()
                    + (subjects.size() == 1 ? " case" : " cases") + " need " + cost
                    + " simulations, and the budget is " + task.limits().budget()
                    + "; narrow it with 'suspect' or 'trust', lower share or cases, or raise budget");
        }
        var assessment = new MutationAnalysis(suite, task.scoring());
        assessment.run(mutants);
        MutantRefinement.refine(assessment, suite);
        notes.add(BLACK_BOX);
        rig.caveats().forEach(notes::add);
        return assessment.conclude(task.parts(), notes, context.traces());
    }

    private List<SystemMutant> firstMutants(TestSuite suite, long seed) {
        var mutators = new MutantGenerator(
                suite, suite.signalSizes(task.tapped()), task.limits().restore());
        var random = new SplittableRandom(seed);
        return task.parts().stream()
                .flatMap(part ->
                        MutantSampler.of(mutators.of(part), task.scoring().share(), random).stream())
                .toList();
    }

    private Findings undecided(String message, List<String> notes, TestSuite suite, BatchSimulator rig) {
        int failing = suite.failing().cardinality();
        var details = new LocalizeDetails(
                task.scoring().formula().label(),
                failing,
                suite.tests() - failing,
                0,
                0,
                List.of(),
                null,
                null,
                List.of(),
                notes);
        return new Findings(Verdict.UNTESTED, message, rig.simulations(), details);
    }
}
