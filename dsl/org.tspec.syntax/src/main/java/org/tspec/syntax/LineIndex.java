package org.tspec.syntax;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The lines of a text, counted from 0. A line ends with LF, CRLF or CR. */
public final class LineIndex {
    private final String text;
    private final int[] starts;

    public LineIndex(String text) {
        this.text = text;
        this.starts = IntStream.rangeClosed(0, text.length())
                .filter(offset -> offset == 0
                        || text.charAt(offset - 1) == '\n'
                        || (text.charAt(offset - 1) == '\r' && !text.startsWith("\n", offset)))
                .toArray();
    }

    public int lineAt(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** The offset of a line's first character; past the last line, the end of the text. */
    public int start(int line) {
        return line < starts.length ? starts[Math.max(0, line)] : text.length();
    }

    /** The offset of a line's line end. */
    public int end(int line) {
        int end = start(line + 1);
        while (end > start(line) && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }

    /** The offset just past the last character that is no white space. */
    int endOfText() {
        int end = text.length();
        while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    /** A line without its line end. */
    public String text(int line) {
        return text.substring(start(line), end(line));
    }

    /** The line end that the text uses: its first, or else LF. */
    public String lineEnd() {
        return starts.length == 1 ? "\n" : text.substring(end(0), starts[1]);
    }
}
