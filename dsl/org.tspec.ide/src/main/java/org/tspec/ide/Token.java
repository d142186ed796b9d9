package org.tspec.ide;

/** A stretch of text that has a colour. */
public record Token(Span span, Kind kind) {
    /** {@code DECLARATION} is a name where it is declared. */
    public enum Kind {
        KEYWORD,
        STRING,
        NUMBER,
        COMMENT,
        FUNCTION,
        DECLARATION
    }
}
