package org.tspec.core.job;

/** Hears how far a job has come. */
@FunctionalInterface
public interface Progress {
    /** {@code done} of {@code total} steps of about equal cost are over; {@code note} is a few words on the state. */
    void report(long done, long total, String note);
}
