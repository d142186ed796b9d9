package org.tspec.forecast.internal.forecasting;

import static org.tspec.expression.ComparisonOperator.EQUAL;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tspec.core.trace.Numbers;
import org.tspec.forecast.UserRelation;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.relation.CheckResult;
import org.tspec.io.table.NumericColumns;

/**
 * Relations for the faults that a change of scale cannot show, since they are the same before and after it: what is
 * left out, counted twice or read from the wrong place. And a user's own.
 */
final class CoverageChecks extends CheckContext {
    /** A model that is flat in places need not answer in every window. */
    private static final double RESPONDING = 0.25;

    private static final int SMALL_BATCH = 7;

    CoverageChecks(ForecastComparator comparator) {
        super(comparator);
    }

    void newestPoint() {
        // One row more than a window apart, so that no window holds two changes and the one before holds none.
        int spacing = setup.window() + 1;
        int[] windows = IntStream.iterate(1, start -> start < setup.windows(validation), start -> start + spacing)
                .toArray();
        NumericColumns changed = changing(validation, row -> row % spacing == setup.window());
        run.check(
                "the newest point of " + windows.length + " windows moved by half the range",
                "other forecasts for them",
                () -> {
                    double[] before = forecaster.baseline().values();
                    double[] after = forecaster.forecast(changed).values();
                    long moved = Arrays.stream(windows)
                            .filter(start -> IntStream.range(start * setup.horizon(), (start + 1) * setup.horizon())
                                    .anyMatch(index -> index < Math.min(before.length, after.length)
                                            && comparator.differ(before[index], after[index])))
                            .count();
                    return comparator.response(
                            moved >= RESPONDING * windows.length, "the forecasts of " + moved + " of them move");
                });
        run.check(
                "those points, which are what the windows before them forecast", "the same forecasts for those", () -> {
                    double[] before = forecaster.baseline().values();
                    double[] after = forecaster.forecast(changed).values();
                    return comparator.same(
                            before,
                            IntStream.range(0, after.length)
                                    .mapToDouble(
                                            index -> index / setup.horizon() % spacing == 0 || index >= before.length
                                                    ? after[index]
                                                    : before[index])
                                    .toArray());
                });
        if (run.offers(Capability.TRAIN) && comparator.variation().isDeterministic()) {
            run.check("the newest row of the training data changed", "another model", this::newestTrainingRow);
        }
    }

    /** A forecaster that learns nothing but a scale need not pass. */
    private CheckResult newestTrainingRow() throws ProgramFailure {
        NumericColumns few = setup.shortTraining(Math.max(3, setup.batch() - 1));
        if (affectsModel(few, few.rows() - 1)) {
            return CheckResult.of(true, "the forecasts move");
        }
        if (affectsModel(few, setup.window())) {
            return CheckResult.of(false, "no forecast moves, though an older row changes them");
        }
        return affectsModel(training, training.rows() / 2)
                ? CheckResult.of(
                        false,
                        "the model learns nothing from a table shorter than a batch, but learns from a longer one")
                : CheckResult.of(true, "no forecast moves, nor for other rows: the program learns nothing from them");
    }

    /** The new value is inside the table's range, so that a new scale alone does not make the row matter. */
    private boolean affectsModel(NumericColumns few, int row) throws ProgramFailure {
        double[] values = few.column(target);
        double middle = few.statistics(target).getMin() + few.range(target) / 2;
        double moved = middle + few.range(target) * (values[row] > middle ? -0.4 : 0.4);
        NumericColumns changed = few.with(target, other -> other == row ? moved : values[other]);
        return !Arrays.equals(
                forecaster.forecast(forecaster.train(few, 0), validation).values(),
                forecaster.forecast(forecaster.train(changed, 0), validation).values());
    }

    private NumericColumns changing(NumericColumns data, IntPredicate rows) {
        double[] values = data.column(target);
        return data.with(target, row -> rows.test(row) ? setup.halfRangeFrom(values[row]) : values[row]);
    }

