package org.tspec.io.table;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A row's cells without the spaces around them, and without the empty ones at its end. They are kept in one string, so
 * that a cell which nobody asks for costs next to nothing.
 */
final class TextRow extends AbstractList<String> {
    private static final String PADDING = " \t\u00A0\u202F\u200B\uFEFF";

    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#[\u00A1\u00BF]?[\\p{Lu}/_]+[!?0]*");

    private final long number;
    private final String line;
    private final char separator;

    /** For each cell, the index in the line of the separator after it. */
    private final int[] ends;

    private final int width;
    private int size;

    private TextRow(long number, String line, char separator, int[] ends, int cells) {
        this.number = number;
        this.line = line;
        this.separator = separator;
        this.ends = ends;
        width = cells;
        size = cells;
        while (size > 0 && get(size - 1).isEmpty()) {
            size--;
        }
    }

    static TextRow of(long number, List<String> cells) {
        var line = new StringBuilder();
        int[] ends = new int[cells.size()];
        for (int cell = 0; cell < ends.length; cell++) {
            ends[cell] = line.append(cells.get(cell)).length();
            line.append('\n');
        }
        return new TextRow(number, line.toString(), '\n', ends, ends.length);
    }

    /** Of a line that has no quotes. */
    static TextRow split(long number, String line, char separator) {
        int[] ends = new int[64];
        int cells = 0;
        for (int end = line.indexOf(separator); end >= 0; end = line.indexOf(separator, end + 1)) {
            ends[cells++] = end;
            ends = cells < ends.length ? ends : Arrays.copyOf(ends, 2 * cells);
        }
        ends[cells] = line.length();
        return new TextRow(number, line, separator, ends, cells + 1);
    }

    /** In the file, from 1. */
    long number() {
        return number;
    }

    /** With the empty cells at its end. */
    int width() {
        return width;
    }

    @Override
    public int size() {
        return size;
    }

    /** Empty past the end of the row. */
    @Override
    public String get(int column) {
        return column < size ? unpadded(line.substring(column == 0 ? 0 : ends[column - 1] + 1, ends[column])) : "";
    }

    static String unpadded(String cell) {
        return StringUtils.strip(cell.strip(), PADDING);
    }

    /** Whether some cell has a character that is no white space. */
    boolean hasCharacter(char wanted) {
        return wanted != separator && line.indexOf(wanted) >= 0;
    }

    boolean hasNumber() {
        return stream().anyMatch(NumberStyle::isNumber);
    }

    /** The first cell that is not empty, as a table need not start in the first column. */
    String first() {
        return stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    }

    /** A spreadsheet's error, such as #N/A, is no comment. */
    boolean isComment() {
        return hasCharacter('#') && get(0).startsWith("#") && !isSpreadsheetError(get(0));
    }

    static boolean isSpreadsheetError(String cell) {
        return SPREADSHEET_ERROR.matcher(cell).matches();
    }
}
