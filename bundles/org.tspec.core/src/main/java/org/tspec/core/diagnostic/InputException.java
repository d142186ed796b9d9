package org.tspec.core.diagnostic;

/** Input that cannot be used: a file, a folder or a flag. A failed requirement is a result, never this. */
public final class InputException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String code;
    private final String hint;

    public InputException(String code, String message, String hint) {
        super(message);
        this.code = code;
        this.hint = hint;
    }

    /** The problem, with no position: the catcher knows which place asked for the input. */
    public Diagnostic diagnostic() {
        return new Diagnostic(Diagnostic.Severity.ERROR, code, null, String.valueOf(getMessage()), hint);
    }
}
