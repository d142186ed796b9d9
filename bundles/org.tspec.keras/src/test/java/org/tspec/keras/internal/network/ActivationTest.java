package org.tspec.keras.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ActivationTest {
    private static float at(Activation.Kind kind, int kerasVersion, float x) {
        return Activation.of(kind, kerasVersion).apply(new float[][] {{x}})[0][0];
    }

    @Test
    void theExponentialsMatchTheLibraryOverTheWholeRange() {
        Map<Activation.Kind, DoubleUnaryOperator> exact = Map.of(
                Activation.Kind.EXPONENTIAL,
                Math::exp,
                Activation.Kind.SIGMOID,
                x -> 1 / (1 + Math.exp(-x)),
                Activation.Kind.TANH,
                Math::tanh,
                Activation.Kind.SOFTPLUS,
                x -> Math.log1p(Math.exp(x)));
        var random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            float x = (float) (random.nextDouble(-88, 88) / Math.pow(10, random.nextInt(5)));
            exact.forEach((kind, function) -> {
                float expected = (float) function.applyAsDouble(x);
                assertThat(at(kind, 3, x)).as("%s(%s)", kind, x).isCloseTo(expected, within(3 * Math.ulp(expected)));
            });
        }
    }

    @Test
    void theyOverflowAndSaturateAsSinglePrecisionDoes() {
        assertThat(at(Activation.Kind.EXPONENTIAL, 3, 89)).isInfinite();
        assertThat(at(Activation.Kind.EXPONENTIAL, 3, -1e30f)).isZero();
        assertThat(at(Activation.Kind.TANH, 3, Float.NEGATIVE_INFINITY)).isEqualTo(-1);
        assertThat(at(Activation.Kind.SIGMOID, 3, 1e30f)).isEqualTo(1);
        assertThat(at(Activation.Kind.SIGMOID, 3, 0)).isEqualTo(0.5f);
        assertThat(at(Activation.Kind.SOFTMAX, 3, 1e30f)).isEqualTo(1);
    }

    @Test
    void theHardSigmoidGoesByTheVersion() {
        assertThat(at(Activation.Kind.HARD_SIGMOID, 2, 1)).isCloseTo(0.7f, within(1e-6f));
        assertThat(at(Activation.Kind.HARD_SIGMOID, 3, 1)).isCloseTo(2 / 3f, within(1e-6f));
    }

    @ParameterizedTest
    @EnumSource
    void noneHidesANaN(Activation.Kind kind) {
        assertThat(at(kind, 3, Float.NaN)).isNaN();
    }
}
