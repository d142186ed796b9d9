package org.tspec.ui.internal.plot;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Maps the values from {@code low} to {@code high} onto the pixels from {@code first} to {@code last}. */
record Axis(double low, double high, int first, int last) {
    /** Keeps a far-off point within what the drawing system takes. */
    private static final int FARTHEST_PIXEL = 30_000;

    /** An axis with some room around the values, also if they are all the same. */
    static Axis around(double least, double most, int first, int last) {
        if (least > most) {
            return new Axis(-1, 1, first, last);
        }
        double room = Math.max(
                (most / 2 - least / 2) * 0.12, Math.max(Math.abs(most) * 1e-9, least == 0 && most == 0 ? 1 : 0));
        return new Axis(least - room, most + room, first, last);
    }

    int pixel(double value) {
        double share = (value - low) / (high - low);
        return Math.clamp(Math.round(first + share * (last - first)), -FARTHEST_PIXEL, FARTHEST_PIXEL);
    }

    double value(int pixel) {
        return low + (high - low) * (pixel - first) / Math.max(1, last - first);
    }

    /** Round values, at least {@code spacing} pixels apart. */
    double[] ticks(int spacing) {
        double least = (high - low) * spacing / Math.max(1, Math.abs(last - first));
        double decade = Math.pow(10, Math.floor(Math.log10(least)));
        double step = DoubleStream.of(1, 2, 5)
                .map(factor -> factor * decade)
                .filter(candidate -> candidate >= least)
                .findFirst()
                .orElse(10 * decade);
        double start = Math.ceil(low / step);
        return IntStream.range(0, Math.abs(last - first) / spacing + 2)
                .mapToDouble(index -> (start + index) * step + 0.0)
                .filter(tick -> tick <= high)
                .toArray();
    }
}
