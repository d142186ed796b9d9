package org.tspec.fmi.internal.binding;

/** An FMU did not load, refused a call, or ended the run. */
public final class FmuFailure extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean endOfRun;

    public FmuFailure(String message) {
        this(message, false);
    }

    private FmuFailure(String message, boolean endOfRun) {
        super(message);
        this.endOfRun = endOfRun;
    }

    static FmuFailure endedBy(String instance) {
        return new FmuFailure(instance + " ended the run", true);
    }

    /** Whether the model chose to stop, so that its outputs up to the failed step are valid. */
    public boolean isEndOfRun() {
        return endOfRun;
    }
}
