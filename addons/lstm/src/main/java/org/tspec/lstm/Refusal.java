package org.tspec.lstm;

/** A table that the forecaster cannot work with. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    Refusal(String reason) {
        super(reason);
    }
}
