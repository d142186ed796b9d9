package org.tspec.io.table;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Tolerance;
import org.tspec.core.trace.Waveform;

/** A table's column at the samples of a run, and what of the column those samples miss. */
public final class SampledColumn {
    /** A spike in an input counts from this share of the range that the input covers in the run. */
    private static final double SPIKE_SHARE = 0.05;

    /** And from this multiple of the usual change from sample to sample. Gaussian noise stays below it. */
    private static final double NOISE_FACTOR = 4;

    private static final double USUAL_QUANTILE = 0.9;

    /** Sampling may cut off the tip of a peak: up to this multiple of the change in a neighbouring step. */
    private static final double TIP_FACTOR = 2;

    /** Single precision, as a share of a value. */
    private static final double ROUNDING = 1e-6;

    /** Times in ms that are read as seconds put 0.1 % of a table into a run of its length, and 1 % into ten times that. */
    private static final double SMALL_SHARE = 0.01;

    /** The same for a run that does not even reach the table's second time. */
    private static final double SMALL_SHARE_OF_SPARSE = 0.1;

    /** Rows that are closer than this, and than a thousand steps, are too close to be milliseconds. */
    private static final double SPARSE_NANOS = 0.5e9;

    private final TimeSeries times;
    private final double[] values;
    private final TimeSeries.Between between;
    private final Grid grid;
    private final double[] samples;

    /** A value at a time of the table, which lies between two samples and far outside their values. */
    public record Spike(long nanos, double value, long beforeNanos, long afterNanos) {
        /** To follow the name of the column. */
        public String describe() {
            return "has a spike to " + Numbers.brief(value) + " at " + Times.format(nanos) + ", between the samples at "
                    + Times.format(beforeNanos) + " and " + Times.format(afterNanos);
        }
    }

    public SampledColumn(RecordedSignal signal, TimeSeries.Between between, Grid grid) {
        times = signal.times();
        values = signal.values();
        this.between = between;
        this.grid = grid;
        samples = times.sample(values, between, grid);
    }

    /** The caller must not write to them. */
    public double[] samples() {
        return samples;
    }

    public Waveform waveform() {
        return times.waveform(values, between, grid);
    }

    /** The first spike that an input misses. Noise and the tip of a peak are none. */
    public Optional<Spike> spikeInInput() {
        if (firstSpike(_ -> 0, 0, endNanos()).isEmpty()) {
            return Optional.empty(); // This spares a long run the sorting.
        }
        var range = DoubleStream.concat(
                        Arrays.stream(samples),
                        IntStream.range(0, values.length)
                                .filter(row -> times.nanosAt(row) >= 0 && times.nanosAt(row) <= endNanos())
                                .mapToDouble(row -> values[row]))
                .summaryStatistics();
        double[] changes = IntStream.range(1, samples.length)
                .mapToDouble(this::change)
                .sorted()
                .toArray();
        double usual = changes.length == 0 ? 0 : changes[(int) (USUAL_QUANTILE * (changes.length - 1))];
        double least = Math.max(SPIKE_SHARE * (range.getMax() - range.getMin()), NOISE_FACTOR * usual);
        return firstSpike(_ -> least, 0, endNanos());
    }

    /** The first spike in a stretch of a baseline that a signal without that spike would be allowed to lack. */
    public Optional<Spike> spikeInBaseline(Tolerance tolerance, TimeWindow stretch) {
        return firstSpike(tolerance::at, stretch.fromNanos(), Math.min(stretch.toNanos(), endNanos()));
    }

    private Optional<Spike> firstSpike(DoubleUnaryOperator allowed, long fromNanos, long toNanos) {
        for (int row = 0; row < values.length && times.nanosAt(row) <= toNanos; row++) {
            long now = times.nanosAt(row);
            int after = now > fromNanos ? (int) grid.step().firstRow(now) : 0;
            if (after > 0 && after < samples.length) {
                double value = values[row];
                double height = Math.max(
                        value - Math.max(samples[after - 1], samples[after]),
                        Math.min(samples[after - 1], samples[after]) - value);
                if (height > Math.max(allowed.applyAsDouble(value), ROUNDING * Math.abs(value))
                        && height > TIP_FACTOR * Math.max(change(after - 1), change(after + 1))) {
                    return Optional.of(new Spike(now, value, grid.nanosAt(after - 1), grid.nanosAt(after)));
                }
            }
        }
        return Optional.empty();
    }

    /** From the sample before to this one; 0 outside the run. */
    private double change(int sample) {
        return sample < 1 || sample >= samples.length ? 0 : Math.abs(samples[sample] - samples[sample - 1]);
    }

    /** Whether an input has one value in all steps. No step starts at the last sample. */
    public boolean isConstant() {
        return IntStream.range(1, samples.length - 1).allMatch(sample -> samples[sample] == samples[0]);
    }

    /** The first time from the end of the run on at which the column has another value than in the last step. */
    public OptionalLong laterChangeNanos() {
        double last = samples[Math.max(0, samples.length - 2)];
        return IntStream.range(0, values.length)
                .filter(row -> times.nanosAt(row) >= endNanos() && values[row] != last)
                .mapToLong(times::nanosAt)
                .findFirst();
    }

    /** Whether the times have no unit, and the run misses so much of the column that they may well be no seconds. */
    public boolean isTimeUnitInDoubt() {
        double spacing = (double) (times.lastNanos() - times.firstNanos()) / Math.max(1, values.length - 1);
        boolean sparse = IntStream.range(0, values.length)
                .noneMatch(row -> times.nanosAt(row) > times.firstNanos() && times.nanosAt(row) <= endNanos());
        return !times.isUnitStated()
                && spacing >= Math.min(SPARSE_NANOS, 1000 * grid.step().nanos())
                && endNanos() <= (sparse ? SMALL_SHARE_OF_SPARSE : SMALL_SHARE) * times.lastNanos()
                && laterChangeNanos().isPresent();
    }

    /** For a message where {@link #isTimeUnitInDoubt}, to follow the name of the table. */
    public String describeTimeUnit() {
        return "names no unit for its times; as seconds they reach " + Times.format(times.lastNanos())
                + ", of which this run uses "
                + Numbers.exact(Numbers.rounded(100.0 * endNanos() / times.lastNanos(), 2))
                + " %";
    }

    private long endNanos() {
        return grid.nanosAt(grid.rows() - 1);
    }
}
