package org.tspec.ide;

/** A stretch of a text, in UTF-16 units. */
public record Span(int offset, int length) {
    /** The offset just past it. */
    public int end() {
        return offset + length;
    }
}
