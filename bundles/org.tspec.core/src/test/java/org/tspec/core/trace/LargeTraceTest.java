package org.tspec.core.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Traces that are too large for memory, or for one block of their CSV. */
class LargeTraceTest {
    private static final StepSize STEP = StepSize.ofNanos(1_000_000);

    @Test
    void samplesComeBackFromTheFileAsTheyWereFilledIn() {
        int rows = (int) (SampleStore.MOST_IN_MEMORY / 2 + 1);
        double[] a = new SplittableRandom(1).doubles(rows).toArray();
        double[] b = new SplittableRandom(2).doubles(rows).toArray();
        Trace trace = Trace.empty(new Grid(STEP, rows), List.of("a", "b"));
        trace.fill("b", 70_001, Arrays.copyOfRange(b, 70_001, rows));
        trace.fill("a", 0, a);
        trace.fill("b", 0, Arrays.copyOf(b, 70_001));

        assertThat(trace.column("a")).isNotSameAs(a);
        assertThat(Arrays.mismatch(trace.column("a"), a)).isEqualTo(-1);
        assertThat(Arrays.mismatch(trace.column("b"), b)).isEqualTo(-1);
        assertThat(trace.slice(70_000, 70_002).column("b")).containsExactly(b[70_000], b[70_001]);
        Trace thinned = trace.thinned(2_000_000);
        assertThat(thinned.column("a")).containsExactly(a[0], a[2_000_000], a[4_000_000]);
        assertThat(thinned.grid().secondsAt(1)).isEqualTo(2000);
    }

    @Test
    void theCsvSpellsEachSampleAsItIsSpeltAlone() throws IOException {
        var random = new SplittableRandom(1);
        double[] special = {0, -0.0, 1e-3, 1e7, -1e7, 1e-4, 0x1p64, 9_999_999, Double.NaN, Double.NEGATIVE_INFINITY};
        double[] values = IntStream.range(0, 250_000)
                .mapToDouble(row -> switch (row % 3) {
                    case 0 -> special[random.nextInt(special.length)];
                    case 1 -> random.nextInt(-1000, 1000);
                    default -> random.nextGaussian() * Math.pow(10, random.nextInt(-6, 10));
                })
                .toArray();
        var csv = new StringWriter();

        TraceCsv.write(new Trace(new Grid(STEP, values.length), Map.of("x", values)), csv);

        List<String> lines = csv.toString().lines().skip(1).toList();
        assertThat(lines).hasSize(values.length);
        assertThat(IntStream.range(0, values.length)
                        .filter(row ->
                                !lines.get(row).equals(Numbers.exact(row / 1000.0) + "," + Numbers.exact(values[row])))
                        .findFirst())
                .isEmpty();
    }
}
