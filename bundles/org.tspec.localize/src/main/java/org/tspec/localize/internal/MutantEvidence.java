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

/** Shows a mutant at work on the failing test that it helps the most. */
final class MutantEvidence {
    /** In brackets, which no signal's name has without backticks. */
    private static final String MARGIN = "(margin)";

    private static final String MUTANT = ".mutant";

    private MutantEvidence() {}

    /** Empty for a mutant that moves no failing test. */
    static Optional<LocalizeDetails.Evidence> of(
            TestSuite suite, TestSuite.Result result, Function<Trace, String> save) {
        return suite.failing().stream()
                .boxed()
                .filter(test -> !result.marks().get(test).equals(suite.original(test)))
                .max(Comparator.comparingDouble(test -> result.marks().get(test).easing(suite.original(test))))
                .map(test -> new LocalizeDetails.Evidence(
                        suite.subjectOf(test).testName(suite.place(test).mark()),
                        suite.original(test).margin(),
                        result.marks().get(test).margin(),
                        save.apply(trace(suite, result.mutant(), test))));
    }

    private static Trace trace(TestSuite suite, SystemMutant mutant, int test) {
        EvaluatedCase subject = suite.subjectOf(test);
        PreparedCase replay = subject.replay();
        Optional<Requirement> requirement = replay.subject().requirements().stream()
                .skip(suite.place(test).mark())
                .findFirst();
        Iterator<Outcome> outcomes = suite.rig()
                .run(
                        subject.simulator(),
                        List.of(
                                subject.stimulus(suite.valuesFor(subject), Map.of()),
                                mutant.on(subject, suite.valuesFor(subject))),
                        outcome -> outcome)
                .iterator();
        var columns = new LinkedHashMap<String, double[]>();
        for (String suffix : List.of("", MUTANT)) {
            if (outcomes.next() instanceof Outcome.Completed(Trace outputs)) {
                subject.simulator()
                        .ports()
                        .outputs()
                        .forEach(output -> columns.put(output.name() + suffix, outputs.column(output.name())));
                requirement
                        .flatMap(judged -> replay.marginOverTime(judged, outputs))
                        .ifPresent(margin -> columns.put(MARGIN + suffix, margin));
            }
        }
        return replay.inputs().with(new Trace(replay.inputs().grid(), columns));
    }
}
