package org.tspec.keras.internal.network;

import org.jspecify.annotations.Nullable;

/** What a layer made of a batch, kept so that mutants need not compute it again. */
final class LayerOutput {

    private final Batch input;
    private final Batch sums;
    private final Batch output;

    /** Found when it is first asked for. Threads that race all find the same. */
    private @Nullable Boolean finite;

    LayerOutput(Batch input, Batch sums, Batch output) {

        this.input = input;
        this.sums = sums;
        this.output = output;
    }

    Batch input() {
        return input;
    }

    /** The values before the activation. */
    Batch sums() {
        return sums;
    }

    Batch output() {
        return output;
    }

    /** Whether all sums are finite, so that a change can be added to them. */
    boolean finite() {
        Boolean cached = finite;
        if (cached == null) {
            cached = isFinite(sums);
            finite = cached;
        }
        return cached;
    }

    private static boolean isFinite(Batch batch) {
        for (float[] row : batch.rows()) {
            for (float value : row) {
                if (!Float.isFinite(value)) {
                    return false;
                }
            }
        }
        return true;
    }
}
