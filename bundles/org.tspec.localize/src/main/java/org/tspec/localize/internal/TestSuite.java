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
import org.tspec.localize.SystemElement;
import org.tspec.localize.scoring.MutantImpact;

/** The tests: the decided requirements of all cases, numbered in order. Runs mutants on them. */
public final class TestSuite {
    private static final int MOST_SET_TOGETHER = 64;

    private final List<SystemElement.Parameter> parameters;
    private final IdentityHashMap<EvaluatedCase, Map<String, Double>> values = new IdentityHashMap<>();
    private final List<EvaluatedCase> subjects;
    private final BatchSimulator rig;
    private final List<Place> tests = new ArrayList<>();
    private final BitSet failing = new BitSet();

    /** A test, by the index of its case and its own among the marks of that. */
    record Place(int subject, int mark) {}

    /** What became of a mutant: a mark for each test, or none if it is not viable. */
    record Result(SystemMutant mutant, List<TestOutcome> marks) {}

    public TestSuite(List<EvaluatedCase> subjects, List<SystemElement> parts, BatchSimulator rig) {
        parameters = parts.stream()
                .filter(SystemElement.Parameter.class::isInstance)
                .map(SystemElement.Parameter.class::cast)
                .toList();
        this.subjects = subjects.stream()
                .filter(subject -> subject.marks().stream().anyMatch(TestOutcome::isDecided))
                .toList();
        this.rig = rig;
        for (int index = 0; index < this.subjects.size(); index++) {
            List<TestOutcome> marks = this.subjects.get(index).marks();
            for (int mark = 0; mark < marks.size(); mark++) {
                if (marks.get(mark).isDecided()) {
                    failing.set(tests.size(), !marks.get(mark).passes());
                    tests.add(new Place(index, mark));
                }
            }
        }
    }

    public int tests() {
        return tests.size();
    }

    public BitSet failing() {
        return failing;
    }

    BatchSimulator rig() {
        return rig;
    }

    Place place(int test) {
        return tests.get(test);
    }

    EvaluatedCase subjectOf(int test) {
        return subjects.get(tests.get(test).subject());
    }

    TestOutcome original(int test) {
        return subjectOf(test).marks().get(tests.get(test).mark());
    }

    /** The distinct values that a parameter has in the cases; none for a connection. */
    Set<Double> valuesOf(SystemElement part) {
        return part instanceof SystemElement.Parameter parameter
                ? subjects.stream()
                        .map(subject -> subject.valueOf(parameter))
                        .collect(Collectors.toCollection(TreeSet::new))
                : Set.of();
    }

    /** Whether the FMU takes the mutated value in every case. */
    boolean admits(SystemMutant mutant) {
        return !(mutant.part() instanceof SystemElement.Parameter parameter)
                || valuesOf(parameter).stream()
                        .allMatch(value -> parameter.admits().test(mutant.apply(parameter, value)));
    }

    Grid longestGrid() {
        return subjects.stream()
                .map(subject -> subject.replay().inputs().grid())
                .max(Comparator.comparingLong(grid -> grid.nanosAt(grid.rows() - 1)))
                .orElseThrow();
    }

    /** The largest finite size of each connection's signal over the cases that complete. */
    public Map<String, Double> signalSizes(Simulator tapped) {
        var sizes = new HashMap<String, Double>();
        List<Stimulus> runs = subjects.stream()
                .filter(subject -> !tapped.ports().outputs().isEmpty()
                        && subject.completed()
                        && subject.replay()
                                .inputs()
                                .grid()
                                .step()
                                .equals(tapped.ports().step()))
                .map(subject -> subject.stimulus(subject.origin().values(), Map.of()))
                .toList();
        rig.run(tapped, runs, TestSuite::sizes)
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
    List<Result> run(List<SystemMutant> mutants) {
        rig.expect((long) mutants.size() * subjects.size());
        var viable = new LinkedHashMap<SystemMutant, List<List<TestOutcome>>>();
        mutants.forEach(mutant -> viable.put(mutant, new ArrayList<>()));
        for (EvaluatedCase subject : subjects) {
            Map<String, Double> set = valuesFor(subject);
            Iterator<List<TestOutcome>> marks = run(
                            subject, viable.keySet().stream().map(mutant -> mutant.on(subject, set)))
                    .iterator();
            viable.values().forEach(bySubject -> bySubject.add(marks.next()));
            viable.values().removeIf(bySubject -> bySubject.getLast().isEmpty());
        }
        return mutants.stream()
                .map(mutant -> new Result(
                        mutant,
                        Optional.ofNullable(viable.get(mutant)).stream()
                                .flatMap(bySubject -> tests.stream()
                                        .map(test ->
                                                bySubject.get(test.subject()).get(test.mark())))
                                .toList()))
                .toList();
    }

    /**
     * The parameters that every simulation of a case sets. A worker is replaced when a simulation leaves out one that
     * the one before set, so these are all; but none if there are very many, or if setting them changes the marks, as it
     * does where an FMU declares a wrong start value.
     */
    Map<String, Double> valuesFor(EvaluatedCase subject) {
        return values.computeIfAbsent(subject, _ -> {
            Map<String, Double> all =
                    parameters.stream().collect(Collectors.toMap(SystemElement::name, subject::valueOf));
            return !all.isEmpty()
                            && all.size() <= MOST_SET_TOGETHER
                            && run(subject, Stream.of(subject.stimulus(all, Map.of())))
                                    .getFirst()
                                    .equals(subject.marks())
                    ? all
                    : Map.of();
        });
    }

    /** A mutant that cannot start, crashes or hangs has no marks, unless the original is no better. */
    private List<List<TestOutcome>> run(EvaluatedCase subject, Stream<Stimulus> stimuli) {
        return rig.run(
                subject.simulator(),
                stimuli.toList(),
                outcome -> subject.completed() && outcome instanceof Outcome.Aborted aborted && aborted.rows() == 0
                        ? List.of()
                        : EvaluatedCase.marks(subject.replay(), outcome));
    }

    MutantImpact row(Result result) {
        if (result.marks().isEmpty()) {
            return new MutantImpact.NonViable();
        }
        var flipped = new BitSet();
        var changed = new BitSet();
        double eased = 0;
        for (int test = 0; test < tests.size(); test++) {
            TestOutcome mark = result.marks().get(test);
            flipped.set(test, mark.passes() == failing.get(test));
            changed.set(test, mark.differsFrom(original(test), rig.marginShift()));
            eased += failing.get(test) ? mark.easing(original(test)) : 0;
        }
        return new MutantImpact.Viable(flipped, changed, eased + failing.cardinality() * room(result.marks()));
    }

    /**
     * Many mutants may just get every test to pass, above all where a failure was shrunk to its edge. The right one
     * leaves room: its least margin, each as a share of the size of the original's, from 0 to 1.
     */
    private double room(List<TestOutcome> marks) {
        return IntStream.range(0, tests.size())
                .mapToDouble(test -> marks.get(test).room(original(test)))
                .min()
                .orElseThrow();
    }
}
