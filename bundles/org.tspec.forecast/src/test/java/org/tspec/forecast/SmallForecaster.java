package org.tspec.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.tspec.forecast.Fault.Mistake;
import org.tspec.forecast.Fault.Site;
import org.tspec.forecast.Rnn.Window;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.program.ProgramRequest;
import org.tspec.forecast.internal.program.ProgramUnderTest;
import org.tspec.io.table.NumericColumns;

/** A forecaster built as the paper's is, with scaling, windows, batches and a recurrent head, and with at most one fault. */
final class SmallForecaster implements ProgramUnderTest {
    static final Set<Capability> ALL = Set.of(
            Capability.TRAIN,
            Capability.FORECAST,
            Capability.SEED,
            Capability.BATCH,
            Capability.LOSS,
            Capability.TRAINING_LOSS,
            Capability.STEPS);
    static final Set<Capability> UNSEEDED = Set.of(
            Capability.TRAIN,
            Capability.FORECAST,
            Capability.BATCH,
            Capability.LOSS,
            Capability.TRAINING_LOSS,
            Capability.STEPS);
    static final Set<Capability> SILENT_TRAINING =
            Set.of(Capability.TRAIN, Capability.FORECAST, Capability.SEED, Capability.BATCH, Capability.LOSS);
    private static final int EPOCHS = 5;

    private final Fault fault;
    private final Set<Capability> offers;
    private final long entropy;
    private final Map<ProgramRequest, Model> models = new ConcurrentHashMap<>();

    private record Model(Rnn network, Scale scale) {}

    private record Scale(double least, double most, double range) {
        double down(double value, Mistake mistake) {
            return switch (mistake) {
                case SIGN_OF_MINIMUM -> (value + least) / range;
                case INVERSE_OF_RANGE -> (value - least) * range;
                case FLOOR_DIVISION -> Math.floor((value - least) / range);
                case RANGE_AS_SUM -> (value - least) / (most + least);
                default -> (value - least) / range;
            };
        }

        double up(double value, Mistake mistake) {
            return switch (mistake) {
                case SIGN_OF_MINIMUM -> value * range - least;
                case INVERSE_OF_RANGE -> value / range + least;
                case FLOOR_DIVISION -> Math.floor(value / range) + least;
                case RANGE_AS_SUM -> value * (most + least) + least;
                case RANGE_ADDED -> value + range + least;
                default -> value * range + least;
            };
        }
    }

    /** Without a seed, each training draws anew from {@code entropy}, so that a test of it can be repeated. */
    SmallForecaster(Fault fault, Set<Capability> offers, long entropy) {
        this.fault = fault;
        this.offers = offers;
        this.entropy = entropy;
    }

    @Override
    public Set<Capability> describe() {
        return offers;
    }

    @Override
    public ProgramReply answer(ProgramRequest call) throws ProgramFailure {
        try {
            return call.verb() == Capability.TRAIN ? train(call) : forecast(call);
        } catch (IndexOutOfBoundsException | IllegalArgumentException crash) {
            throw ProgramFailure.broken("the program crashed");
        }
    }

