package org.tspec.fmi.coupling;

/** Feeds an input with {@code gain} times an output, plus {@code offset}. */
public record Connection(Endpoint source, Endpoint target, double gain, double offset) {
    /** Passes the value on as it is. */
    public Connection(Endpoint source, Endpoint target) {
        this(source, target, 1, 0);
    }

    public boolean transforms() {
        return gain != 1 || offset != 0;
    }
}
