package org.tspec.core.simulation;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.trace.Numbers;

/** The items of an enumeration, in the order of declaration. Their values need not be consecutive. */
public record EnumerationType(List<Item> items) implements Serializable {
    /** For a variable that is no enumeration. */
    public static final EnumerationType NONE = new EnumerationType(List.of());

    public EnumerationType {
        items = List.copyOf(items);
    }

    /** A name for a whole number. */
    public record Item(String name, double value) implements Serializable {}

    public boolean isPresent() {
        return !items.isEmpty();
    }

    /** Allocates nothing, as it is asked at every step. */
    public boolean has(double value) {
        for (int index = 0; index < items.size(); index++) {
            if (items.get(index).value() == value) {
                return true;
            }
        }
        return false;
    }

    public Optional<Item> named(String name) {
        return items.stream().filter(item -> item.name().equals(name)).findFirst();
    }

    public Optional<Item> numbered(double value) {
        return items.stream().filter(item -> item.value() == value).findFirst();
    }

    /** The first of its items to whose name another enumeration gives another number. */
    public Optional<Item> clashWith(EnumerationType other) {
        return items.stream()
                .filter(item -> other.named(item.name())
                        .filter(same -> !same.equals(item))
                        .isPresent())
                .findFirst();
    }

    /** The values of the items in a range, ascending. */
    public List<Double> valuesIn(Interval range) {
        return items.stream()
                .map(Item::value)
                .filter(value -> value >= range.low() && value <= range.high())
                .distinct()
                .sorted()
                .toList();
    }

    /** For messages, as in {@code 1 (OFF), 10 (ECO)}. */
    public String describe() {
        return Hints.list(items.stream()
                .map(item -> Numbers.exact(item.value()) + " (" + item.name() + ")")
                .toList());
    }
}
