package org.tspec.core.trace;

/** A waveform through points. A repeated time marks a jump, and the first and last values hold outside. */
public final class TableWaveform implements Waveform {
    private static final long serialVersionUID = 1L;

    private final double[] times;
    private final double[] values;
    private final boolean held;

    /** The times do not descend. Between them a value is {@code held}, or else linear. It keeps the arrays. */
    public TableWaveform(double[] times, double[] values, boolean held) {
        this.times = times;
        this.values = values;
        this.held = held;
    }

    @Override
    public double at(double seconds) {
        int next = firstAfter(seconds);
        int left = Math.max(0, next - 1);
        if (held || next == 0 || next == times.length) {
            return values[left];
        }
        return values[left] + (seconds - times[left]) / (times[next] - times[left]) * (values[next] - values[left]);
    }

    @Override
    public double nextBreak(double from, double to) {
        for (int point = firstAfter(from); point < times.length && times[point] < to; point++) {
            boolean asBefore = point == 0 || values[point] == values[point - 1];
            boolean asAfter = held || point + 1 == times.length || values[point] == values[point + 1];
            if (!asBefore || !asAfter) {
                return times[point];
            }
        }
        return to;
    }

    private int firstAfter(double seconds) {
        int low = 0;
        int high = times.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] <= seconds) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
