package org.tspec.fmi.ssp;

import org.tspec.core.diagnostic.InputException;
import org.tspec.io.archive.XmlElement;

/** The function {@code gain * x + offset}. */
record LinearTransformation(double gain, double offset) {
    static final LinearTransformation IDENTITY = new LinearTransformation(1, 0);

    /** The transformation of a connection or of a mapping entry. */
    static LinearTransformation of(XmlElement holder) throws InputException {
        LinearTransformation linear = IDENTITY;
        for (XmlElement child : holder.children()) {
            if (child.name().equals("LinearTransformation")) {
                linear = new LinearTransformation(SspXml.number(child, "factor", 1), SspXml.number(child, "offset", 0));
            } else if (child.name().endsWith("Transformation")) {
                throw SspXml.unsupported(
                        child, child.name(), "map the values inside an FMU; only LinearTransformation is read");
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
