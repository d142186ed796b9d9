package org.tspec.localize.internal;

import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;
import org.tspec.localize.LocalizeDetails;
import org.tspec.test.PreparedCase;

/** The trace of the failing test that a mutant improves the most, without and with that mutant. */
final class MutantEvidence {
    /** In brackets, which no signal's name has without backticks. */
    private static final String MARGIN = "(margin)";

    private static final String MUTANT = ".mutant";

    private MutantEvidence() {}

    /** Empty for a mutant that moves no failing test. */
    static Optional<LocalizeDetails.Evidence> of(
            TestSuite suite, TestSuite.MutantRun run, Function<Trace, String> save) {
        return suite.failing().stream()
                .boxed()
                .filter(test -> !run.results().get(test).equals(suite.original(test)))
                .max(Comparator.comparingDouble(test -> run.results().get(test).improvement(suite.original(test))))
                .map(test -> new LocalizeDetails.Evidence(
                        suite.caseOf(test).testName(suite.indexInCase(test)),
                        suite.original(test).margin(),
                        run.results().get(test).margin(),
                        save.apply(trace(suite, run.mutant(), test))));
    }

    private static Trace trace(TestSuite suite, SystemMutant mutant, int test) {
        EvaluatedCase evaluated = suite.caseOf(test);
        PreparedCase prepared = evaluated.prepared();
        Optional<Requirement> requirement = evaluated.test().requirements().stream()
                .skip(suite.indexInCase(test))
                .findFirst();
        Iterator<Outcome> outcomes = suite.batches()
                .run(
                        evaluated.simulator(),
                        List.of(
                                evaluated.stimulus(suite.valuesFor(evaluated), Map.of()),
                                mutant.on(evaluated, suite.valuesFor(evaluated))),
                        outcome -> outcome)
                .iterator();
        var columns = new LinkedHashMap<String, double[]>();
        for (String suffix : List.of("", MUTANT)) {
            if (outcomes.next() instanceof Outcome.Completed(Trace outputs)) {
                evaluated
                        .simulator()
                        .ports()
                        .outputs()
                        .forEach(output -> columns.put(output.name() + suffix, outputs.column(output.name())));
                requirement
                        .flatMap(judged -> prepared.marginOverTime(judged, outputs))
                        .ifPresent(margin -> columns.put(MARGIN + suffix, margin));
            }
        }
        return prepared.inputs().with(new Trace(prepared.inputs().grid(), columns));
    }
}