    private ProgramReply train(ProgramRequest call) throws ProgramFailure {
        double[] series = series(call, Site.TRAINING);
        Scale scale = scaleOf(series);
        if (scale.most() == scale.least() && fault.in(Site.TRAINING) != Mistake.ZERO_RANGE_UNGUARDED) {
            throw ProgramFailure.refused("the target never changes");
        }
        var random = offers.contains(Capability.SEED)
                ? new SplittableRandom(whole(call, "--seed"))
                : new SplittableRandom((entropy * 1_000_003 + call.data().hashCode()) * 1_000_003 + call.repeat());
        int readStep = switch (fault.in(Site.HEAD)) {
            case FIRST_STEP -> 1;
            case SECOND_STEP -> 2;
            case LAST_BUT_ONE_STEP -> whole(call, "--window") - 1;
            default -> whole(call, "--window");
        };
        var network = new Rnn(whole(call, "--horizon"), readStep, random);
        List<Window> windows = windows(call, series, scale, Site.TRAINING);
        Collections.shuffle(windows, random);
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            batches(call, windows, Site.TRAINING).forEach(network::fit);
        }
        models.put(call, new Model(network, scale));
        double loss = meanSquare(network, windows) * scale.range() * scale.range();
        return new ProgramReply(
                new NumericColumns(Map.of()),
                Map.of("loss", loss, "epochs", (double) EPOCHS, "steps", (double) network.steps()),
                "");
    }

    private ProgramReply forecast(ProgramRequest call) throws ProgramFailure {
        Model model = models.get(call.training());
        double[] series = series(call, Site.VALIDATION);
        Scale scale = fault.mistake() == Mistake.OWN_SCALE ? scaleOf(series) : model.scale();
        List<Window> windows = windows(call, series, scale, Site.VALIDATION);
        var done = new ArrayList<Window>();
        double loss = 0;
        for (List<Window> batch : batches(call, windows, Site.VALIDATION)) {
            double weight = fault.mistake() == Mistake.SUM_OF_BATCH_MEANS ? 1 : (double) batch.size() / windows.size();
            loss += weight * meanSquare(model.network(), batch);
            done.addAll(batch);
        }
        var columns = new LinkedHashMap<String, double[]>();
        for (int step : IntStream.range(0, whole(call, "--horizon")).toArray()) {
            columns.put(
                    "forecast" + (step + 1),
                    done.stream()
                            .mapToDouble(window ->
                                    scale.up(model.network().forecast(window.inputs())[step], fault.in(Site.FORECAST)))
                            .toArray());
            columns.put(
                    "actual" + (step + 1),
                    done.stream()
                            .mapToDouble(window -> scale.up(window.targets()[step], fault.in(Site.ACTUALS)))
                            .toArray());
        }
        return new ProgramReply(new NumericColumns(columns), Map.of("loss", loss * scale.range() * scale.range()), "");
    }

    private static double meanSquare(Rnn network, List<Window> windows) {
        double sum = 0;
        for (Window window : windows) {
            double[] outputs = network.forecast(window.inputs());
            for (int step = 0; step < outputs.length; step++) {
                sum += Math.pow(outputs[step] - window.targets()[step], 2) / outputs.length;
            }
        }
        return sum / windows.size();
    }

    private double[] series(ProgramRequest call, Site site) {
        double[] times = call.data().column(call.data().names().get(0));
        double[] values = call.data().column(call.data().names().get(1));
        return IntStream.range(fault.in(site) == Mistake.FIRST_ROW_SKIPPED ? 1 : 0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> fault.in(site) == Mistake.UNSORTED ? row : times[row]))
                .mapToDouble(row -> values[row])
                .toArray();
    }

    private Scale scaleOf(double[] series) {
        DoubleSummaryStatistics values = Arrays.stream(series).summaryStatistics();
        double sign = fault.in(Site.RANGE) == Mistake.RANGE_AS_SUM ? 1 : -1;
        return new Scale(values.getMin(), values.getMax(), values.getMax() + sign * values.getMin());
    }

    private List<Window> windows(ProgramRequest call, double[] series, Scale scale, Site site) throws ProgramFailure {
        int window = whole(call, "--window");
        int horizon = whole(call, "--horizon");
        Mistake mistake = fault.in(site);
        int count = series.length - window - horizon + 1;
        if (count < 1 && mistake != Mistake.TOO_SHORT_ACCEPTED) {
            throw ProgramFailure.refused("there are too few rows");
        }
        Mistake ofTargets =
                site == Site.VALIDATION && fault.site() == Site.VALIDATION_TARGETS ? fault.mistake() : mistake;
        int filled =
                count - (mistake == Mistake.LAST_WINDOW_ZERO ? 1 : mistake == Mistake.LAST_TWO_WINDOWS_ZERO ? 2 : 0);
        int ahead = mistake == Mistake.READS_TARGET ? 1 : 0;
        var windows = new ArrayList<Window>();
        for (int start = mistake == Mistake.FIRST_WINDOW_SKIPPED ? 1 : 0; start < count; start++) {
            windows.add(
                    start >= filled || (start == 0 && mistake == Mistake.FIRST_WINDOW_ZERO)
                            ? new Window(new double[window], new double[horizon])
                            : new Window(
                                    Arrays.stream(series, start + ahead, start + ahead + window)
                                            .map(value -> scale.down(value, mistake))
                                            .toArray(),
                                    Arrays.stream(series, start + window, start + window + horizon)
                                            .map(value -> scale.down(value, ofTargets))
                                            .toArray()));
        }
        return windows;
    }

    private List<List<Window>> batches(ProgramRequest call, List<Window> windows, Site site) {
        Mistake mistake = fault.in(site);
        int size = offers.contains(Capability.BATCH) ? whole(call, "--batch") : 32;
        int full = switch (mistake) {
            case EXTRA_EMPTY_BATCHES -> windows.size();
            case FULL_BATCH_MERGED -> windows.size() / size - 1;
            default -> windows.size() / size;
        };
        var batches = new ArrayList<List<Window>>();
        // That mistake is harmless, as one of the paper's is: the loop overwrites the first value.
        int cursor = mistake == Mistake.CURSOR_STARTS_AT_ONE ? 1 : 0;
        for (int index = 0; index <= Math.max(full, 0); index++) {
            cursor = switch (mistake) {
                case CURSOR_BACKWARDS -> index * -size;
                case CURSOR_AS_SUM -> index + size;
                default -> index * size;
            };
            if (index < full) {
                batches.add(slice(windows, cursor, cursor + size));
            }
        }
        boolean rest = cursor != windows.size();
        boolean taken = switch (mistake) {
            case PARTIAL_TEST_NEGATED -> !rest;
            case PARTIAL_NEVER -> false;
            case PARTIAL_ALWAYS -> true;
            case PARTIAL_BY_QUOTIENT -> windows.size() / size != 0;
            case PARTIAL_FROM_TWO -> windows.size() - cursor > 1;
            default -> rest;
        };
        if (taken) {
            batches.add(slice(windows, cursor, windows.size()));
        }
        return batches;
    }

    /** As in Python, in which the paper's forecaster is written: a negative index counts from the end. */
    private static List<Window> slice(List<Window> all, int from, int to) {
        int start = Math.clamp(from < 0 ? from + all.size() : from, 0, all.size());
        return all.subList(start, Math.clamp(to < 0 ? to + all.size() : to, start, all.size()));
    }

    private static int whole(ProgramRequest call, String flag) {
        return Integer.parseInt(call.flag(flag));
    }
}
