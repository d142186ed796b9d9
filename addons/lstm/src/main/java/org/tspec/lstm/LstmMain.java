package org.tspec.lstm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers the calls of docs/reference/forecaster-protocol.md. */
public final class LstmMain {
    private static final int REFUSED = 3;

    private final List<String> arguments;

    /** Those that this process has met, by their file. To build a network takes longer than most forecasts. */
    private final Map<Path, Lstm> models;

    private LstmMain(String[] arguments, Map<Path, Lstm> models) {
        this.arguments = List.of(arguments);
        this.models = models;
    }

    public static void main(String[] arguments) throws IOException {
        var models = new HashMap<Path, Lstm>();
        if (!List.of(arguments).equals(List.of("serve"))) {
            System.exit(new LstmMain(arguments, models).answer());
        }
        var calls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String call = calls.readLine(); call != null; call = calls.readLine()) {
            System.out.println("status=" + new LstmMain(call.split("\t", -1), models).answer());
        }
        System.exit(0);
    }

    private int answer() throws IOException {
        try {
            switch (arguments.getFirst()) {
                case "describe" ->
                    System.out.println("offers=train forecast gradient seed batch loss trainingLoss steps serve");
                case "train" -> train();
                case "forecast" -> forecast();
                case "gradient" -> gradient();
                default -> throw new IllegalArgumentException("unknown call: " + arguments.getFirst());
            }
            return 0;
        } catch (UnusableTableException refusal) {
            System.err.println(refusal.getMessage());
            return REFUSED;
        }
    }

    private void train() throws IOException, UnusableTableException {
        double[] series = series();
        Lstm model = Lstm.train(series, whole("--window"), whole("--horizon"), whole("--batch"), whole("--seed"));
        var bytes = new ByteArrayOutputStream();
        model.write(new DataOutputStream(bytes));
        Files.write(weights(), bytes.toByteArray());
        models.put(weights(), model);
        System.out.println("loss=" + loss(model.forecast(series, series.length), model.actuals(series)));
        System.out.println("epochs=" + Lstm.EPOCHS);
        System.out.println("steps=" + model.steps());
    }

    private void forecast() throws IOException, UnusableTableException {
        double[] series = series();
        Lstm model = model();
        double[][] forecasts = model.forecast(series, whole("--batch"));
        double[][] actuals = model.actuals(series);
        write("forecast", forecasts, "actual", actuals);
        System.out.println("loss=" + loss(forecasts, actuals));
    }

    private void gradient() throws IOException, UnusableTableException {
        double[] series = series();
        Lstm model = model();
        write("forecast", model.forecast(series, series.length), "gradient", model.gradient(series, series.length));
    }

    private static double loss(double[][] forecasts, double[][] actuals) {
        return IntStream.range(0, forecasts.length)
                .boxed()
                .flatMapToDouble(row -> IntStream.range(0, forecasts[row].length)
                        .mapToDouble(step -> forecasts[row][step] - actuals[row][step]))
                .map(error -> error * error)
                .average()
                .orElseThrow();
    }

    /** The second column, in the order of the first. */
    private double[] series() throws IOException {
        return Files.readAllLines(Path.of(flag("--data"))).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .sorted(Comparator.comparingDouble(cells -> Double.parseDouble(cells[0])))
                .mapToDouble(cells -> Double.parseDouble(cells[1]))
                .toArray();
    }

    private void write(String leftName, double[][] left, String rightName, double[][] right) throws IOException {
        var lines = new ArrayList<String>();
        lines.add(joined(names(leftName, left[0].length), names(rightName, right[0].length)));
        for (int row = 0; row < left.length; row++) {
            lines.add(joined(
                    Arrays.stream(left[row]).boxed(), Arrays.stream(right[row]).boxed()));
        }
        Files.write(Path.of(flag("--out")), lines);
    }

    private static Stream<String> names(String stem, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> stem + number);
    }

    private static String joined(Stream<?> left, Stream<?> right) {
        return Stream.concat(left, right).map(String::valueOf).collect(Collectors.joining(","));
    }

    private Lstm model() throws IOException {
        Lstm model = models.get(weights());
        if (model == null) {
            model = Lstm.read(new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(weights()))));
            models.put(weights(), model);
        }
        return model;
    }

    private Path weights() {
        return Path.of(flag("--model"), "weights");
    }

    private int whole(String name) {
        return Integer.parseInt(flag(name));
    }

    private String flag(String name) {
        return IntStream.iterate(1, index -> index + 1 < arguments.size(), index -> index + 2)
                .filter(index -> arguments.get(index).equals(name))
                .mapToObj(index -> arguments.get(index + 1))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " is missing"));
    }
}
