package org.tspec.forecast.internal.program;

/** A call that gave no result. The message is a clause for the user. */
public final class ProgramFailure extends Exception {
    private static final long serialVersionUID = 1L;

    /** The cause. */
    public enum Kind {
        /** The program said, as the protocol provides, that it cannot work with the table. */
        REFUSED,
        /** It crashed, or its answer is not one. */
        BROKEN,
        /** It did not start or did not end, which decides nothing. */
        INCOMPLETE
    }

    private final Kind kind;

    public ProgramFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static ProgramFailure broken(String message) {
        return new ProgramFailure(Kind.BROKEN, message);
    }

    public static ProgramFailure refused(String reason) {
        return new ProgramFailure(Kind.REFUSED, "the program refused the table: " + reason);
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
