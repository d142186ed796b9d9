package org.tspec.fmi.internal.binding;

/** An FMU did not load, or refused a call. */
public final class FmuFailure extends Exception {
    private static final long serialVersionUID = 1L;

    public FmuFailure(String message) {
        super(message);
    }
}
