package org.tspec.core.unit;

import java.io.Serializable;

/** The function {@code gain * x + offset}. */
public record LinearTransformation(double gain, double offset) implements Serializable {
    public static final LinearTransformation IDENTITY = new LinearTransformation(1, 0);

    public boolean isIdentity() {
        return gain == 1 && offset == 0;
    }

    /** Two files may give one unit with different numbers of digits. */
    public boolean isNearlyIdentity() {
        return Math.abs(gain - 1) < 1e-6 && Math.abs(offset) < 1e-6;
    }

    public LinearTransformation then(LinearTransformation next) {
        return new LinearTransformation(next.gain * gain, next.apply(offset));
    }

    public LinearTransformation inverse() {
        return new LinearTransformation(1 / gain, 0 - offset / gain);
    }

    public double apply(double value) {
        return isIdentity() ? value : gain * value + offset;
    }
}
