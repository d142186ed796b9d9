package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.localize.LocalizePlan;
import org.tspec.localize.SystemElement;
import org.tspec.localize.scoring.MutantImpact;

/** The tests: the decided requirements of all cases, numbered in order. Runs mutants on them. */
final class TestSuite {
    private static final int MAX_SET_TOGETHER = 64;

    private final List<SystemElement.Parameter> parameters;
    private final IdentityHashMap<EvaluatedCase, Map<String, Double>> values = new IdentityHashMap<>();
    private final List<EvaluatedCase> cases;
    private final BatchSimulator batches;
    private final double marginShift;
    private final List<TestIndex> tests = new ArrayList<>();
    private final BitSet failing = new BitSet();

    /** A test, by the index of its case and its own within that. */
    record TestIndex(int caseIndex, int requirement) {}

    /** What became of a mutant: a result for each test, or none if it is not viable. */
    record MutantRun(SystemMutant mutant, List<TestOutcome> results) {}

    TestSuite(List<EvaluatedCase> cases, LocalizePlan plan, BatchSimulator batches) {
        marginShift = plan.limits().marginShift();
        parameters = plan.elements().stream()
                .filter(SystemElement.Parameter.class::isInstance)
                .map(SystemElement.Parameter.class::cast)
                .toList();
        this.cases = cases.stream()
                .filter(evaluated -> evaluated.results().stream().anyMatch(TestOutcome::isDecided))
                .toList();
        this.batches = batches;
        for (int index = 0; index < this.cases.size(); index++) {
            List<TestOutcome> results = this.cases.get(index).results();
            for (int requirement = 0; requirement < results.size(); requirement++) {
                if (results.get(requirement).isDecided()) {
                    failing.set(tests.size(), !results.get(requirement).passes());
                    tests.add(new TestIndex(index, requirement));
                }
            }
        }
    }

    int tests() {
        return tests.size();
    }

    BitSet failing() {
        return failing;
    }

    BatchSimulator batches() {
        return batches;
    }

    /** A test's index among those of its case. */
    int indexInCase(int test) {
        return tests.get(test).requirement();
    }

    EvaluatedCase caseOf(int test) {
        return cases.get(tests.get(test).caseIndex());
    }

    TestOutcome original(int test) {
        return caseOf(test).results().get(tests.get(test).requirement());
    }

    /** The distinct values that a parameter has in the cases; none for a connection. */
    Set<Double> valuesOf(SystemElement element) {
        return element instanceof SystemElement.Parameter parameter
                ? cases.stream()
                        .map(evaluated -> evaluated.valueOf(parameter))
                        .collect(Collectors.toCollection(TreeSet::new))
                : Set.of();
    }

    /** Whether the FMU takes the mutated value in every case. */
    boolean admits(SystemMutant mutant) {
        return !(mutant.element() instanceof SystemElement.Parameter parameter)
                || valuesOf(parameter).stream()
                        .allMatch(value -> parameter.admits().test(mutant.apply(parameter, value)));
    }

    Grid longestGrid() {
        return cases.stream()
                .map(evaluated -> evaluated.prepared().inputs().grid())
                .max(Comparator.comparingLong(grid -> grid.nanosAt(grid.rows() - 1)))
                .orElseThrow();
    }

    /** The largest finite size of each connection's signal over the cases that complete. */
    Map<String, Double> signalSizes(Simulator tapped) {
        var sizes = new HashMap<String, Double>();
        List<Stimulus> runs = cases.stream()
                .filter(evaluated -> !tapped.ports().outputs().isEmpty()
                        && evaluated.completed()
                        && evaluated
                                .prepared()
                                .inputs()
                                .grid()
                                .step()
                                .equals(tapped.ports().step()))
                .map(evaluated -> evaluated.stimulus(evaluated.startValues(), Map.of()))
                .toList();
        batches.run(tapped, runs, TestSuite::sizes)
                .forEach(found -> found.forEach((name, size) -> sizes.merge(name, size, Math::max)));
        return sizes;
    }

