package org.tspec.io.table;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The rows that are not blank, with the decimal mark of the numbers that are stored as text. */
record Worksheet(String name, List<TextRow> rows, NumberStyle style) {
    boolean hasNumbers() {
        return rows.stream().anyMatch(TextRow::hasNumber);
    }

    boolean hasTimes() {
        return rows.stream()
                .limit(TableLayout.SAMPLE_ROWS)
                .anyMatch(row -> row.first().equalsIgnoreCase("t")
                        || row.stream().anyMatch(cell -> ColumnHeading.of(cell).mayBeTime(false)));
    }

    /** With decimal points. It is read to the same values. */
    String toCsv() throws IOException {
        var text = new StringBuilder();
        try (var csv = new CSVPrinter(text, CSVFormat.RFC4180)) {
            for (TextRow row : rows) {
                csv.printRecord(row.stream().map(this::cell));
            }
        }
        return text.toString();
    }

    /** A cell may hold an array, with spaces between its numbers. */
    private String cell(String cell) {
        List<String> parts = List.of(cell.split("\\s+", -1));
        return parts.stream().allMatch(NumberStyle::isNumber)
                ? parts.stream().map(this::number).collect(Collectors.joining(" "))
                : cell;
    }

    /** One that the sheet leaves ambiguous must not become a number. */
    private String number(String text) {
        OptionalDouble value = style.parse(text);
        if (value.isEmpty()) {
            return text + "?";
        }
        return text.indexOf(',') < 0 && value.equals(NumberStyle.POINT.parse(text))
                ? text
                : Double.toString(value.getAsDouble());
    }
}
