package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.LocalizePlan;

/**
 * One {@code localize} of a system of FMUs: deepmufl's method, with parameters and connections as the elements and
 * requirements on runs as the tests.
 */
public final class SystemLocalization {
    private static final String BLACK_BOX = "an FMU is a black box: a fault in its equations, or in a constant that is"
            + " no parameter, shows only as the element that best compensates for it, and elements in one loop can"
            + " compensate for each other";

    private final LocalizePlan plan;
    private final SimulatorFactory simulators;
    private final JobContext context;
    private final BatchSimulator batches;
    private final List<String> notes;

    public SystemLocalization(LocalizePlan plan, SimulatorFactory simulators, JobContext context) {
        this.plan = plan;
        this.simulators = simulators;
        this.context = context;
        batches = new BatchSimulator(context.progress());
        notes = new ArrayList<>(plan.notes());
    }

    public Findings run() {
        List<EvaluatedCase> cases = cases();
        var suite = new TestSuite(cases, plan, batches);
        var analysis = new MutationAnalysis(suite, plan.scoring());
        if (suite.tests() == 0) {
            return untested("no test has a verdict, so nothing is ranked", suite);
        }
        if (suite.failing().isEmpty()) {
            return analysis.conclude(List.of(), notes, context.traces());
        }
        notes.add(BLACK_BOX);
        if (plan.elements().isEmpty()) {
            return untested("tests fail, but there is no parameter or connection to mutate", suite);
        }
        List<SystemMutant> mutants = firstMutants(suite);
        long cost = (long) mutants.size() * cases.size();
        if (cost > plan.limits().budget()) {
            return Findings.error(mutants.size() + " mutants on " + cases.size()
                    + (cases.size() == 1 ? " case" : " cases") + " need " + cost + " simulations, and the budget is "
                    + plan.limits().budget()
                    + "; narrow it with 'suspect' or 'trust', lower share or cases, or raise budget");
        }
        analysis.run(mutants);
        MutantRefinement.refine(analysis, suite);
        notes.addAll(batches.caveats());
        return analysis.conclude(plan.elements(), notes, context.traces());
    }

    /** Tests that set the system up alike share one simulator, and so its workers. */
    private List<EvaluatedCase> cases() {
        var shared = new HashMap<SystemDefinition, Simulator>();
        SimulatorFactory sharing = system -> shared.computeIfAbsent(system, simulators::simulator);
        return plan.sources().stream()
                .flatMap(source -> new CaseSampler(source, sharing, batches)
                        .sample(plan.limits().cases(), notes).stream())
                .toList();
    }

    private List<SystemMutant> firstMutants(TestSuite suite) {
        var generator = new MutantGenerator(
                suite,
                suite.signalSizes(simulators.simulator(plan.tapped())),
                plan.limits().restore());
        var random = new SplittableRandom(context.seed());
        return plan.elements().stream()
                .flatMap(element -> plan.scoring().sample(generator.of(element), random).stream())
                .toList();
    }

    private Findings untested(String message, TestSuite suite) {
        int failing = suite.failing().cardinality();
        var details = new LocalizeDetails(
                plan.scoring().formula().label(),
                failing,
                suite.tests() - failing,
                0,
                0,
                List.of(),
                null,
                null,
                List.of(),
                notes);
        return new Findings(Verdict.UNTESTED, message, batches.simulations(), details);
    }
}
