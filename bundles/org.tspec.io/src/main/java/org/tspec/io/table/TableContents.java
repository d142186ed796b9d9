package org.tspec.io.table;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/**
 * What a {@link TableFormat} finds in a file.
 *
 * @param where the file and its sheet, as messages name them
 * @param rowNumbers for each row from 0, the number that messages give it
 * @param notes the titles and comments above the data
 * @param style of the numbers that are stored as text
 */
record TableContents(
        String where,
        List<Column> columns,
        int rows,
        IntToLongFunction rowNumbers,
        List<TextRow> notes,
        NumberStyle style) {
    /** @param held whether the file says that the column keeps its value from one row to the next */
    record Column(ColumnHeading heading, boolean held, Cells cells) {}

    /** The cells of a column, by row from 0, as the file stores them. */
    sealed interface Cells {}

    /** A missing cell is empty. */
    record TextCells(IntFunction<String> texts) implements Cells {}

    /** A missing cell is NaN. They are spelt out only for a message, or to be compared with text. */
    record NumberCells(IntToDoubleFunction values) implements Cells {}
}
