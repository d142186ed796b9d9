package org.tspec.ide;

import org.tspec.syntax.Lexeme;

/** A stretch of a text, in UTF-16 units. */
public record Span(int offset, int length) {
    /** The offset just past it. */
    public int end() {
        return offset + length;
    }

    public static Span of(Lexeme lexeme) {
        return new Span(lexeme.offset(), lexeme.text().length());
    }
}
