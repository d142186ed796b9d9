package org.tspec.io.table;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes one sheet of a workbook as CSV with decimal points, which is read to the same values. */
final class SheetCsv {
    private SheetCsv() {}

    static String of(Workbook.Sheet sheet) throws IOException {
        var text = new StringBuilder();
        try (var csv = new CSVPrinter(text, CSVFormat.RFC4180)) {
            for (Table.Row row : sheet.rows()) {
                csv.printRecord(row.cells().stream().map(cell -> cell(cell, sheet.style())));
            }
        }
        return text.toString();
    }

    /** A cell may hold an array, with spaces between its numbers. */
    private static String cell(String cell, NumberStyle style) {
        List<String> parts = List.of(cell.split("\\s+", -1));
        return parts.stream().allMatch(NumberStyle::isNumber)
                ? parts.stream().map(part -> number(part, style)).collect(Collectors.joining(" "))
                : cell;
    }

    /** One that the sheet leaves ambiguous must not become a number. */
    private static String number(String text, NumberStyle style) {
        OptionalDouble value = style.parse(text);
        if (value.isEmpty()) {
            return text + "?";
        }
        return text.indexOf(',') < 0 && value.equals(NumberStyle.POINT.parse(text))
                ? text
                : Double.toString(value.getAsDouble());
    }
}
