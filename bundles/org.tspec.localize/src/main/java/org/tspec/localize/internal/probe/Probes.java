package org.tspec.localize.internal.probe;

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
import org.tspec.core.result.LocalizeDetails;
import org.tspec.localize.internal.data.Judge;
import org.tspec.localize.internal.data.TestSet;
import org.tspec.localize.internal.mutation.Change;
import org.tspec.localize.internal.mutation.Crew;
import org.tspec.localize.internal.mutation.Execution;
import org.tspec.localize.internal.mutation.Mutant;
import org.tspec.localize.internal.network.Pass;
import org.tspec.localize.internal.scoring.Element;
import org.tspec.localize.internal.scoring.ExecutionMatrix;
import org.tspec.localize.internal.scoring.Probe;
import org.tspec.localize.internal.scoring.Tally;

/**
 * The {@link Retuning} and the {@link Neighbours} of each layer. Both work on a sample of the tests; a retuned layer is
 * then run on all of them.
 */
public record Probes(Map<Element, Probe> ofLayers, List<String> notes) {
    public static final Probes NONE = new Probes(Map.of(), List.of());

    /** What a retuning is charged for each move, in tests, as with enough moves any layer mends a few. */
    private static final double MOVE_COST = 0.25;

    /** Some test must fail. */
    public static Probes of(TestSet tests, List<Element> layers, JobContext context) {
        TestSet.Block sample = tests.sample();
        var pass = new Pass(tests.network(), sample.inputs());
        var retuning = new Retuning(tests.network(), tests.judge(), pass, sample.labels());
        var neighbours = new Neighbours(tests.judge(), sample.labels());
        int[] indices = layers.stream()
                .mapToInt(layer -> Objects.requireNonNull(layer.index()))
                .toArray();
        List<Retuning.Result> retuned;
        List<BitSet> misjudged;
        try (var crew = new Crew(context.parallelism())) {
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
                .failing(Judge.distances(tests.judge().answers(pass.output()), sample.labels()))
                .cardinality();
        Map<Element, Probe> probes = new HashMap<>();
        List<String> cutShort = new ArrayList<>();
        for (int layer = 0; layer < indices.length; layer++) {
            Tally tally = matrix.tallies().get(layer);
            int moves = retuned.get(layer).moves();
            BitSet before = misjudged.get(indices[layer]);
            BitSet after = misjudged.get(indices[layer] + 1);
            probes.put(
                    layers.get(layer),
                    new Probe(
                            Math.max(0, tally.eased() - tally.flipped().passing() - MOVE_COST * moves)
                                    / matrix.split().failing(),
                            moves + " changes of its neurons' scales, signs and biases together mend "
                                    + tally.flipped().failing() + " tests and break "
                                    + tally.flipped().passing(),
                            Neighbours.lost(before, after) / Math.max(failing, after.cardinality() + 1),
                            "it blurs the labels: of " + sample.inputs().tests() + " tests, the nearest neighbours"
                                    + " misjudge " + before.cardinality() + " before it and " + after.cardinality()
                                    + " after it; look at its size, activation and initializer"));
            if (!retuned.get(layer).complete()) {
                cutShort.add(layers.get(layer).name());
            }
        }
        return new Probes(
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
            TestSet tests, int[] indices, List<Retuning.Result> retuned, JobContext context) {
        List<Mutant> mutants = IntStream.range(0, indices.length)
                .mapToObj(layer -> new Mutant(indices[layer], Change.ofLayer("retuned", retuned.get(layer)::layer)))
                .toList();
        return new Execution(tests, mutants, context.parallelism(), context.progress()).run(List.of());
    }
}