    void oneForecastPerWindow() {
        run.check(
                validation.rows() + " rows of validation data",
                setup.windows(validation) + " forecasts, each for its own row",
                () -> {
                    Forecasts all = forecaster.baseline();
                    CheckResult complete = comparator.complete(all, validation);
                    return all.hasActuals()
                            ? CheckResult.all(
                                    complete,
                                    comparator.compare(
                                            "the actual value",
                                            setup.actuals(validation),
                                            all.actuals(),
                                            EQUAL,
                                            setup.band(training)))
                            : complete;
                });
        for (int from = 0; from <= 1; from++) {
            NumericColumns shorter = validation.slice(from, from + validation.rows() - 1);
            int offset = from * setup.horizon();
            run.check(
                    "the " + (from == 0 ? "last" : "first") + " row removed",
                    "one forecast less, and the others as before",
                    () -> {
                        double[] all = forecaster.baseline().values();
                        return comparator.same(
                                Arrays.copyOfRange(all, offset, offset + all.length - setup.horizon()),
                                forecaster.forecast(shorter).values());
                    });
        }
    }

    void batchSize() {
        int windows = setup.windows(validation);
        for (int batch :
                IntStream.of(1, SMALL_BATCH, windows, windows + 1).distinct().toArray()) {
            run.check(
                    "batches of " + batch + ", not " + setup.batch() + ", for " + windows + " windows",
                    "the same results",
                    () -> {
                        Forecasts before = forecaster.baseline();
                        Forecasts after = forecaster.forecast(forecaster.model(), validation, batch, 0);
                        CheckResult same = comparator.same(before.values(), after.values());
                        return run.offers(Capability.LOSS)
                                ? CheckResult.all(
                                        same,
                                        ForecastComparator.loss(
                                                "loss",
                                                before.reply().figure("loss"),
                                                after.reply().figure("loss"),
                                                comparator.band()))
                                : same;
                    });
        }
        if (run.offers(Capability.TRAIN) && run.offers(Capability.STEPS)) {
            for (NumericColumns data : List.of(training, setup.shortTraining(setup.batch()))) {
                int batches = Math.ceilDiv(setup.windows(data), setup.batch());
                run.check(
                        setup.windows(data) + " training windows in batches of " + setup.batch(),
                        batches + (batches == 1 ? " step" : " steps") + " of the optimiser in each epoch",
                        () -> steps(forecaster.trained(data), batches));
            }
        }
    }

    private static CheckResult steps(ProgramReply trained, int batches) throws ProgramFailure {
        double steps = trained.figure("steps");
        double epochs = trained.figure("epochs");
        return CheckResult.of(
                epochs > 0 && Double.isFinite(steps) && steps == epochs * batches,
                "it takes " + Numbers.exact(steps) + " steps in " + Numbers.exact(epochs) + " epochs");
    }

    /** In a short table, one window more or less in the loss is not lost among the others. */
    void loss() {
        String expected = "a loss that is the mean squared error of the forecasts";
        for (NumericColumns data : List.of(validation, validation.slice(0, setup.batch() + setup.span() - 2))) {
            run.check(data.rows() + " rows of validation data", expected, () -> {
                Forecasts found = forecaster.forecast(data);
                // Both come from one call, so the noise between calls does not come into it.
                return agrees("loss", found.reply(), found, data, setup.band(training));
            });
        }
        if (run.offers(Capability.TRAIN) && run.offers(Capability.TRAINING_LOSS)) {
            for (NumericColumns data : List.of(training, setup.shortTraining(setup.batch()))) {
                run.check(
                        data.rows() + " rows of training data as validation data too",
                        "a training loss that is the mean squared error of the forecasts",
                        () -> agrees(
                                "training loss",
                                forecaster.trained(data),
                                forecaster.forecast(forecaster.train(data, 0), data),
                                data,
                                comparator.band()));
            }
        }
    }

    private CheckResult agrees(String noun, ProgramReply reporting, Forecasts found, NumericColumns data, double band)
            throws ProgramFailure {
        return ForecastComparator.loss(
                noun, Forecasts.meanSquare(found.values(), setup.actuals(data)), reporting.figure("loss"), band);
    }

    void userRelation(UserRelation relation) {
        NumericColumns changed = relation.change(training, UserRelation.Part.TRAINING, 0);
        NumericColumns validating = relation.change(validation, UserRelation.Part.VALIDATION, training.rows());
        run.check(relation.changesAsText(), relation.claim(), () -> {
            if (!changed.equals(training)) {
                return run.offers(Capability.TRAIN)
                        ? comparator.retrained(changed, validating, relation.operator(), relation::expect)
                        : CheckResult.untested("the program would have to offer 'train'");
            }
            if (validating.equals(validation)) {
                return CheckResult.untested("the table stays as it is");
            }
            return comparator.ofOneModel(
                    relation.expect(forecaster.baseline().values()),
                    forecaster.forecast(validating).values(),
                    relation.operator());
        });
    }
}
