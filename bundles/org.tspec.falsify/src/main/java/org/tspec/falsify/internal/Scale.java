package org.tspec.falsify.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Numbers;
import org.tspec.falsify.SearchVariable;

/** Converts between the values of a domain and coordinates from 0 to 1. Levels are evenly spaced, even if items are not. */
record Scale(SearchVariable.Domain domain) {
    /** Of the range's width. The further digits are rounding errors, which would spoil a round value. */
    private static final int DIGITS = 12;

    /** Infinite unless it takes separate values. */
    double levels() {
        if (!domain.items().isEmpty()) {
            return domain.items().size();
        }
        if (domain.spacing() > 0) {
            return Math.floor(multiples(domain.range().high())) - firstMultiple() + 1;
        }
        return domain.range().halfWidth() == 0 ? 1 : Double.POSITIVE_INFINITY;
    }

    private double multiples(double value) {
        return domain.spacing() == 1 ? value : Numbers.rounded(value / domain.spacing(), DIGITS);
    }

    private double firstMultiple() {
        return Math.ceil(multiples(domain.range().low()));
    }

    double value(double coordinate) {
        double level = Math.rint(coordinate * (levels() - 1));
        if (!domain.items().isEmpty()) {
            return domain.items().get((int) level);
        }
        if (domain.spacing() > 0) {
            return (firstMultiple() + level) * domain.spacing() + 0.0;
        }
        double value = between(domain.range().low(), domain.range().high(), coordinate);
        return coordinate == 0 || coordinate == 1 || levels() == 1 ? value : rounded(value, DIGITS);
    }

    /** That of the nearest value in the domain. */
    double coordinate(double value) {
        Interval range = domain.range();
        if (levels() == 1) {
            return 0;
        }
        if (!domain.items().isEmpty()) {
            Comparator<Integer> nearest =
                    Comparator.comparingDouble(index -> Math.abs(domain.items().get(index) - value));
            return IntStream.range(0, domain.items().size())
                            .boxed()
                            .min(nearest)
                            .orElseThrow()
                    / (levels() - 1);
        }
        double share = domain.spacing() > 0
                ? (Math.rint(multiples(value)) - firstMultiple()) / (levels() - 1)
                : (value / 2 - range.low() / 2) / range.halfWidth();
        return Math.clamp(share, 0, 1);
    }

    /** To the place of the given digit of the range's width, and within the range. */
    double rounded(double value, int digits) {
        Interval range = domain.range();
        int decimals = digits - (int) Math.ceil(StrictMath.log10(range.halfWidth()) + StrictMath.log10(1.999));
        double rounded = BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .doubleValue();
        return Math.clamp(rounded, range.low(), range.high()) + 0.0;
    }

    /** Exact at both ends, and never outside them. */
    static double between(double from, double to, double share) {
        return Math.clamp((1 - share) * from + share * to, Math.min(from, to), Math.max(from, to)) + 0.0;
    }
}
