package org.tspec.fmi;

/** The ways in which an FMU can offer its model. */
public enum InterfaceType {
    CO_SIMULATION("co-simulation"),
    MODEL_EXCHANGE("model exchange"),
    /** Recognised so that it can be refused by name. */
    SCHEDULED_EXECUTION("scheduled execution");

    private final String phrase;

    InterfaceType(String phrase) {
        this.phrase = phrase;
    }

    /** The standard's name for it, for messages. */
    public String phrase() {
        return phrase;
    }
}
