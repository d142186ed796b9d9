package org.tspec.search.internal;

/**
 * Keeps a search's memory near what it needs. The traces of a batch live long enough to reach the old generation, and
 * the serial collector grows that to the heap's limit before it collects it or enlarges the young one.
 */
final class HeapLimiter {
    /** In bytes. */
    private static final long TOLERATED = 512L << 20;

    private long live;

    /** Best called between batches, when the fewest traces are in use. */
    void collectIfNeeded() {
        if (used() - live > Math.max(TOLERATED, live)) {
            System.gc();
            live = used();
        }
    }

    private static long used() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
