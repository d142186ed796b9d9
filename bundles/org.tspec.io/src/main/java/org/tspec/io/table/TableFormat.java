package org.tspec.io.table;

import java.io.IOException;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;

/** A kind of file that holds a table. {@code Table} has the list of formats, and takes the first that accepts a file. */
interface TableFormat {
    /** Decides by the contents, as users give files any extension. */
    boolean accepts(TableFile file);

    /**
     * The table, which has at least one row.
     *
     * @param namesOptional whether a first row of numbers is data, in a format that does not mark its names
     */
    TableContents read(TableFile file, boolean namesOptional) throws InputException;

    /** All its cells as they stand, if it stores rows of text. */
    default Optional<TextCells> cells(TableFile file) throws InputException {
        return Optional.empty();
    }

    /** The table as CSV, if the file may hold more than the table and so must not be passed on whole. */
    default Optional<String> extract(TableFile file) throws IOException, InputException {
        return Optional.empty();
    }
}
