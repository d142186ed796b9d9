package org.tspec.io.table;

import java.io.IOException;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;

/** A sheet of an xlsx or xlsm workbook. */
final class XlsxFormat implements TableFormat {
    @Override
    public boolean accepts(TableFile file) {
        return file.sheet() != null || file.startsWith("PK\3\4");
    }

    @Override
    public TableContents read(TableFile file, boolean namesOptional) throws InputException {
        return new TableLayout(cells(file).orElseThrow()).contents(namesOptional);
    }

    @Override
    public Optional<TextCells> cells(TableFile file) throws InputException {
        Worksheet sheet = Workbook.read(file);
        return Optional.of(new TextCells(
                file.where() + ", sheet '" + sheet.name() + "'", RowSource.of(sheet.rows()), _ -> sheet.style(), true));
    }

    @Override
    public Optional<String> extract(TableFile file) throws IOException, InputException {
        return Optional.of(Workbook.read(file).toCsv());
    }
}
