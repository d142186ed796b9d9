package org.tspec.io.table;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A row's cells without the spaces around them, and its number in the file, from 1. */
record TextRow(long number, List<String> cells) {
    private static final String PADDING = " \t\u00A0\u202F\u200B\uFEFF";

    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#[\u00A1\u00BF]?[\\p{Lu}/_]+[!?0]*");

    static String unpadded(String cell) {
        return StringUtils.strip(cell, PADDING);
    }

    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** The first cell that is not empty, as a table need not start in the first column. */
    String first() {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return cell;
            }
        }
        return "";
    }

    /** A spreadsheet's error, such as #N/A, is no comment. */
    boolean isComment() {
        return cell(0).startsWith("#") && !isSpreadsheetError(cell(0));
    }

    static boolean isSpreadsheetError(String cell) {
        return SPREADSHEET_ERROR.matcher(cell).matches();
    }
}
