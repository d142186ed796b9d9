package org.tspec.keras;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.tspec.localize.LocalizeDetails;

/** Dense layers, their mutants and their scores, one test at a time and sharing no code with the product. */
record NaiveClassifier(List<Dense> layers) {
    private static final Map<String, DoubleUnaryOperator> FUNCTIONS = Map.of(
            "linear", x -> x,
            "relu", x -> Math.max(x, 0),
            "elu", x -> x > 0 ? x : Math.expm1(x),
            "selu", x -> 1.0507009873554805 * (x > 0 ? x : 1.6732632423543772 * Math.expm1(x)),
            "exponential", Math::exp,
            "hard_sigmoid", x -> Math.clamp(0.2 * x + 0.5, 0, 1),
            "sigmoid", x -> 1 / (1 + Math.exp(-x)),
            "softsign", x -> x / (1 + Math.abs(x)),
            "softplus", x -> x > 30 ? x : Math.log1p(Math.exp(x)),
            "tanh", Math::tanh);

    private static final List<DoubleUnaryOperator> OPERATIONS = List.of(x -> x + 1, x -> x - 1, x -> x * 2, x -> x / 2);

    /** The kernel goes by input, then by unit. */
    record Dense(float[][] kernel, float[] bias, String activation) {
        double[] apply(double[] input) {
            double[] sums = new double[bias.length];
            Arrays.setAll(sums, unit -> bias[unit]);
            for (int index = 0; index < input.length; index++) {
                for (int unit = 0; unit < sums.length; unit++) {
                    sums[unit] += input[index] * kernel[index][unit];
                }
            }
            if (!activation.equals("softmax")) {
                Arrays.setAll(sums, unit -> (float) FUNCTIONS.get(activation).applyAsDouble(sums[unit]));
                return sums;
            }
            double max = Arrays.stream(sums).max().orElseThrow();
            double total = Arrays.stream(sums).map(sum -> Math.exp(sum - max)).sum();
            return Arrays.stream(sums).map(sum -> Math.exp(sum - max) / total).toArray();
        }

        List<List<Dense>> mutants() {
            List<List<Dense>> mutants = new ArrayList<>(List.of(List.of(), List.of(this, this)));
            Set<String> others = new HashSet<>(FUNCTIONS.keySet());
            others.add("softmax");
            others.remove(activation);
            others.forEach(other -> mutants.add(List.of(new Dense(kernel, bias, other))));
            for (int unit = 0; unit < bias.length; unit++) {
                for (DoubleUnaryOperator operation : OPERATIONS) {
                    float[][] weights =
                            Arrays.stream(kernel).map(float[]::clone).toArray(float[][]::new);
                    float[] biases = bias.clone();
                    for (float[] row : weights) {
                        row[unit] = (float) operation.applyAsDouble(row[unit]);
                    }
                    biases[unit] = (float) operation.applyAsDouble(biases[unit]);
                    mutants.add(List.of(new Dense(weights, bias, activation)));
                    mutants.add(List.of(new Dense(kernel, biases, activation)));
                }
            }
            return mutants;
        }
    }

    static NaiveClassifier random(Random random, int... widths) {
        List<Dense> layers = new ArrayList<>();
        for (int layer = 1; layer < widths.length; layer++) {
            float[][] rows = new float[widths[layer - 1] + 1][widths[layer]];
            for (float[] row : rows) {
                IntStream.range(0, row.length).forEach(unit -> row[unit] = (float) random.nextGaussian(0, 0.5));
            }
            String activation = layer == widths.length - 1 ? "softmax" : layer % 2 == 0 ? "tanh" : "elu";
            layers.add(new Dense(Arrays.copyOf(rows, rows.length - 1), rows[rows.length - 1], activation));
        }
        return new NaiveClassifier(layers);
    }

    Models model() {
        var model = new Models(String.valueOf(layers.getFirst().kernel().length));
        layers.forEach(layer -> model.dense(layer.activation(), layer.kernel(), layer.bias()));
        return model;
    }

    /** -1 if the layers do not fit, or an output is NaN. */
    int classOf(double[] inputs, int test) {
        double[] values = Arrays.copyOfRange(inputs, 3 * test, 3 * test + 3);
        for (Dense layer : layers) {
            if (layer.kernel().length != values.length) {
                return -1;
            }
            values = layer.apply(values);
        }
        List<Double> outputs = Arrays.stream(values).boxed().toList();
        return values.length != 3 || outputs.contains(Double.NaN) ? -1 : outputs.indexOf(Collections.max(outputs));
    }

    private int[] classes(double[] inputs) {
        return IntStream.range(0, inputs.length / 3)
                .map(test -> classOf(inputs, test))
                .toArray();
    }

    LocalizeDetails.Scores scores(int layer, double[] inputs, double[] labels) {
        int[] before = classes(inputs);
        double failing = IntStream.range(0, labels.length)
                .filter(test -> before[test] != labels[test])
                .count();
        List<List<Dense>> mutants = layers.get(layer).mutants();
        List<Set<Integer>> flipped = List.of(new HashSet<>(), new HashSet<>());
        double[] best = {0, 0, 0, 0, Double.NEGATIVE_INFINITY};
        double[] allFlipped = new double[2];
        for (List<Dense> replacement : mutants) {
            List<Dense> changed = new ArrayList<>(layers);
            changed.remove(layer);
            changed.addAll(layer, replacement);
            int[] after = new NaiveClassifier(changed).classes(inputs);
            if (Arrays.stream(after).anyMatch(each -> each < 0)) {
                continue;
            }
            double[][] impacted = new double[2][2]; // By type of impact; failing, then passing.
            for (int test = 0; test < labels.length; test++) {
                int passed = before[test] == labels[test] ? 1 : 0;
                if ((after[test] == labels[test]) != (passed == 1)) {
                    impacted[0][passed]++;
                    allFlipped[passed]++;
                    flipped.get(passed).add(test);
                }
                impacted[1][passed] += after[test] == before[test] ? 0 : 1;
            }
            for (int type = 0; type < 2; type++) {
                double both = Math.max(impacted[type][0] + impacted[type][1], 1);
                best[2 * type] = Math.max(best[2 * type], impacted[type][0] / both);
                best[2 * type + 1] = Math.max(best[2 * type + 1], impacted[type][0] / Math.sqrt(both * failing));
            }
            best[4] = Math.max(best[4], (impacted[0][0] - impacted[0][1]) / failing);
        }
        double passing = labels.length - failing;
        double alpha =
                flipped.get(0).size() / failing * passing / flipped.get(1).size();
        double muse = (allFlipped[0] / failing - alpha * allFlipped[1] / passing) / mutants.size();
        return new LocalizeDetails.Scores(best[0], best[1], best[2], best[3], muse, best[4], null, null, null, null);
    }
}
