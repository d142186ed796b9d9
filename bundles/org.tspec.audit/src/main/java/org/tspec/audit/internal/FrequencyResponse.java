package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.complex.Complex;
import org.jspecify.annotations.Nullable;
import org.tspec.audit.AuditDetails;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.StepSize;

/**
 * A transfer function, at frequencies that are evenly spread on a logarithmic axis.
 *
 * @param cycles the frequencies, in periods for each row
 * @param values null where two measurements disagree
 */
record FrequencyResponse(List<Double> cycles, List<@Nullable Complex> values) {
    private static final int POINTS_PER_DECADE = 100;
    private static final int POINTS_PER_PLOTTED = 5;

    /** A little below the half at which sampling ends. */
    private static final double HIGHEST = 0.4;

    /** The share by which the two measurements may differ. */
    private static final double AGREEMENT = 0.25;

    /** A point of the response. */
    record Point(double cycles, double decibels, double degrees) {}

    /**
     * From the answers to a step up and to one down, each divided by its step.
     *
     * @param stride for how many rows the answers hold each value. Frequencies end where sampling at that rate does
     * @param meaning turns the spectrum of such an answer, at a frequency, into what is wanted
     */
    static FrequencyResponse of(double[] up, double[] down, int stride, BiFunction<Double, Complex, Complex> meaning) {
        double[] first = increments(up);
        double[] second = increments(down);
        List<Double> cycles = Stream.iterate(
                        0.25 / up.length,
                        one -> one < (stride == 1 ? HIGHEST : 0.52 / stride),
                        one -> one * Math.pow(10, 1.0 / POINTS_PER_DECADE))
                .toList();
        var values = new ArrayList<@Nullable Complex>();
        for (double frequency : cycles) {
            Complex one = meaning.apply(frequency, spectrum(first, frequency));
            Complex other = meaning.apply(frequency, spectrum(second, frequency));
            Complex mean = one.add(other).divide(2);
            values.add(one.subtract(other).abs() <= AGREEMENT * mean.abs() ? mean : null);
        }
        return new FrequencyResponse(cycles, values);
    }

    /** The impulse response. Its last quarter fades out, so that the noise of the last sample does not count as a step. */
    private static double[] increments(double[] step) {
        return SampleMath.of(
                step.length,
                row -> (step[row] - (row == 0 ? 0 : step[row - 1]))
                        * Math.min(1, 4.0 * (step.length - row) / step.length));
    }

    /** Horner's rule, in the delay of one row. */
    private static Complex spectrum(double[] values, double cycles) {
        double cosine = Math.cos(2 * Math.PI * cycles);
        double sine = -Math.sin(2 * Math.PI * cycles);
        double real = 0;
        double imaginary = 0;
        for (int row = values.length - 1; row >= 0; row--) {
            double turned = real * cosine - imaginary * sine + values[row];
            imaginary = real * sine + imaginary * cosine;
            real = turned;
        }
        return new Complex(real, imaginary);
    }

    /** The factor that takes a delay of so many rows out of a response. */
    static Complex advance(double cycles, double rows) {
        return new Complex(0, 2 * Math.PI * cycles * rows).exp();
    }

    /** The points that could be measured, with a phase that does not wrap. */
    List<Point> points() {
        var points = new ArrayList<Point>();
        for (int index = 0; index < values.size(); index++) {
            Complex value = values.get(index);
            if (value != null && value.abs() > 0) {
                double before = points.isEmpty() ? -90 : points.getLast().degrees();
                double degrees = before + Math.IEEEremainder(Math.toDegrees(value.getArgument()) - before, 360);
                points.add(new Point(cycles.get(index), 20 * Math.log10(value.abs()), degrees));
            }
        }
        return points;
    }

    /** The points at which a measure passes through 0, between neighbours that could be measured. */
    List<Point> crossings(ToDoubleFunction<Point> measure) {
        List<Point> points = points();
        var crossings = new ArrayList<Point>();
        for (int index = 1; index < points.size(); index++) {
            Point low = points.get(index - 1);
            Point high = points.get(index);
            double before = measure.applyAsDouble(low);
            double after = measure.applyAsDouble(high);
            if (before > 0 != after > 0 && high.cycles() < 1.2 * low.cycles()) {
                double share = before / (before - after);
                crossings.add(new Point(
                        low.cycles() * Math.pow(high.cycles() / low.cycles(), share),
                        low.decibels() + share * (high.decibels() - low.decibels()),
                        low.degrees() + share * (high.degrees() - low.degrees())));
            }
        }
        return crossings;
    }

    /** For the report, down to a gain below which there is only noise. */
    AuditDetails.BodeCurve curve(String label, StepSize step) {
        List<Point> shown = points().stream()
                .filter(point -> point.decibels() > -60 && cycles.indexOf(point.cycles()) % POINTS_PER_PLOTTED == 0)
                .toList();
        return new AuditDetails.BodeCurve(
                label,
                shown.stream()
                        .map(point -> Numbers.rounded(point.cycles() / step.seconds(), 4))
                        .toList(),
                shown.stream()
                        .map(point -> Math.rint(100 * point.decibels()) / 100)
                        .toList(),
                shown.stream()
                        .map(point -> Math.rint(10 * point.degrees()) / 10)
                        .toList());
    }
}
