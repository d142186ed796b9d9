package org.tspec.core.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepSizeTest {
    @ParameterizedTest
    @CsvSource({
        "0.0333333333333333, 1 s / 30",
        "0.03333333333, 1 s / 30",
        "0.033333333, 1 s / 30",
        "0.03333333507180214, 1 s / 30",
        "0.000166666666666667, 1 s / 6000",
        "0.000244140625, 1 s / 4096",
        "0.0333666666666667, 1001 s / 30000",
        "0.009999999776482582, 0.01 s",
        "0.10000000149011612, 0.1 s",
        "0.0333333, 0.0333333 s",
        "0.123456789, 0.123456789 s",
        "1.0000001, 1.0000001 s",
        "0.0000007, 0.0000007 s",
        "9000000, 9000000 s"
    })
    void readsANumberAsTheFractionThatItStandsFor(double seconds, String meant) {
        assertThat(StepSize.of(seconds).format()).isEqualTo(meant);
    }

    @Test
    void keepsAStepThatIsNoSimpleFraction() {
        for (double seconds : new double[] {Math.PI / 100, Math.sqrt(2) * 1e-6, Math.E * 1000}) {
            assertThat(Math.abs(StepSize.of(seconds).seconds() - seconds)).isLessThanOrEqualTo(4 * Math.ulp(seconds));
        }
    }

    @Test
    void countsADecimalStepAsWholeNanosecondsDo() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 5000; trial++) {
            long nanos = random.nextLong(1, 1_000_000) * Math.round(Math.pow(10, random.nextInt(5)));
            StepSize step = StepSize.of(Times.seconds(nanos));
            long row = random.nextInt(1, 10_000);
            long time = row * nanos + random.nextInt(-1, 2);
            assertThat(step.nanosAt(row)).isEqualTo(row * nanos);
            assertThat(step.secondsAt(row)).isEqualTo(Times.seconds(row * nanos));
            assertThat(step.lastRow(time)).isEqualTo(time / nanos);
            assertThat(step.firstRow(time)).isEqualTo(Math.ceilDiv(time, nanos));
        }
    }

    @Test
    void findsEverySampleOfAFractionAtItsRoundedTime() {
        var random = new SplittableRandom(2);
        for (int trial = 0; trial < 5000; trial++) {
            int rate = random.nextInt(1, 50_000);
            long row = random.nextInt(1_000_000);
            StepSize step = StepSize.of(BigDecimal.ONE
                    .divide(BigDecimal.valueOf(rate), new MathContext(15))
                    .doubleValue());
            assertThat(step).isEqualTo(new StepSize(1, rate));
            long time = Times.nanos((double) row / rate);
            assertThat(step.firstRow(time)).isEqualTo(row).isEqualTo(step.lastRow(time));
            assertThat(step.divides(time + 2)).isFalse();
            assertThat(StepSize.exactSeconds((double) (row % 1000) * (1.0 / rate)))
                    .isEqualTo((double) (row % 1000) / rate);
        }
    }
}
