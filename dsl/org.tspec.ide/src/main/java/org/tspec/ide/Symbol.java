package org.tspec.ide;

import java.util.List;

/**
 * A declaration or a statement in the outline.
 *
 * @param keyword its first word, such as "system" or "expect"
 * @param name its name or label, or else the start of its text; never empty
 * @param job whether it can be run
 */
public record Symbol(
        String keyword, String name, String detail, boolean job, Span whole, Span nameSpan, List<Symbol> children) {}
