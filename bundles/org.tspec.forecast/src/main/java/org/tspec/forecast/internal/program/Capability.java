package org.tspec.forecast.internal.program;

/** What a program may say that it can do. */
public enum Capability {
    TRAIN("train"),
    FORECAST("forecast"),
    GRADIENT("gradient"),
    CORRELATE("correlate"),
    SEED("seed"),
    BATCH("batch"),
    LOSS("loss"),
    TRAINING_LOSS("trainingLoss"),
    STEPS("steps"),
    RANKING("ranking"),
    SERVE("serve");

    private final String word;

    Capability(String word) {
        this.word = word;
    }

    /** Its name in the protocol. */
    public String word() {
        return word;
    }
}
