package org.tspec.lstm;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.WorkspaceMode;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.recurrent.LastTimeStep;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/**
 * The forecaster of Dwarakanath et al. (MET 2019), made smaller: min-max scaling from the training data, one LSTM
 * layer, and a linear head on its last step. Series are in order of time, and results are in their unit.
 */
final class Lstm {
    static final int EPOCHS = 5;
    private static final int UNITS = 16;
    private static final double LEARNING_RATE = 0.02;

    private final int window;
    private final int horizon;
    private final double least;
    private final double range;
    private final MultiLayerNetwork network;

    private Lstm(int window, int horizon, double least, double range, long seed) {
        this.window = window;
        this.horizon = horizon;
        this.least = least;
        this.range = range;
        network = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .seed(seed)
                .dataType(DataType.DOUBLE)
                .weightInit(WeightInit.XAVIER)
                .updater(new Adam(LEARNING_RATE))
                .trainingWorkspaceMode(WorkspaceMode.ENABLED)
                .list()
                .layer(new LastTimeStep(new LSTM.Builder()
                        .nIn(1)
                        .nOut(UNITS)
                        .activation(Activation.TANH)
                        .build()))
                .layer(new OutputLayer.Builder(LossFunctions.LossFunction.MSE)
                        .nIn(UNITS)
                        .nOut(horizon)
                        .activation(Activation.IDENTITY)
                        .build())
                .build());
        network.init();
    }

    static Lstm train(double[] series, int window, int horizon, int batch, long seed) throws UnusableTableException {
        DoubleSummaryStatistics values = Arrays.stream(series).summaryStatistics();
        var model = new Lstm(window, horizon, values.getMin(), values.getMax() - values.getMin(), seed);
        var starts = new ArrayList<>(model.starts(series));
        if (model.range == 0) {
            throw new UnusableTableException("the target never changes, so there is nothing to learn");
        }
        var random = new Random(seed);
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(starts, random);
            for (List<Integer> part : batches(starts, batch)) {
                model.network.fit(model.inputs(series, part), model.scaled(series, part, window, horizon));
            }
        }
        return model;
    }

    /** How often the optimiser has changed the weights. */
    int steps() {
        return network.getIterationCount();
    }

    /** By window, then by step of the horizon. */
    double[][] forecast(double[] series, int batch) throws UnusableTableException {
        return byWindow(
                series, batch, inputs -> network.output(inputs).mul(range).add(least));
    }

    /** By window, the derivative of its first forecast by each of its values. The scale cancels. */
    double[][] gradient(double[] series, int batch) throws UnusableTableException {
        return byWindow(series, batch, inputs -> {
            // With these labels, the derivative of the mean squared error by the outputs is 1, 0, 0, ...
            INDArray labels = network.output(inputs).dup();
            labels.getColumn(0, true).subi(horizon / 2.0);
            return network.calculateGradients(inputs, labels, null, null)
                    .getSecond()
                    .dup('c')
                    .reshape('c', inputs.size(0), window);
        });
    }

    /** What each window's forecasts should be. */
    double[][] actuals(double[] series) throws UnusableTableException {
        return starts(series).stream()
                .map(start -> Arrays.copyOfRange(series, start + window, start + window + horizon))
                .toArray(double[][]::new);
    }

    private double[][] byWindow(double[] series, int batch, UnaryOperator<INDArray> result)
            throws UnusableTableException {
        return batches(starts(series), batch).stream()
                .flatMap(
                        part -> Arrays.stream(result.apply(inputs(series, part)).toDoubleMatrix()))
                .toArray(double[][]::new);
    }

    private List<Integer> starts(double[] series) throws UnusableTableException {
        if (series.length < window + horizon) {
            throw new UnusableTableException(
                    "a window and its horizon need " + (window + horizon) + " rows, not " + series.length);
        }
        return IntStream.rangeClosed(0, series.length - window - horizon)
                .boxed()
                .toList();
    }

    private static List<List<Integer>> batches(List<Integer> starts, int batch) {
        return starts.stream().gather(Gatherers.windowFixed(batch)).toList();
    }

    private INDArray inputs(double[] series, List<Integer> starts) {
        return scaled(series, starts, 0, window).reshape('c', starts.size(), 1, window);
    }

    private INDArray scaled(double[] series, List<Integer> starts, int offset, int length) {
        return Nd4j.create(starts.stream()
                .map(start -> Arrays.stream(series, start + offset, start + offset + length)
                        .map(value -> (value - least) / range)
                        .toArray())
                .toArray(double[][]::new));
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(window);
        out.writeInt(horizon);
        out.writeDouble(least);
        out.writeDouble(range);
        Nd4j.write(network.params(), out);
    }

    static Lstm read(DataInputStream in) throws IOException {
        var model = new Lstm(in.readInt(), in.readInt(), in.readDouble(), in.readDouble(), 1);
        model.network.setParams(Nd4j.read(in));
        return model;
    }
}
