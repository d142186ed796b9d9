package org.tspec.fmi.coupling;

/** Feeds an input with {@code gain} times an output, plus {@code offset}. */
public record Connection(Endpoint source, Endpoint target, double gain, double offset) {

    public boolean transforms() {
        return gain != 1 || offset != 0;
    }
}
