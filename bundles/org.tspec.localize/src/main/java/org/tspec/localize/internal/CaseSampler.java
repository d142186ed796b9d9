package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.localize.SystemTask;
import org.tspec.test.PreparedCase;

/** Runs a source's cases on the unmutated system, and chooses at most so many of them. */
public record CaseSampler(BatchSimulator rig, int most) {
    /** What is kept of a case while the others of a large sweep are run. */
    private record Seen(int index, boolean fails, double margin) {}

    /** Adds a note for whatever it leaves out. */
    public List<EvaluatedCase> of(SystemTask.Source source, List<String> notes) {
        List<Integer> all = IntStream.range(0, source.count()).boxed().toList();
        List<Integer> chosen = all.size() <= most ? all : choose(source, all);
        var subjects = new ArrayList<EvaluatedCase>();
        run(source, chosen, (_, subject) -> subjects.add(subject));
        if (subjects.size() < all.size()) {
            notes.add(subjects.size() + " of the " + all.size() + " cases of " + source.name() + " were used"
                    + (all.size() > most
                            ? ", spread over the margins of the failing and of the passing ones"
                            : "; the others have unusable inputs, or a system to compare with that did not run"));
        }
        List<EvaluatedCase> lost =
                subjects.stream().filter(subject -> !subject.completed()).toList();
        if (!lost.isEmpty()) {
            EvaluatedCase first = lost.getFirst();
            notes.add("counted as failing, as the run was aborted: "
                    + first.origin().name() + " (" + first.trouble().orElseThrow() + ")"
                    + (lost.size() > 1 ? " and " + (lost.size() - 1) + " more" : ""));
        }
        long undecided = subjects.stream()
                .flatMap(subject -> subject.marks().stream())
                .filter(mark -> !mark.isDecided())
                .count();
        if (undecided > 0) {
            notes.add("left out as untested: " + undecided + " of the expectations of " + source.name());
        }
        return subjects;
    }

    private List<Integer> choose(SystemTask.Source source, List<Integer> all) {
        var seen = new ArrayList<Seen>();
        run(source, all, (index, subject) -> seen.add(new Seen(index, subject.fails(), subject.leastMargin())));
        seen.removeIf(one -> Double.isNaN(one.margin()));
        seen.sort(Comparator.comparingDouble(Seen::margin));
        List<Seen> failing = seen.stream().filter(Seen::fails).toList();
        List<Seen> passing = seen.stream().filter(one -> !one.fails()).toList();
        int ofFailing = Math.min(failing.size(), Math.max(Math.ceilDiv(most, 2), most - passing.size()));
        return Stream.concat(spread(failing, ofFailing), spread(passing, Math.min(passing.size(), most - ofFailing)))
                .map(Seen::index)
                .sorted()
                .toList();
    }

    /** So many at even distances, from the first to the last. */
    private static Stream<Seen> spread(List<Seen> sorted, int count) {
        return LongStream.range(0, count)
                .mapToObj(step -> sorted.get((int) (step * (sorted.size() - 1) / Math.max(1, count - 1))));
    }

    private void run(SystemTask.Source source, List<Integer> indices, BiConsumer<Integer, EvaluatedCase> receiver) {
        rig.expect(indices.size());
        int size = 1;
        for (int first = 0; first < indices.size(); ) {
            List<Integer> batch = indices.subList(first, Math.min(indices.size(), first + size));
            first += batch.size();
            List<SystemTask.Case> cases =
                    batch.stream().map(source.cases()::apply).toList();
            List<Optional<PreparedCase>> replays =
                    PreparedCase.of(cases.stream().map(SystemTask.Case::test).toList());
            var bySimulator = new LinkedHashMap<Simulator, List<Integer>>();
            IntStream.range(0, cases.size())
                    .filter(place -> replays.get(place).isPresent())
                    .forEach(place -> bySimulator
                            .computeIfAbsent(cases.get(place).test().setup().simulator(), _ -> new ArrayList<>())
                            .add(place));
            for (Map.Entry<Simulator, List<Integer>> group : bySimulator.entrySet()) {
                List<Stimulus> stimuli = group.getValue().stream()
                        .map(place -> new Stimulus(
                                replays.get(place).orElseThrow().inputs(),
                                cases.get(place).test().setup().parameters()))
                        .toList();
                Iterator<Outcome> outcomes =
                        rig.run(group.getKey(), stimuli, outcome -> outcome).iterator();
                for (int place : group.getValue()) {
                    receiver.accept(
                            batch.get(place),
                            EvaluatedCase.of(
                                    cases.get(place), replays.get(place).orElseThrow(), outcomes.next()));
                }
                size = BatchSimulator.batchSize(
                        group.getKey(), stimuli.getFirst().inputs());
            }
        }
    }
}
