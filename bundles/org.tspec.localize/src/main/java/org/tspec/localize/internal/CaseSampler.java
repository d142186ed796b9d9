package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.Stimulus;
import org.tspec.localize.LocalizePlan;
import org.tspec.test.CasePlan;
import org.tspec.test.PreparedCase;
import org.tspec.test.TestCase;
import org.tspec.test.TestCases;

/** Runs a source's cases on the unmutated system, and chooses a limited number of them. */
final class CaseSampler {
    private final LocalizePlan.Source source;
    private final TestCases cases;
    private final BatchSimulator batches;

    /** What is kept of a case while the others of a large sweep are run. */
    private record Summary(int index, boolean fails, double margin) {}

    CaseSampler(LocalizePlan.Source source, SimulatorFactory simulators, BatchSimulator batches) {
        this.source = source;
        this.batches = batches;
        cases = new TestCases(source.test().cases(), simulators);
    }

    /** Adds a note for whatever it leaves out. */
    List<EvaluatedCase> sample(int limit, List<String> notes) {
        List<Integer> all = IntStream.range(0, cases.count()).boxed().toList();
        var used = new ArrayList<EvaluatedCase>();
        run(all.size() <= limit ? all : choose(all, limit), (_, evaluated) -> used.add(evaluated));
        if (used.size() < all.size()) {
            notes.add(used.size() + " of the " + all.size() + " cases of " + source.name() + " were used"
                    + (all.size() > limit
                            ? ", spread over the margins of the failing and of the passing ones"
                            : "; the others have unusable inputs, or a system to compare with that did not run"));
        }
        List<EvaluatedCase> aborted =
                used.stream().filter(each -> !each.completed()).toList();
        if (!aborted.isEmpty()) {
            EvaluatedCase first = aborted.getFirst();
            notes.add("counted as failing, as the run was aborted: " + first.name() + " ("
                    + first.abortReason().orElseThrow() + ")"
                    + (aborted.size() > 1 ? " and " + (aborted.size() - 1) + " more" : ""));
        }
        long untested = used.stream()
                .flatMap(each -> each.results().stream())
                .filter(result -> !result.isDecided())
                .count();
        if (untested > 0) {
            notes.add("left out as untested: " + untested + " of the expectations of " + source.name());
        }
        return used;
    }

    private List<Integer> choose(List<Integer> all, int limit) {
        var summaries = new ArrayList<Summary>();
        run(all, (index, evaluated) -> summaries.add(new Summary(index, evaluated.fails(), evaluated.leastMargin())));
        summaries.removeIf(summary -> Double.isNaN(summary.margin()));
        summaries.sort(Comparator.comparingDouble(Summary::margin));
        List<Summary> failing = summaries.stream().filter(Summary::fails).toList();
        List<Summary> passing = summaries.stream().filter(each -> !each.fails()).toList();
        int ofFailing = Math.min(failing.size(), Math.max(Math.ceilDiv(limit, 2), limit - passing.size()));
        return Stream.concat(spread(failing, ofFailing), spread(passing, Math.min(passing.size(), limit - ofFailing)))
                .map(Summary::index)
                .sorted()
                .toList();
    }

    /** So many at even distances, from the first to the last. */
    private static Stream<Summary> spread(List<Summary> sorted, int count) {
        return LongStream.range(0, count)
                .mapToObj(step -> sorted.get((int) (step * (sorted.size() - 1) / Math.max(1, count - 1))));
    }

    /** The first case runs alone, and shows how many fit in a batch. */
    private void run(List<Integer> indices, BiConsumer<Integer, EvaluatedCase> receiver) {
        batches.expect(indices.size());
        int size = 1;
        for (int first = 0; first < indices.size(); ) {
            List<Integer> batch = indices.subList(first, Math.min(indices.size(), first + size));
            first += batch.size();
            List<CasePlan> plans =
                    batch.stream().map(source.test().cases()::get).toList();
            List<TestCase> bound = plans.stream().map(cases::bind).toList();
            List<Optional<PreparedCase>> prepared = PreparedCase.of(bound);
            Map<Simulator, List<Integer>> bySimulator = IntStream.range(0, batch.size())
                    .filter(place -> prepared.get(place).isPresent())
                    .boxed()
                    .collect(Collectors.groupingBy(
                            place -> bound.get(place).setup().simulator(), LinkedHashMap::new, Collectors.toList()));
            for (Map.Entry<Simulator, List<Integer>> group : bySimulator.entrySet()) {
                List<Stimulus> stimuli = group.getValue().stream()
                        .map(place -> new Stimulus(
                                prepared.get(place).orElseThrow().inputs(),
                                bound.get(place).setup().parameters()))
                        .toList();
                Iterator<Outcome> outcomes =
                        batches.run(group.getKey(), stimuli, outcome -> outcome).iterator();
                for (int place : group.getValue()) {
                    CasePlan plan = plans.get(place);
                    receiver.accept(
                            batch.get(place),
                            EvaluatedCase.of(
                                    nameOf(plan),
                                    plan,
                                    bound.get(place),
                                    prepared.get(place).orElseThrow(),
                                    outcomes.next()));
                }
                size = BatchSimulator.batchSize(
                        group.getKey(), stimuli.getFirst().inputs());
            }
        }
    }

    private String nameOf(CasePlan plan) {
        return plan.name().equals(source.test().name()) ? source.name() : source.name() + " " + plan.name();
    }
}
