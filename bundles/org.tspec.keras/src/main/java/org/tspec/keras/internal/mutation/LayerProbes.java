package org.tspec.keras.internal.mutation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tspec.core.job.JobContext;
import org.tspec.keras.internal.data.TestSet;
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
public final class LayerProbes {
    /** The penalty for each move of a retuning, in tests, as with enough moves any layer fixes a few. */
    private static final double MOVE_COST = 0.25;

    private final Map<SuspectElement, ProbeScores> scores = new HashMap<>();

    /** By the index of a layer: the evidence for its higher score, in words. */
    private final Map<Integer, String> evidence = new HashMap<>();

    private final List<String> incomplete = new ArrayList<>();

    /** Some test must fail. */
    public void probe(TestSet tests, List<SuspectElement> layers, JobContext context) {
        TestSet.Block sample = tests.sample();
        var block = new TestBlock(tests, sample);
        var retuning = new RetuningProbe(tests.network(), tests.comparator(), block.pass(), sample.labels());
        List<RetuningProbe.Result> retuned = ExecutorTasks.map(
                context,
                layers.size(),
                layer -> retuning.of(Objects.requireNonNull(layers.get(layer).index())),
                done -> context.progress().report(done, layers.size(), "retuning layers"));
        var neighbours = new NearestNeighbourProbe(tests.comparator(), sample.labels());
        int places = tests.network().layers().size() + 1;
        List<BitSet> mispredicted = ExecutorTasks.map(
                context,
                places,
                place -> neighbours.mispredicted(block.pass().before(place)),
                done -> context.progress().report(done, places, "finding nearest neighbours"));
        List<NetworkMutant> mutants =
                retuned.stream().map(RetuningProbe.Result::mutant).toList();
        ExecutionMatrix matrix = new MutantRunner(tests, mutants, context).run(List.of());
        for (int layer = 0; layer < layers.size(); layer++) {
            RetuningProbe.Result result = retuned.get(layer);
            ImpactCounts counts = matrix.impacts().get(layer);
            TestCounts flipped = counts.flipped();
            double gain = counts.improvement() - flipped.passing() - MOVE_COST * result.moves();
            double retune = Math.max(0, gain) / matrix.totals().failing();
            int index = result.mutant().layer();
            BitSet before = mispredicted.get(index);
            BitSet after = mispredicted.get(index + 1);
            double blur = NearestNeighbourProbe.loss(before, after)
                    / Math.max(block.failing().cardinality(), after.cardinality() + 1);
            scores.put(layers.get(layer), new ProbeScores(retune, blur, 0));
            evidence.put(
                    index,
                    retune >= blur
                            ? result.mutant().description() + " "
                                    + LocalizeDetails.effect(flipped.failing(), flipped.passing())
                            : "it loses information about the labels: of " + block.tests()
                                    + " tests, the nearest neighbours predict " + before.cardinality()
                                    + " wrongly before it and " + after.cardinality()
                                    + " after it; look at its size, activation and initializer");
            if (!result.complete()) {
                incomplete.add(layers.get(layer).name());
            }
        }
    }

    /** None unless {@link #probe} has been called. */
    public Map<SuspectElement, ProbeScores> scores() {
        return scores;
    }

    /** Why a layer is suspected, unless one of its mutants shows it. */
    public Optional<String> reason(LocalizeDetails.Suspect suspect) {
        return Optional.ofNullable(evidence.get(suspect.index()))
                .filter(_ ->
                        suspect.scores().by("blame") > Math.max(suspect.scores().repair(), 0))
                .map(reason -> suspect.name() + " is suspected because " + reason);
    }

    /** The names of the layers in which only some neurons were retuned. */
    public List<String> incomplete() {
        return incomplete;
    }
}
