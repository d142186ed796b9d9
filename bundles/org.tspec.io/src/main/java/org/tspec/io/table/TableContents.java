package org.tspec.io.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;

/**
 * What a {@link TableFormat} finds in a file. The cells are read when they are asked for.
 *
 * @param where the file and its sheet, as messages name them
 * @param groups the columns in their order; a table of text has one group
 * @param notes the titles and comments above the data
 * @param style of the numbers that are stored as text
 * @param texts the data row by row, for cells that are no numbers
 * @param endsInRow whether the last row has fewer cells than all others, and no line end
 */
record TableContents(
        String where,
        List<ColumnHeading> headings,
        List<ColumnGroup> groups,
        List<TextRow> notes,
        NumberStyle style,
        RowSource texts,
        ColumnSource columns,
        boolean endsInRow) {

    /**
     * Columns that have the same rows.
     *
     * @param end the column after its last
     * @param time the column that the file marks as the time; -1 if it marks none
     */
    record ColumnGroup(int first, int end, int rows, int time) {
        IntStream columns() {
            return IntStream.range(first, end);
        }
    }

    /** The data column by column. A format that stores numbers gives them without the way through text. */
    interface ColumnSource {
        NumberColumn column(int index) throws InputException;

        /** Reads some columns in as few passes as it can, so that {@link #column} has them. */
        void load(int[] indices) throws InputException;

        /** The cells as they are written; empty where one is missing. */
        List<String> texts(int index) throws InputException;

        /** One of {@link #texts}. */
        String text(int row, int index) throws InputException;

        /** Of a cell, as its user finds it: "row 12, column 2 (demand)". */
        String place(int row, int index) throws InputException;

        /** The texts that the file gives some of a column's values. */
        default Map<Double, String> labels(int index) {
            return Map.of();
        }

        /** Why a column cannot be read, if that is known beforehand; to follow its name. */
        default Optional<String> refusal(int index) {
            return Optional.empty();
        }
    }
}
