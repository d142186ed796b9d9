package org.tspec.ide;

import java.util.List;

/** Replaces a stretch of text. The edits of one list are in order, do not overlap, and all refer to the old text. */
public record SourceEdit(Span span, String text) {
    /** The text after a list of edits. */
    public static String apply(String text, List<SourceEdit> edits) {
        var result = new StringBuilder();
        int done = 0;
        for (SourceEdit edit : edits) {
            result.append(text, done, edit.span.offset()).append(edit.text);
            done = edit.span.end();
        }
        return result.append(text, done, text.length()).toString();
    }
}
