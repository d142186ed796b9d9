package org.tspec.keras.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.keras.NetworkData;
import org.tspec.keras.NetworkTask;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.keras.internal.file.SavedModel;
import org.tspec.keras.internal.mutation.MutantRunner;
import org.tspec.keras.internal.mutation.NetworkMutant;
import org.tspec.keras.internal.network.Dense;
import org.tspec.keras.internal.network.Embedding;
import org.tspec.keras.internal.network.Layer;
import org.tspec.keras.internal.network.Normalization;
import org.tspec.keras.internal.network.SequentialNetwork;
import org.tspec.keras.internal.probe.LayerProbes;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.ScoreFormula;
import org.tspec.localize.Scoring;
import org.tspec.localize.scoring.ExecutionMatrix;
import org.tspec.localize.scoring.SuspectElement;
import org.tspec.localize.scoring.SuspiciousnessRanking;

/**
 * Ranks the layers and neurons of a Keras model by what their mutants do to its tests, after Ghanbari et al.,
 * "Mutation-based Fault Localization of Deep Neural Networks" (ASE 2023).
 */
public final class NetworkLocalization {
    private static final int LISTED_NEURONS = 50;
    private static final int MAX_NEURONS = 50_000;

    private final TestSet tests;
    private final SequentialNetwork network;
    private final Scoring scoring;
    private final List<String> notes = new ArrayList<>();

    /** Reads the model, and checks every test against it. */
    public NetworkLocalization(Path model, NetworkData data, NetworkTask task, Scoring scoring) throws InputException {
        SavedModel saved = SavedModel.read(model);
        tests = TestSet.open(saved, data, task);
        network = tests.network();
        this.scoring = scoring;
        if (network.layers().stream().mapToLong(NetworkLocalization::units).sum() > MAX_NEURONS) {
            throw new InputException(
                    "bad-network",
                    model + ": its dense layers have more than " + MAX_NEURONS + " neurons, each with eight mutants",
                    "localize in a smaller network");
        }
        if (data.labels() == null && data.label() == null) {
            tests.labelColumns().ifPresent(name -> notes.add("the labels are the last column, " + name));
        }
        List<String> diverged = saved.diverged();
        if (!diverged.isEmpty()) {
            notes.add("weights of " + Hints.list(diverged) + " are NaN or infinite; if the"
                    + " training diverged, look at its learning rate, loss and data");
        }
        saved.lowPrecision()
                .ifPresent(precision ->
                        notes.add("Keras computes this model in " + precision + "; here it is computed in float32"));
        List<String> unmutated = network.layers().stream()
                .filter(layer -> layer.operation() instanceof Embedding || layer.operation() instanceof Normalization)
                .map(Layer::name)
                .toList();
        if (!unmutated.isEmpty()) {
            notes.add("no mutant changes the weights of " + Hints.list(unmutated) + ", so a fault there is not ranked");
        }
    }

    private static int units(Layer layer) {
        return layer.operation() instanceof Dense dense ? dense.neurons().size() : 0;
    }

    public Findings run(JobContext context) {
        ExecutionMatrix original = new MutantRunner(tests, List.of(), 1, context.progress()).run(List.of());
        if (original.totals().failing() == 0) {
            return new SuspiciousnessRanking(original, scoring, _ -> new SuspiciousnessRanking.Label("", ""), Map.of())
                    .conclude(List.of(), List.of(), null, notes, 0);
        }
        var random = new SplittableRandom(context.seed());
        List<NetworkMutant> mutants = new ArrayList<>();
        List<SuspectElement> layers = new ArrayList<>();
        List<SuspectElement> neurons = new ArrayList<>();
        for (int index = 0; index < network.layers().size(); index++) {
            int first = mutants.size();
            mutants.addAll(scoring.sample(NetworkMutant.of(network, index), random));
            List<Integer> own = IntStream.range(first, mutants.size()).boxed().toList();
            if (!own.isEmpty()) {
                Layer layer = network.layers().get(index);
                layers.add(new SuspectElement(layer.name(), layer.type(), index, own));
                neurons.addAll(neurons(index, own, mutants));
            }
        }
        List<SuspectElement> all = new ArrayList<>(layers);
        all.addAll(neurons);
        ExecutionMatrix matrix = new MutantRunner(tests, mutants, context.parallelism(), context.progress()).run(all);
        LayerProbes probes =
                scoring.formula() == ScoreFormula.BLAME ? LayerProbes.of(tests, layers, context) : LayerProbes.NONE;
        var ranker = new SuspiciousnessRanking(matrix, scoring, row -> label(mutants.get(row)), probes.ofLayers());
        List<LocalizeDetails.Suspect> ranking = ranker.rank(layers);
        List<String> allNotes = new ArrayList<>();
        ranking.stream()
                .filter(suspect -> suspect.rank() == 1)
                .forEach(suspect -> probes.reason(suspect).ifPresent(allNotes::add));
        allNotes.addAll(notes);
        allNotes.addAll(probes.notes());
        List<LocalizeDetails.Suspect> suspects = ranker.rank(neurons);
        if (suspects.size() > LISTED_NEURONS) {
            allNotes.add("of " + suspects.size() + " neurons, the report lists the first " + LISTED_NEURONS);
        }
        return ranker.conclude(ranking, suspects.stream().limit(LISTED_NEURONS).toList(), null, allNotes, 0);
    }

    private List<SuspectElement> neurons(int layer, List<Integer> rows, List<NetworkMutant> mutants) {
        Map<Integer, List<Integer>> byNeuron = new TreeMap<>();
        for (int row : rows) {
            mutants.get(row)
                    .change()
                    .neuron()
                    .ifPresent(neuron -> byNeuron.computeIfAbsent(neuron, _ -> new ArrayList<>())
                            .add(row));
        }
        return byNeuron.values().stream()
                .map(own ->
                        new SuspectElement(label(mutants.get(own.getFirst())).element(), "neuron", layer, own))
                .toList();
    }

    private SuspiciousnessRanking.Label label(NetworkMutant mutant) {
        String layer = network.layers().get(mutant.layer()).name();
        var neuron = mutant.change().neuron();
        return new SuspiciousnessRanking.Label(
                neuron.isPresent() ? layer + "[" + neuron.getAsInt() + "]" : layer,
                mutant.change().description());
    }
}
