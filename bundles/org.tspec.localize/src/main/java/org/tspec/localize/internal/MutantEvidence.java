package org.tspec.localize.internal;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.TraceStore;
import org.tspec.core.simulation.Experiment;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;
import org.tspec.localize.LocalizeDetails;

/** The trace of the failing test that a mutant improves the most, without and with that mutant. */
record MutantEvidence(TestSuite suite, BatchSimulator batches, TraceStore traces) {
    /** In brackets, which no signal's name has without backticks. */
    private static final String MARGIN = "(margin)";

    /** Null for a mutant that moves no failing test. */
    LocalizeDetails.@Nullable Evidence of(TestSuite.MutantRun run, String file) {
        List<TestSuite.Check> tests = suite.tests();
        List<TestOutcome> results = run.results();
        return suite.failing().stream()
                .boxed()
                .filter(test -> !results.get(test).equals(tests.get(test).original()))
                .max(Comparator.comparingDouble(
                        test -> results.get(test).improvement(tests.get(test).original())))
                .map(test -> of(tests.get(test), run.mutant(), results.get(test), file))
                .orElse(null);
    }

    private LocalizeDetails.Evidence of(TestSuite.Check test, SystemMutant mutant, TestOutcome mutated, String file) {
        EvaluatedCase evaluated = test.evaluated();
        List<Requirement> requirements = evaluated.prepared().subject().requirements();
        Optional<Requirement> requirement =
                requirements.stream().skip(test.index()).findFirst();
        Stream<Experiment<Outcome>> runs = Stream.of(evaluated.stimulus(Map.of(), Map.of()), mutant.on(evaluated))
                .map(stimulus -> new Experiment<>(() -> stimulus, (_, outcome) -> outcome));
        Iterator<Outcome> outcomes = batches.run(evaluated.simulator(), runs).iterator();
        var columns = new LinkedHashMap<String, double[]>();
        var units = new HashSet<String>();
        Trace inputs = evaluated.prepared().inputs();
        for (String suffix : List.of("", ".mutant")) {
            if (outcomes.next() instanceof Outcome.Completed(Trace outputs)) {
                inputs = suffix.isEmpty() ? evaluated.prepared().inputsUnder(outputs) : inputs;
                for (Ports.Out output : evaluated.simulator().ports().outputs()) {
                    columns.put(output.name() + suffix, outputs.column(output.name()));
                }
                requirement
                        .flatMap(judged -> evaluated.prepared().marginOverTime(judged, outputs))
                        .ifPresent(margin -> columns.put(MARGIN + suffix, margin));
                double least = (suffix.isEmpty() ? test.original() : mutated).margin();
                requirement
                        .flatMap(judged -> evaluated.prepared().marginUnit(judged, outputs, least))
                        .ifPresent(units::add);
            }
        }
        Trace trace = inputs.with(new Trace(evaluated.grid(), columns));
        String name = evaluated.name()
                + requirement.map(judged -> ": " + judged.name()).orElse("");
        return new LocalizeDetails.Evidence(
                name,
                test.original().margin(),
                mutated.margin(),
                units.size() == 1 ? units.iterator().next() : null,
                traces.save(file, trace));
    }
}
