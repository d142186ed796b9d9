package org.tspec.fmi.coupling;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import org.tspec.core.unit.LinearTransformation;

/**
 * What happens to a value on its way to or from a variable. A real number has a gain and an offset, and any other value
 * a mapping.
 *
 * @param mapping the values that are replaced; all others pass as they are
 */
public record Transformation(LinearTransformation linear, Map<Double, Double> mapping) implements Serializable {
    public static final Transformation NONE = of(LinearTransformation.IDENTITY);

    public Transformation {
        mapping = Map.copyOf(mapping);
    }

    public static Transformation of(LinearTransformation linear) {
        return new Transformation(linear, Map.of());
    }

    public boolean isIdentity() {
        return linear.isIdentity() && mapping.isEmpty();
    }

    /** This, on a value that has gone through a conversion. */
    public Transformation after(LinearTransformation conversion) {
        return new Transformation(conversion.then(linear), mapping);
    }

    public double apply(double value) {
        if (!mapping.isEmpty()) {
            return mapping.getOrDefault(value + 0.0, value);
        }
        return linear.apply(value);
    }

    /** A value that becomes {@code result}, if one does; else {@code result} itself. */
    public double preimage(double result) {
        if (apply(result) == result || linear.gain() == 0) {
            return result;
        }
        return mapping.entrySet().stream()
                .filter(entry -> entry.getValue() == result)
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder())
                .orElse((result - linear.offset()) / linear.gain());
    }
}
