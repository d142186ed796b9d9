package org.tspec.ide;

import java.util.List;

/**
 * One proposal.
 *
 * @param detail one line, such as "output, rpm"
 * @param documentation plain text
 * @param text indented for its place, with the line ends of the document
 * @param placeholders relative to {@code text}, in the order of the tab key
 */
public record Completion(
        Kind kind,
        String label,
        String detail,
        String documentation,
        Span replaced,
        String text,
        List<Span> placeholders) {
    /** What is proposed. */
    public enum Kind {
        KEYWORD,
        TEMPLATE,
        DECLARATION,
        FUNCTION,
        OPTION,
        FILE,
        VARIABLE
    }
}
