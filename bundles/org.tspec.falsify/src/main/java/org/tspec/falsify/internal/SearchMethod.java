package org.tspec.falsify.internal;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.falsify.FalsifyDetails.Origin;

/** One way to choose points. */
interface SearchMethod extends AutoCloseable {
    /**
     * A point of the cube, and how it was chosen. Nobody writes to the array.
     *
     * @param listener is told what became of the point
     */
    @SuppressWarnings("ArrayRecordComponent") // Proposals are never compared.
    record Proposal(double[] point, Origin origin, Consumer<ScoredPoint> listener) {
        /** Of a method that learns nothing. */
        Proposal(double[] point, Origin origin) {
            this(point, origin, _ -> {});
        }
    }

    /** Null while it has nowhere to start. */
    @Nullable
    Proposal next();

    /** How many points it can propose before it must know what became of them. */
    default int width() {
        return 1;
    }

    @Override
    default void close() {}
}
