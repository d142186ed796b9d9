package org.tspec.fmi.ssp;

import org.tspec.core.diagnostic.InputException;

/** The function {@code gain * x + offset}. */
record LinearTransformation(double gain, double offset) {
    static final LinearTransformation IDENTITY = new LinearTransformation(1, 0);

    /** The transformation of a connection or of a mapping entry. */
    static LinearTransformation of(SspNode holder) throws InputException {
        LinearTransformation linear = IDENTITY;
        for (SspNode child : holder.children()) {
            if (child.kind().equals("LinearTransformation")) {
                linear = new LinearTransformation(child.number("factor", 1), child.number("offset", 0));
            } else if (child.kind().endsWith("Transformation")) {
                throw child.unsupported(
                        child.kind(), "map the values inside an FMU; only LinearTransformation is read");
            }
        }
        return linear;
    }

    /** Two files may give one unit with different numbers of digits. */
    boolean isNearlyIdentity() {
        return Math.abs(gain - 1) < 1e-6 && Math.abs(offset) < 1e-6;
    }

    LinearTransformation then(LinearTransformation next) {
        return new LinearTransformation(next.gain * gain, next.apply(offset));
    }

    double apply(double value) {
        return gain * value + offset;
    }
}
