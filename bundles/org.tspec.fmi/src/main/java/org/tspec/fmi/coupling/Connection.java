package org.tspec.fmi.coupling;

import org.tspec.core.unit.LinearTransformation;

/** Feeds an input with an output. */
public record Connection(Endpoint source, Endpoint target, Transformation transformation) {
    /** The input gets {@code gain} times the output, plus {@code offset}. */
    public Connection(Endpoint source, Endpoint target, double gain, double offset) {
        this(source, target, Transformation.of(new LinearTransformation(gain, offset)));
    }

    public double gain() {
        return transformation.linear().gain();
    }

    public double offset() {
        return transformation.linear().offset();
    }

    /** Whether it has a gain or an offset other than the conversion between the units of its ends. */
    public boolean isAltered() {
        return !transformation
                .linear()
                .equals(source.variable()
                        .declaredUnit()
                        .conversionTo(target.variable().declaredUnit())
                        .orElse(LinearTransformation.IDENTITY));
    }

    /** Whether it has a gain or an offset. */
    public boolean transforms() {
        return !transformation.linear().isIdentity();
    }
}
