package org.tspec.results.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Trace;

/**
 * A trace as the report plots it: in single precision, and thinned if it is long. Thinning keeps the samples in which any
 * signal has its lowest or highest value of a stretch, so that no spike is lost.
 *
 * @param step in seconds
 * @param rows the numbers of the samples that were kept, as little-endian 32-bit integers in Base64; null if all were
 */
public record TracePreview(double step, @Nullable String rows, List<Column> columns) {
    /** Enough for an engine test of 50 s at 10 ms in full, and for a report of some megabytes. */
    private static final int MOST_VALUES = 16_000;

    private static final int LEAST_STRETCHES = 200;

    /**
     * One signal.
     *
     * @param base added to each value, so that a small movement on a large level survives single precision
     * @param values little-endian floats in Base64
     */
    public record Column(String name, double base, String values) {}

    public static TracePreview of(Trace trace) {
        int[] samples = samplesToKeep(trace);
        var indices = ByteBuffer.allocate(Integer.BYTES * samples.length).order(ByteOrder.LITTLE_ENDIAN);
        indices.asIntBuffer().put(samples);
        return new TracePreview(
                trace.grid().secondsAt(1),
                samples.length == trace.grid().rows()
                        ? null
                        : Base64.getEncoder().encodeToString(indices.array()),
                trace.names().stream()
                        .map(name -> column(name, trace.column(name), samples))
                        .toList());
    }

    private static Column column(String name, double[] values, int[] samples) {
        double base = Double.isFinite(values[0]) ? values[0] : 0;
        var floats = ByteBuffer.allocate(Float.BYTES * samples.length).order(ByteOrder.LITTLE_ENDIAN);
        for (int sample : samples) {
            floats.putFloat((float) (values[sample] - base));
        }
        return new Column(name, base, Base64.getEncoder().encodeToString(floats.array()));
    }

    private static int[] samplesToKeep(Trace trace) {
        int samples = trace.grid().rows();
        long signals = Math.max(1, trace.names().size());
        if (samples * signals <= MOST_VALUES) {
            return IntStream.range(0, samples).toArray();
        }
        int length = Math.ceilDiv(samples, (int) Math.max(LEAST_STRETCHES, MOST_VALUES / (2 * signals * signals)));
        var kept = new BitSet(samples);
        kept.set(0);
        kept.set(samples - 1);
        for (String name : trace.names()) {
            for (int start = 0; start < samples; start += length) {
                keepExtremes(trace.column(name), start, Math.min(samples, start + length), kept);
            }
        }
        return kept.stream().toArray();
    }

    /** A NaN counts as the highest value, so that the gap which it leaves shows. */
    private static void keepExtremes(double[] values, int start, int end, BitSet kept) {
        int lowest = start;
        int highest = start;
        for (int sample = start + 1; sample < end; sample++) {
            lowest = Double.compare(values[sample], values[lowest]) < 0 ? sample : lowest;
            highest = Double.compare(values[sample], values[highest]) > 0 ? sample : highest;
        }
        kept.set(lowest);
        kept.set(highest);
    }
}
