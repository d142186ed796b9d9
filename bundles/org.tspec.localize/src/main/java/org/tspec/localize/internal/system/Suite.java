package org.tspec.localize.internal.system;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.localize.Part;
import org.tspec.localize.SystemTask;
import org.tspec.localize.internal.scoring.Row;

/** The tests: the decided requirements of all cases, numbered in order. Runs mutants on them. */
public final class Suite {
    /** So many parts' mutants are run together, and each of them sets all their parameters. */
    private static final int PARTS_TOGETHER = 32;

    private final List<Subject> subjects;
    private final Rig rig;
    private final List<Place> tests = new ArrayList<>();
    private final BitSet failing = new BitSet();

    /** A test, by the index of its case and its own among the marks of that. */
    record Place(int subject, int mark) {}

    /** What became of a mutant: a mark for each test, or none if it is not viable. */
    record Result(Mutant mutant, List<Mark> marks) {}

    public Suite(List<Subject> subjects, Rig rig) {
        this.subjects = subjects.stream()
                .filter(subject -> subject.marks().stream().anyMatch(Mark::isDecided))
                .toList();
        this.rig = rig;
        for (int index = 0; index < this.subjects.size(); index++) {
            List<Mark> marks = this.subjects.get(index).marks();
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

    Rig rig() {
        return rig;
    }

    Place place(int test) {
        return tests.get(test);
    }

    Subject subjectOf(int test) {
        return subjects.get(tests.get(test).subject());
    }

    Mark original(int test) {
        return subjectOf(test).marks().get(tests.get(test).mark());
    }

    /** The distinct values that a parameter has in the cases; none for a connection. */
    Set<Double> valuesOf(Part part) {
        return part instanceof Part.Parameter parameter
                ? subjects.stream()
                        .map(subject -> subject.valueOf(parameter))
                        .collect(Collectors.toCollection(TreeSet::new))
                : Set.of();
    }

    /** Whether the FMU takes the mutated value in every case. */
    boolean admits(Mutant mutant) {
        return !(mutant.part() instanceof Part.Parameter parameter)
                || valuesOf(parameter).stream()
                        .allMatch(value -> parameter.admits().test(mutant.apply(parameter, value)));
    }

    Grid longestGrid() {
        return subjects.stream()
                .map(subject -> subject.replay().inputs().grid())
                .max(Comparator.comparingLong(grid -> grid.nanosAt(grid.rows() - 1)))
                .orElseThrow();
    }

    /** The largest finite size of each connection's signal in one case that completes; empty if none does. */
    public Map<String, Double> signalSizes(SystemTask task) {
        var sizes = new HashMap<String, Double>();
        Optional<Subject> witness = subjects.stream()
                .filter(subject -> subject.completed()
                        && subject.replay().inputs().grid().stepNanos()
                                == task.tapped().ports().stepNanos())
                .findFirst()
                .filter(_ -> task.parts().stream().anyMatch(Part.Connection.class::isInstance));
        if (witness.isPresent()
                && rig.run(
                                task.tapped(),
                                witness.get().stimulus(witness.get().origin().values(), Map.of()))
                        instanceof Outcome.Completed(Trace signals)) {
            signals.names()
                    .forEach(name -> sizes.put(
                            name,
                            Arrays.stream(signals.column(name))
                                    .map(Math::abs)
                                    .filter(Double::isFinite)
                                    .max()
                                    .orElse(0)));
        }
        return sizes;
    }

    /** Runs mutants, a case at a time, as cases may differ in their workers. One that is not viable is not run again. */
    List<Result> run(List<Mutant> mutants) {
        rig.expect((long) mutants.size() * subjects.size());
        var viable = new LinkedHashMap<Mutant, List<List<Mark>>>();
        mutants.forEach(mutant -> viable.put(mutant, new ArrayList<>()));
        for (Subject subject : subjects) {
            for (List<Mutant> group : groups(viable.keySet())) {
                Iterator<List<Mark>> marks = run(subject, group).iterator();
                for (Mutant mutant : group) {
                    Objects.requireNonNull(viable.get(mutant)).add(marks.next());
                }
            }
            viable.values().removeIf(bySubject -> bySubject.getLast().isEmpty());
        }
        return mutants.stream()
                .map(mutant -> new Result(
                        mutant,
                        Stream.ofNullable(viable.get(mutant))
                                .flatMap(bySubject -> tests.stream()
                                        .map(test ->
                                                bySubject.get(test.subject()).get(test.mark())))
                                .toList()))
                .toList();
    }

    private static List<List<Mutant>> groups(Set<Mutant> mutants) {
        return mutants.stream()
                .collect(Collectors.groupingBy(Mutant::part, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .gather(Gatherers.windowFixed(PARTS_TOGETHER))
                .map(parts -> parts.stream().flatMap(List::stream).toList())
                .toList();
    }

    /**
     * A worker is replaced when a simulation leaves out a parameter that the one before set. So every mutant sets all
     * parameters of its group, unless that alone changes the marks, as it does if an FMU declares a wrong start value.
     */
    private List<List<Mark>> run(Subject subject, List<Mutant> group) {
        var values = new HashMap<String, Double>();
        for (Mutant mutant : group) {
            if (mutant.part() instanceof Part.Parameter parameter) {
                values.put(parameter.name(), subject.valueOf(parameter));
            }
        }
        if (!values.isEmpty()) {
            List<List<Mark>> marks = run(
                    subject,
                    Stream.concat(
                            Stream.of(subject.stimulus(values, Map.of())),
                            group.stream().map(mutant -> mutant.on(subject, values))));
            if (marks.getFirst().equals(subject.marks())) {
                return marks.subList(1, marks.size());
            }
        }
        return run(subject, group.stream().map(mutant -> mutant.on(subject, Map.of())));
    }

    /** A mutant that cannot start, crashes or hangs has no marks, unless the original is no better. */
    private List<List<Mark>> run(Subject subject, Stream<Stimulus> stimuli) {
        return rig.run(
                subject.simulator(),
                stimuli.toList(),
                outcome -> subject.completed() && outcome instanceof Outcome.Aborted aborted && aborted.rows() == 0
                        ? List.of()
                        : Subject.marks(subject.replay(), outcome));
    }

    Row row(Result result) {
        if (result.marks().isEmpty()) {
            return new Row.NonViable();
        }
        var flipped = new BitSet();
        var changed = new BitSet();
        double eased = 0;
        for (int test = 0; test < tests.size(); test++) {
            Mark mark = result.marks().get(test);
            flipped.set(test, mark.passes() == failing.get(test));
            changed.set(test, mark.differsFrom(original(test), rig.marginShift()));
            eased += failing.get(test) ? mark.easing(original(test)) : 0;
        }
        return new Row.Viable(flipped, changed, eased);
    }
}
