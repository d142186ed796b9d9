package org.tspec.lstm;

/** A table that the forecaster cannot work with. */
final class UnusableTableException extends Exception {
    private static final long serialVersionUID = 1L;

    UnusableTableException(String reason) {
        super(reason);
    }
}
