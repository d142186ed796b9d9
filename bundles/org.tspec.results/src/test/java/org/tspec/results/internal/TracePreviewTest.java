package org.tspec.results.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

class TracePreviewTest {
    @Test
    void thinningKeepsEverySpike() {
        double[] values = new double[1_000_000];
        List<Integer> spikes = new SplittableRandom(1)
                .ints(20, 0, 20)
                .distinct()
                .mapToObj(slot -> 50_000 * slot + 137)
                .toList();
        spikes.forEach(row -> values[row] = row % 100_000 < 50_000 ? 1 : -1);
        TracePreview preview =
                TracePreview.of(new Trace(new Grid(StepSize.NANOSECOND, values.length), Map.of("y", values)));
        int[] kept = new int[Base64.getDecoder().decode(preview.rows()).length / Integer.BYTES];
        ByteBuffer.wrap(Base64.getDecoder().decode(preview.rows()))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(kept);
        assertThat(Arrays.stream(kept)).hasSizeLessThan(20_000).containsAll(spikes);
    }
}
