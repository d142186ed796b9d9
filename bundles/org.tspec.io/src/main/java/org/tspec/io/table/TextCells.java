package org.tspec.io.table;

import java.util.function.Function;

/**
 * The rows of a text file or of a sheet, before anything is known of their meaning.
 *
 * @param where the file and its sheet, as messages name them
 * @param style gives the decimal mark, from those in the rows that turn out to be the data
 * @param endsWithLine false for a text that stops without a line end, and so may be cut off
 */
record TextCells(String where, RowSource rows, Function<DecimalMarks, NumberStyle> style, boolean endsWithLine) {}
