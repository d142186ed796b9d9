package org.tspec.forecast.internal.forecasting;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
import org.tspec.core.trace.Numbers;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramClient;
import org.tspec.forecast.internal.program.ProgramFailure;

/**
 * How much a program's results differ when nothing is changed: the paper's default variation.
 *
 * @param runs the forecasts of models that were each trained anew; only one if the program is deterministic
 * @param noise how far two forecasts of one model may be apart; 0 if they repeat
 * @param level the chance of a false alarm in one comparison
 */
record RunToRunVariation(List<double[]> runs, double noise, double level, String description) {
    /** Results repeat if they differ by no more than this share of the band. */
    private static final double DETERMINISTIC_SHARE = 0.01;

    /** One run on the unchanged data. */
    private interface Attempt {
        double[] forecasts(Forecaster forecaster, int repeat) throws ProgramFailure;
    }

    /** {@code forecasters} gives one for each thread. */
    static RunToRunVariation measure(Supplier<Forecaster> forecasters, int runs, double level) throws ProgramFailure {
        Forecaster first = forecasters.get();
        ForecastData setup = first.setup();
        boolean seeded = first.run().offers(Capability.SEED);
        Attempt retrained = (forecaster, repeat) -> forecaster
                .forecast(forecaster.train(setup.training(), repeat), setup.validation())
                .values();
        Attempt again = (forecaster, repeat) -> forecaster
                .forecast(forecaster.model(), setup.validation(), setup.batch(), repeat)
                .values();
        double tolerance = DETERMINISTIC_SHARE * setup.band(setup.training());
        // Without a seed, two equal runs could be chance.
        List<double[]> few = attempts(forecasters, retrained, seeded ? 2 : 3);
        if (first.run().offers(Capability.TRAIN) && agree(few, tolerance)) {
            return new RunToRunVariation(
                    few.subList(0, 1), 0, level, "the program is deterministic, so results are compared exactly");
        }
        double noise = agree(attempts(forecasters, again, 2), tolerance)
                ? 0
                : noise(attempts(forecasters, again, runs), level);
        String noisy = noise == 0 ? "" : "; one model's forecasts vary too, by up to " + Numbers.brief(noise);
        if (!first.run().offers(Capability.TRAIN)) {
            return new RunToRunVariation(few.subList(0, 1), noise, level, "the program does not train" + noisy);
        }
        return new RunToRunVariation(
                attempts(forecasters, retrained, runs),
                noise,
                level,
                (seeded ? "the program is not deterministic, although it takes a seed" : "the program takes no seed")
                        + ", so a new model is compared with " + runs + " others by a "
                        + Numbers.brief(100 * (1 - level)) + " % prediction interval" + noisy);
    }

    private static List<double[]> attempts(Supplier<Forecaster> forecasters, Attempt attempt, int count)
            throws ProgramFailure {
        List<double[]> all = ProgramClient.inParallel(IntStream.range(0, count)
                .<Callable<double[]>>mapToObj(repeat -> () -> attempt.forecasts(forecasters.get(), repeat))
                .toList());
        for (double[] forecasts : all) {
            if (forecasts.length == 0 || !Forecasts.areFinite(forecasts)) {
                throw ProgramFailure.broken(
                        forecasts.length == 0 ? "the program made no forecast" : "a forecast is not a finite number");
            }
            if (forecasts.length != all.getFirst().length) {
                throw ProgramFailure.broken("the number of forecasts differs from call to call");
            }
        }
        return all;
    }

    private static boolean agree(List<double[]> attempts, double tolerance) {
        return attempts.stream()
                .allMatch(other -> Forecasts.largestDifference(attempts.getFirst(), other) <= tolerance);
    }

    /** A band for the difference of two calls that holds for all windows at once, from the most variable of them. */
    private static double noise(List<double[]> calls, double level) {
        int values = calls.getFirst().length;
        double deviation = IntStream.range(0, values)
                .mapToDouble(index -> new StandardDeviation()
                        .evaluate(
                                calls.stream().mapToDouble(call -> call[index]).toArray()))
                .max()
                .orElseThrow();
        return quantile(calls.size(), level / values) * deviation * Math.sqrt(2);
    }

    private static double quantile(int samples, double level) {
        return new TDistribution(null, samples - 1).inverseCumulativeProbability(1 - level / 2);
    }

    boolean isDeterministic() {
        return runs.size() == 1;
    }

    /** Where one more sample of a normal distribution falls, but for a given chance. */
    record Interval(double middle, double halfWidth) {
        /** The paper's band is that of the samples' mean, which a single run leaves far more often. */
        static Interval predicting(double[] samples, double level) {
            return new Interval(
                    Arrays.stream(samples).average().orElseThrow(),
                    quantile(samples.length, level)
                            * new StandardDeviation().evaluate(samples)
                            * Math.sqrt(1 + 1.0 / samples.length));
        }
    }
}
