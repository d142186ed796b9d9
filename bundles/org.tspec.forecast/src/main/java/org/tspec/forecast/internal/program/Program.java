package org.tspec.forecast.internal.program;

import java.util.Set;

/** What is tested. Several threads call it at once. */
public interface Program extends AutoCloseable {
    Set<Offer> describe() throws ProgramFailure;

    Reply answer(Call call) throws ProgramFailure;

    /** Ends all that is running. */
    @Override
    default void close() {}
}
