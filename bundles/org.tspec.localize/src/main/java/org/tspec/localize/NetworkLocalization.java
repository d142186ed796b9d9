package org.tspec.localize;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.result.LocalizeDetails;
import org.tspec.localize.internal.data.TestSet;
import org.tspec.localize.internal.keras.SavedModel;
import org.tspec.localize.internal.mutation.Execution;
import org.tspec.localize.internal.mutation.Mutant;
import org.tspec.localize.internal.network.Dense;
import org.tspec.localize.internal.network.Embedding;
import org.tspec.localize.internal.network.Layer;
import org.tspec.localize.internal.network.Network;
import org.tspec.localize.internal.network.Normalization;
import org.tspec.localize.internal.probe.Probes;
import org.tspec.localize.internal.scoring.Element;
import org.tspec.localize.internal.scoring.ExecutionMatrix;
import org.tspec.localize.internal.scoring.Share;
import org.tspec.localize.internal.scoring.Suspicion;

/**
 * Ranks the layers and neurons of a Keras model by what their mutants do to its tests, after Ghanbari et al.,
 * "Mutation-based Fault Localization of Deep Neural Networks" (ASE 2023).
 */
public final class NetworkLocalization implements Job {
    private static final int LISTED_NEURONS = 50;
    private static final int MOST_NEURONS = 50_000;

    private final TestSet tests;
    private final Network network;
    private final Scoring scoring;
    private final List<String> notes = new ArrayList<>();

    /** Reads the model, and checks every test against it. */
    public NetworkLocalization(Path model, NetworkData data, NetworkTask task, Scoring scoring) throws InputException {
        SavedModel saved = SavedModel.read(model);
        tests = TestSet.open(saved, data, task);
        network = tests.network();
        this.scoring = scoring;
        if (network.layers().stream().mapToLong(NetworkLocalization::units).sum() > MOST_NEURONS) {
            throw new InputException(
                    "bad-network",
                    model + ": its dense layers have more than " + MOST_NEURONS + " neurons, each with eight mutants",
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
        List<String> unseen = network.layers().stream()
                .filter(layer -> layer.operation() instanceof Embedding || layer.operation() instanceof Normalization)
                .map(Layer::name)
                .toList();
        if (!unseen.isEmpty()) {
            notes.add("no mutator changes the weights of " + Hints.list(unseen) + ", so a fault there is not ranked");
        }
    }

    private static int units(Layer layer) {
        return layer.operation() instanceof Dense dense ? dense.neurons().size() : 0;
    }

    @Override
    public Findings run(JobContext context) {
        ExecutionMatrix original = new Execution(tests, List.of(), 1, context.progress()).run(List.of());
        if (original.split().failing() == 0) {
            return new Suspicion(original, scoring, _ -> new Suspicion.Label("", ""))
                    .conclude(List.of(), List.of(), null, notes, 0);
        }
        var random = new SplittableRandom(context.seed());
        List<Mutant> mutants = new ArrayList<>();
        List<Element> layers = new ArrayList<>();
        List<Element> neurons = new ArrayList<>();
        for (int index = 0; index < network.layers().size(); index++) {
            int first = mutants.size();
            mutants.addAll(Share.of(Mutant.of(network, index), scoring.share(), random));
            List<Integer> own = IntStream.range(first, mutants.size()).boxed().toList();
            if (!own.isEmpty()) {
                Layer layer = network.layers().get(index);
                layers.add(new Element(layer.name(), layer.type(), index, own));
                neurons.addAll(neurons(index, own, mutants));
            }
        }
        List<Element> all = new ArrayList<>(layers);
        all.addAll(neurons);
        ExecutionMatrix matrix = new Execution(tests, mutants, context.parallelism(), context.progress()).run(all);
        Probes probes = scoring.formula() == Formula.BLAME ? Probes.of(tests, layers, context) : Probes.NONE;
        var suspicion = new Suspicion(matrix, scoring, row -> label(mutants.get(row)), probes.ofLayers());
        List<LocalizeDetails.Suspect> ranking = suspicion.rank(layers);
        List<String> remarks = new ArrayList<>();
        ranking.stream()
                .filter(suspect -> suspect.rank() == 1)
                .forEach(suspect -> probes.reason(suspect).ifPresent(remarks::add));
        remarks.addAll(notes);
        remarks.addAll(probes.notes());
        List<LocalizeDetails.Suspect> suspects = suspicion.rank(neurons);
        if (suspects.size() > LISTED_NEURONS) {
            remarks.add("of " + suspects.size() + " neurons, the report lists the first " + LISTED_NEURONS);
        }
        return suspicion.conclude(
                ranking, suspects.stream().limit(LISTED_NEURONS).toList(), null, remarks, 0);
    }

    private List<Element> neurons(int layer, List<Integer> rows, List<Mutant> mutants) {
        Map<Integer, List<Integer>> byNeuron = new TreeMap<>();
        for (int row : rows) {
            mutants.get(row)
                    .change()
                    .neuron()
                    .ifPresent(neuron -> byNeuron.computeIfAbsent(neuron, _ -> new ArrayList<>())
                            .add(row));
        }
        return byNeuron.values().stream()
                .map(own -> new Element(label(mutants.get(own.getFirst())).element(), "neuron", layer, own))
                .toList();
    }

    private Suspicion.Label label(Mutant mutant) {
        String layer = network.layers().get(mutant.layer()).name();
        var neuron = mutant.change().neuron();
        return new Suspicion.Label(
                neuron.isPresent() ? layer + "[" + neuron.getAsInt() + "]" : layer,
                mutant.change().words());
    }
}
