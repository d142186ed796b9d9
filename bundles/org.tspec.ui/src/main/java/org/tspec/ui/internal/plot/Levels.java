package org.tspec.ui.internal.plot;

import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;

/**
 * The rows of the axis of an enumeration or a Boolean. They are evenly spaced, whatever their numbers.
 *
 * @param values ascending; none if the signal is plotted as numbers
 */
record Levels(EnumerationType enumeration, List<Double> values) {
    private static final Levels NONE = new Levels(EnumerationType.NONE, List.of());

    /** Of an enumeration with more items, the axis has only those that occur. */
    private static final int FEW_ITEMS = 12;

    /** A signal that takes more values than this is plotted as numbers. */
    private static final int MOST = 40;

    static Levels of(@Nullable List<EnumerationType.Item> items, DoubleStream samples) {
        if (items == null) {
            return NONE;
        }
        DoubleStream declared =
                items.stream().filter(_ -> items.size() <= FEW_ITEMS).mapToDouble(EnumerationType.Item::value);
        List<Double> values = DoubleStream.concat(declared, samples)
                .filter(Double::isFinite)
                .map(value -> value + 0.0)
                .distinct()
                .limit(MOST + 1)
                .sorted()
                .boxed()
                .toList();
        return values.size() > MOST ? NONE : new Levels(new EnumerationType(items), values);
    }

    boolean isPresent() {
        return !values.isEmpty();
    }

    /** Where a value lies on the axis: in its row, or else at its number. */
    double position(double value) {
        return isPresent() && Double.isFinite(value) ? Collections.binarySearch(values, value + 0.0) : value;
    }

    /** The name of a value's item, or else its number to so many digits. */
    String label(double value, int digits) {
        return enumeration
                .numbered(value)
                .map(EnumerationType.Item::name)
                .orElseGet(() -> Numbers.exact(Numbers.rounded(value, digits)));
    }
}
