package org.tspec.forecast.internal.forecasting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.complex.Complex;
import org.apache.commons.math3.complex.ComplexUtils;
import org.junit.jupiter.api.Test;
import org.tspec.forecast.MetamorphicDetails.WindowLoss;

class MathematicsTest {
    @Test
    void theFourierLossIsThatOfThePapersAlgorithmStepByStep() {
        double[] series = new SplittableRandom(1).doubles(23, 90, 110).toArray();
        WindowLoss curve = WindowLength.of(series, 10);
        assertThat(curve.lengths()).startsWith(5).endsWith(23);
        for (int length : curve.lengths()) {
            double sum = IntStream.rangeClosed(0, series.length - length)
                    .mapToDouble(start -> lost(Arrays.copyOfRange(series, start, start + length)))
                    .average()
                    .orElseThrow();
            assertThat(curve.losses().get(length - 5)).isCloseTo(sum / length, withinPercentage(1e-7));
        }
    }

    private static double lost(double[] window) {
        List<Complex> spectrum =
                transform(Arrays.stream(window).mapToObj(Complex::new).toList(), -1);
        Collections.rotate(spectrum, window.length / 2);
        spectrum.set(0, Complex.ZERO);
        spectrum.set(window.length - 1, Complex.ZERO);
        Collections.rotate(spectrum, -(window.length / 2));
        List<Complex> back = transform(spectrum, 1);
        return IntStream.range(0, window.length)
                .mapToDouble(row -> Math.pow(
                        back.get(row)
                                .divide(window.length)
                                .subtract(window[row])
                                .abs(),
                        2))
                .sum();
    }

    private static List<Complex> transform(List<Complex> values, int sign) {
        int size = values.size();
        return IntStream.range(0, size)
                .mapToObj(bin -> IntStream.range(0, size)
                        .mapToObj(row -> values.get(row)
                                .multiply(ComplexUtils.polar2Complex(1, sign * 2 * Math.PI * bin * row / size)))
                        .reduce(Complex.ZERO, Complex::add))
                .collect(Collectors.toList());
    }

    /** The tangent of 1/x is parallel to its chord from a to b at the root of ab. */
    @Test
    void theKneeOfAHyperbolaIsAtTheGeometricMeanOfItsEnds() {
        assertThat(5
                        + WindowLength.knee(IntStream.rangeClosed(5, 180)
                                .mapToObj(length -> 1.0 / length)
                                .toList()))
                .isEqualTo(30);
    }

    /** The paper's Table I, with its mean and its deviation; 2.262 is Student's t for 9 degrees of freedom. */
    @Test
    void thePredictionIntervalOfThePapersRuns() {
        double[] runs = {
            76.453354, 77.9922, 78.74777, 83.153175, 81.06984, 74.516365, 79.37088, 76.03293, 33.270237, 64.52415
        };
        RunToRunVariation.Interval interval = RunToRunVariation.Interval.predicting(runs, 0.05);
        assertThat(interval.middle()).isCloseTo(72.5130901, within(1e-6));
        assertThat(interval.halfWidth()).isCloseTo(2.262 * 14.67463148 * Math.sqrt(1.1), within(0.01));
    }
}
