package org.tspec.keras;

/** What a network is for, which decides when a test passes. */
public sealed interface NetworkTask {
    /** A test passes if the predicted class is its label. */
    record Classification() implements NetworkTask {}

    /** A test passes if no output is further than {@code delta} from its label. */
    record Regression(double delta) implements NetworkTask {}
}
