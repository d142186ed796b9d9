package org.tspec.core.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TraceCsvTest {
    @Test
    void namesStayTextAndTimesAreNoRunningSum() throws IOException {
        var columns = new LinkedHashMap<String, double[]>();
        columns.put("a,\"b\"", new double[] {1, 2.5, 1e-7, Double.NaN});
        columns.put("=cmd()", new double[] {0, -1, 1e21, Double.NEGATIVE_INFINITY});
        var text = new StringWriter();
        TraceCsv.write(new Trace(new Grid(StepSize.ofNanos(100_000_000), 4), columns), text);
        assertThat(text).hasToString("time,\"a,\"\"b\"\"\",'=cmd()\n0,1,0\n0.1,2.5,-1\n0.2,1e-7,1e21\n0.3,nan,-inf\n");
    }

    @Test
    void aSecondAtSixtyHertzHasSixtySteps() {
        assertThat(Grid.covering(1_000_000_000, StepSize.of(1.0 / 60)).rows()).isEqualTo(61);
        assertThat(Grid.covering(1_000_000_000, StepSize.of(1.0 / 30)).rows()).isEqualTo(31);
        assertThat(Grid.covering(999_999_999, StepSize.ofNanos(10_000_000)).rows())
                .isEqualTo(100);
    }

    @Test
    void everyFiniteNumberReadsBackExactly() {
        new SplittableRandom(1)
                .longs(20_000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .forEach(value ->
                        assertThat(Double.parseDouble(Numbers.exact(value))).isEqualTo(value));
    }
}
