package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Experiment;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.localize.LocalizePlan;
import org.tspec.test.CasePlan;
import org.tspec.test.PreparedCase;
import org.tspec.test.TestCase;
import org.tspec.test.TestCases;

/** Runs a source's cases on the unmutated system, and chooses a limited number of them. */
final class CaseSampler {
    /** Samples times signals in one batch: 32 MB of traces. */
    private static final long BATCH_SAMPLES = 4_000_000;

    private final LocalizePlan.Source source;
    private final TestCases cases;
    private final BatchSimulator batches;

    /** What is kept of a case while the others of a large sweep are run. */
    private record Summary(int index, boolean fails, double margin) {}

    CaseSampler(LocalizePlan.Source source, SimulatorFactory simulators, BatchSimulator batches) {
        this.source = source;
        this.batches = batches;
        cases = new TestCases(source.test().cases().size(), simulators);
    }

    /** Adds a note for whatever it leaves out. */
    List<EvaluatedCase> sample(int limit, List<String> notes) {
        List<Integer> all = IntStream.range(0, cases.count()).boxed().toList();
        var used = new ArrayList<EvaluatedCase>();
        run(all.size() <= limit ? all : choose(all, limit), used::add);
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
                    + first.abortReason() + ")"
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
        run(all, each -> summaries.add(new Summary(each.index(), each.fails(), each.leastMargin())));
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

    /** The inputs of one batch are in memory at once. */
    private void run(List<Integer> indices, Consumer<EvaluatedCase> receiver) {
        batches.expect(indices.size());
        var batch = new LinkedHashMap<Integer, CasePlan>();
        long samples = 0;
        for (int index : indices) {
            CasePlan plan = source.test().cases().get(index);
            batch.put(index, plan);
            samples += plan.samples();
            boolean full =
                    batch.size() == BatchSimulator.LARGEST_BATCH || (samples > BATCH_SAMPLES && batch.size() > 1);
            if (full || index == indices.getLast()) {
                runBatch(batch).forEach(receiver);
                batch.clear();
                samples = 0;
            }
        }
    }

    private Stream<EvaluatedCase> runBatch(Map<Integer, CasePlan> batch) {
        List<TestCase> bound = batch.values().stream().map(cases::bind).toList();
        Iterator<Optional<PreparedCase>> prepared = PreparedCase.of(bound).iterator();
        var bySimulator = new LinkedHashMap<Simulator, List<Experiment<EvaluatedCase>>>();
        batch.forEach((index, plan) -> prepared.next().ifPresent(usable -> {
            String name = source.name() + (plan.name().equals(source.test().name()) ? "" : " " + plan.name());
            bySimulator
                    .computeIfAbsent(usable.subject().setup().simulator(), _ -> new ArrayList<>())
                    .add(EvaluatedCase.evaluation(name, index, plan, usable));
        }));
        return bySimulator.entrySet().stream()
                .flatMap(group -> batches.run(group.getKey(), group.getValue().stream()).stream())
                .sorted(Comparator.comparingInt(EvaluatedCase::index));
    }
}
