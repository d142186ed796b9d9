package org.tspec.expression;

/** The names of the signals by which expressions read a game. */
public final class GameSignals {
    /** The number of turns taken. */
    public static final String TURN = "game:turn";

    private GameSignals() {}

    /** That of a variable, which is also its column in the trace of a play. */
    public static String variable(String name) {
        return "game." + name;
    }
}
