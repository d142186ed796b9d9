package org.tspec.keras.internal.probe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.job.JobContext;
import org.tspec.keras.internal.data.AnswerComparator;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.keras.internal.mutation.LayerChange;
import org.tspec.keras.internal.mutation.MutantRunner;
import org.tspec.keras.internal.mutation.NetworkMutant;
import org.tspec.keras.internal.mutation.ParallelTasks;
import org.tspec.keras.internal.network.ForwardPass;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.scoring.ExecutionMatrix;
import org.tspec.localize.scoring.ImpactCounts;
import org.tspec.localize.scoring.ProbeScores;
import org.tspec.localize.scoring.SuspectElement;

/**
 * The {@link RetuningProbe} and the {@link NearestNeighbourProbe} of each layer. Both work on a sample of the tests; a retuned layer is
 * then run on all of them.
 */
public record LayerProbes(Map<SuspectElement, ProbeScores> ofLayers, List<String> notes) {
    public static final LayerProbes NONE = new LayerProbes(Map.of(), List.of());

    /** What a retuning is charged for each move, in tests, as with enough moves any layer mends a few. */
    private static final double MOVE_COST = 0.25;

    /** Some test must fail. */
    public static LayerProbes of(TestSet tests, List<SuspectElement> layers, JobContext context) {
        TestSet.Block sample = tests.sample();
        var pass = new ForwardPass(tests.network(), sample.inputs());
        var retuning = new RetuningProbe(tests.network(), tests.judge(), pass, sample.labels());
        var neighbours = new NearestNeighbourProbe(tests.judge(), sample.labels());
        int[] indices = layers.stream()
                .mapToInt(layer -> Objects.requireNonNull(layer.index()))
                .toArray();
        List<RetuningProbe.Result> retuned;
        List<BitSet> misjudged;
        try (var crew = new ParallelTasks(context.parallelism())) {
            retuned = crew.map(
                    indices.length,
                    layer -> retuning.of(indices[layer], crew::requireWanted),
                    done -> context.progress().report(done, indices.length, "retuning layers"));
            int places = tests.network().layers().size() + 1;
            misjudged = crew.map(
                    places,
                    place -> neighbours.misjudged(pass.before(place), crew::requireWanted),
                    done -> context.progress().report(done, places, "asking neighbours"));
        }
        ExecutionMatrix matrix = run(tests, indices, retuned, context);
        int failing = tests.judge()
                .failing(AnswerComparator.distances(tests.judge().answers(pass.output()), sample.labels()))
                .cardinality();
        Map<SuspectElement, ProbeScores> probes = new HashMap<>();
        List<String> cutShort = new ArrayList<>();
        for (int layer = 0; layer < indices.length; layer++) {
            ImpactCounts tally = matrix.tallies().get(layer);
            int moves = retuned.get(layer).moves();
            BitSet before = misjudged.get(indices[layer]);
            BitSet after = misjudged.get(indices[layer] + 1);
            probes.put(
                    layers.get(layer),
                    new ProbeScores(
                            Math.max(0, tally.eased() - tally.flipped().passing() - MOVE_COST * moves)
                                    / matrix.split().failing(),
                            moves + " changes of its neurons' scales, signs and biases together mend "
                                    + tally.flipped().failing() + " tests and break "
                                    + tally.flipped().passing(),
                            NearestNeighbourProbe.lost(before, after) / Math.max(failing, after.cardinality() + 1),
                            "it blurs the labels: of " + sample.inputs().tests() + " tests, the nearest neighbours"
                                    + " misjudge " + before.cardinality() + " before it and " + after.cardinality()
                                    + " after it; look at its size, activation and initializer"));
            if (!retuned.get(layer).complete()) {
                cutShort.add(layers.get(layer).name());
            }
        }
        return new LayerProbes(
                probes,
                cutShort.isEmpty()
                        ? List.of()
                        : List.of("only some neurons were retuned in " + Hints.list(cutShort) + ", to save time"));
    }

    /** Why a layer is blamed, unless one of its mutants says so. */
    public Optional<String> reason(LocalizeDetails.Suspect suspect) {
        return ofLayers.entrySet().stream()
                .filter(layer -> Objects.equals(layer.getKey().index(), suspect.index()))
                .map(Map.Entry::getValue)
                .filter(probe -> Math.max(probe.retune(), probe.blur())
                        > Math.max(suspect.scores().repair(), 0))
                .map(probe -> suspect.name() + " is blamed because "
                        + (probe.retune() >= probe.blur() ? probe.retuneEvidence() : probe.blurEvidence()))
                .findFirst();
    }

    private static ExecutionMatrix run(
            TestSet tests, int[] indices, List<RetuningProbe.Result> retuned, JobContext context) {
        List<NetworkMutant> mutants = IntStream.range(0, indices.length)
                .mapToObj(layer ->
                        new NetworkMutant(indices[layer], LayerChange.ofLayer("retuned", retuned.get(layer)::layer)))
                .toList();
        return new MutantRunner(tests, mutants, context.parallelism(), context.progress()).run(List.of());
    }
}
