package org.tspec.fmi.internal.binding;

/** An FMU did not load, refused a call, or ended the run. */
public final class FmuFailure extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean endOfRun;
    private final double endTime;

    public FmuFailure(String message) {
        this(message, false, Double.NaN);
    }

    private FmuFailure(String message, boolean endOfRun, double endTime) {
        super(message);
        this.endOfRun = endOfRun;
        this.endTime = endTime;
    }

    static FmuFailure endedBy(String instance, double endTime) {
        return new FmuFailure(instance + " ended the run", true, endTime);
    }

    /** Whether the model chose to stop, so that its outputs up to the failed step are valid. */
    public boolean isEndOfRun() {
        return endOfRun;
    }

    /** When the model ended the run, in s; NaN if it did not, or cannot tell. */
    public double endTime() {
        return endTime;
    }
}