    private static Map<String, Double> sizes(Outcome outcome) {
        return outcome instanceof Outcome.Completed(Trace signals)
                ? signals.names().stream()
                        .collect(Collectors.toMap(
                                name -> name,
                                name -> Arrays.stream(signals.column(name))
                                        .map(Math::abs)
                                        .filter(Double::isFinite)
                                        .max()
                                        .orElse(0)))
                : Map.of();
    }

    /** Runs mutants, a case at a time, as cases may differ in their workers. One that is not viable is not run again. */
    List<MutantRun> run(List<SystemMutant> mutants) {
        batches.expect((long) mutants.size() * cases.size());
        var viable = new LinkedHashMap<SystemMutant, List<List<TestOutcome>>>();
        mutants.forEach(mutant -> viable.put(mutant, new ArrayList<>()));
        for (EvaluatedCase evaluated : cases) {
            Map<String, Double> set = valuesFor(evaluated);
            Iterator<List<TestOutcome>> results = run(
                            evaluated, viable.keySet().stream().map(mutant -> mutant.on(evaluated, set)))
                    .iterator();
            viable.values().forEach(byCase -> byCase.add(results.next()));
            viable.values().removeIf(byCase -> byCase.getLast().isEmpty());
        }
        return mutants.stream()
                .map(mutant -> new MutantRun(
                        mutant,
                        Optional.ofNullable(viable.get(mutant)).stream()
                                .flatMap(byCase -> tests.stream()
                                        .map(test ->
                                                byCase.get(test.caseIndex()).get(test.requirement())))
                                .toList()))
                .toList();
    }

    /**
     * The parameters that every simulation of a case sets. A worker is replaced when a simulation leaves out one that
     * the one before set, so these are all; but none if there are very many, or if setting them changes the results, as it
     * does where an FMU declares a wrong start value.
     */
    Map<String, Double> valuesFor(EvaluatedCase evaluated) {
        return values.computeIfAbsent(evaluated, _ -> {
            Map<String, Double> all =
                    parameters.stream().collect(Collectors.toMap(SystemElement::name, evaluated::valueOf));
            return !all.isEmpty()
                            && all.size() <= MAX_SET_TOGETHER
                            && run(evaluated, Stream.of(evaluated.stimulus(all, Map.of())))
                                    .getFirst()
                                    .equals(evaluated.results())
                    ? all
                    : Map.of();
        });
    }

    /** A mutant that cannot start, crashes or hangs has no results, unless the original is no better. */
    private List<List<TestOutcome>> run(EvaluatedCase evaluated, Stream<Stimulus> stimuli) {
        return batches.run(
                evaluated.simulator(),
                stimuli.toList(),
                outcome -> evaluated.completed() && outcome instanceof Outcome.Aborted aborted && aborted.rows() == 0
                        ? List.of()
                        : EvaluatedCase.judge(evaluated.test(), evaluated.prepared(), outcome));
    }

    MutantImpact impact(MutantRun run) {
        if (run.results().isEmpty()) {
            return new MutantImpact.NonViable();
        }
        var flipped = new BitSet();
        var changed = new BitSet();
        double improvement = 0;
        for (int test = 0; test < tests.size(); test++) {
            TestOutcome mutated = run.results().get(test);
            flipped.set(test, mutated.passes() == failing.get(test));
            changed.set(test, mutated.differsFrom(original(test), marginShift));
            improvement += failing.get(test) ? mutated.improvement(original(test)) : 0;
        }
        return new MutantImpact.Viable(flipped, changed, improvement + failing.cardinality() * reserve(run.results()));
    }

    /**
     * Many mutants may just get every test to pass, above all where a failure was shrunk to its edge. The right one
     * leaves a reserve: its least margin, each as a share of the size of the original's, from 0 to 1.
     */
    private double reserve(List<TestOutcome> results) {
        return IntStream.range(0, tests.size())
                .mapToDouble(test -> results.get(test).reserve(original(test)))
                .min()
                .orElseThrow();
    }
}
