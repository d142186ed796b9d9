package org.tspec.keras.internal.probe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.job.JobContext;
import org.tspec.keras.internal.data.AnswerComparator;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.keras.internal.mutation.ExecutorTasks;
import org.tspec.keras.internal.mutation.LayerChange;
import org.tspec.keras.internal.mutation.MutantRunner;
import org.tspec.keras.internal.mutation.NetworkMutant;
import org.tspec.keras.internal.network.ForwardPass;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.scoring.ExecutionMatrix;
import org.tspec.localize.scoring.ImpactCounts;
import org.tspec.localize.scoring.ProbeScores;
import org.tspec.localize.scoring.SuspectElement;
import org.tspec.localize.scoring.TestCounts;

/**
 * The {@link RetuningProbe} and the {@link NearestNeighbourProbe} of each layer. Both work on a sample of the tests; a
 * retuned layer is then run on all of them.
 */
public record LayerProbes(Map<SuspectElement, ProbeScores> ofLayers, List<String> notes) {
    public static final LayerProbes NONE = new LayerProbes(Map.of(), List.of());

    /** The penalty for each move of a retuning, in tests, as with enough moves any layer fixes a few. */
    private static final double MOVE_COST = 0.25;

    /** Some test must fail. */
    public static LayerProbes of(TestSet tests, List<SuspectElement> layers, JobContext context) {
        TestSet.Block sample = tests.sample();
        AnswerComparator comparator = tests.comparator();
        var pass = new ForwardPass(tests.network(), sample.inputs());
        var retuning = new RetuningProbe(tests.network(), comparator, pass, sample.labels());
        var neighbours = new NearestNeighbourProbe(comparator, sample.labels());
        int[] indices = layers.stream()
                .mapToInt(layer -> Objects.requireNonNull(layer.index()))
                .toArray();
        List<RetuningProbe.Result> retuned;
        List<BitSet> mispredicted;
        try (ExecutorService executor = Executors.newFixedThreadPool(context.parallelism())) {
            retuned = ExecutorTasks.map(
                    executor,
                    indices.length,
                    layer -> retuning.of(indices[layer]),
                    done -> context.progress().report(done, indices.length, "retuning layers"));
            int places = tests.network().layers().size() + 1;
            mispredicted = ExecutorTasks.map(
                    executor,
                    places,
                    place -> neighbours.mispredicted(pass.before(place)),
                    done -> context.progress().report(done, places, "finding nearest neighbours"));
        }
        ExecutionMatrix matrix = run(tests, indices, retuned, context);
        int failing = comparator
                .failing(AnswerComparator.distances(comparator.answers(pass.output()), sample.labels()))
                .cardinality();
        Map<SuspectElement, ProbeScores> probes = new HashMap<>();
        List<String> incomplete = new ArrayList<>();
        for (int layer = 0; layer < indices.length; layer++) {
            ImpactCounts counts = matrix.impacts().get(layer);
            TestCounts flipped = counts.flipped();
            int moves = retuned.get(layer).moves();
            BitSet before = mispredicted.get(indices[layer]);
            BitSet after = mispredicted.get(indices[layer] + 1);
            probes.put(
                    layers.get(layer),
                    new ProbeScores(
                            Math.max(0, counts.improvement() - flipped.passing() - MOVE_COST * moves)
                                    / matrix.totals().failing(),
                            "making " + moves + (moves == 1 ? " change" : " changes")
                                    + " to its neurons' scales, signs and biases "
                                    + LocalizeDetails.effect(flipped.failing(), flipped.passing()),
                            NearestNeighbourProbe.loss(before, after) / Math.max(failing, after.cardinality() + 1),
                            "it loses information about the labels: of "
                                    + sample.inputs().tests() + " tests, the nearest neighbours predict "
                                    + before.cardinality() + " wrongly before it and " + after.cardinality()
                                    + " after it; look at its size, activation and initializer"));
            if (!retuned.get(layer).complete()) {
                incomplete.add(layers.get(layer).name());
            }
        }
        return new LayerProbes(
                probes,
                incomplete.isEmpty()
                        ? List.of()
                        : List.of("only some neurons were retuned in " + Hints.list(incomplete) + ", to save time"));
    }

    /** Why a layer is suspected, unless one of its mutants shows it. */
    public Optional<String> reason(LocalizeDetails.Suspect suspect) {
        return ofLayers.entrySet().stream()
                .filter(layer -> Objects.equals(layer.getKey().index(), suspect.index()))
                .map(Map.Entry::getValue)
                .filter(probe -> Math.max(probe.retune(), probe.blur())
                        > Math.max(suspect.scores().repair(), 0))
                .map(probe -> suspect.name() + " is suspected because "
                        + (probe.retune() >= probe.blur() ? probe.retuneEvidence() : probe.blurEvidence()))
                .findFirst();
    }

    private static ExecutionMatrix run(
            TestSet tests, int[] indices, List<RetuningProbe.Result> retuned, JobContext context) {
        List<NetworkMutant> mutants = IntStream.range(0, indices.length)
                .mapToObj(layer ->
                        new NetworkMutant(indices[layer], LayerChange.ofLayer("retuning", retuned.get(layer)::layer)))
                .toList();
        return new MutantRunner(tests, mutants, context.parallelism(), context.progress()).run(List.of());
    }
}
