package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;

class WorkbookTest {
    private static final String NAMES = "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>";

    @TempDir
    Path folder;

    /** Sheets are called S1, S2 and so on. Style 1 is a clock, 2 a date, and 3 a number with text in its format. */
    private Path book(String... sheets) throws IOException {
        var parts = new HashMap<>(Map.of(
                "_rels/.rels",
                "<Relationships><Relationship Id='b' Type='x/officeDocument' Target='xl/workbook.xml'/></Relationships>",
                "xl/sharedStrings.xml",
                "<sst><si><t>time</t></si><si><r><t>_x0075_</t></r><r><t> [V]</t></r><rPh><t>yu</t></rPh></si></sst>",
                "xl/styles.xml",
                """
                <styleSheet><numFmts><numFmt numFmtId='164' formatCode='[Red]0.0\\ "days"'/></numFmts>
                <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='47'/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs></styleSheet>"""));
        var listed = new StringBuilder();
        var links = new StringBuilder("<Relationship Id='t' Type='x/sharedStrings' Target='sharedStrings.xml'/>"
                + "<Relationship Id='f' Type='x/styles' Target='/xl/styles.xml'/>");
        for (int number = 1; number <= sheets.length; number++) {
            listed.append("<x:sheet name='S%d' sheetId='9' r:id='r%<d'/>".formatted(number));
            links.append("<Relationship Id='r%d' Type='x/worksheet' Target='worksheets/%<d.xml'/>".formatted(number));
            parts.put(
                    "xl/worksheets/" + number + ".xml",
                    "<worksheet><sheetData>" + sheets[number - 1] + "</sheetData></worksheet>");
        }
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<x:workbook xmlns:x='x' xmlns:r='r'>" + listed + "<x:calcPr fullCalcOnLoad='1'/></x:workbook>");
        Path file = folder.resolve("b.xlsx");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }

    private static String oneRow(String cell) {
        return NAMES + "<row r='5'><c><v>0</v></c>" + cell + "</row>";
    }

    private static double[] u(Path file) throws InputException {
        Table table = Table.read(file);
        return table.numbers(table.column("u").orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    <c><v>1.234</v></c>                          | 1.234
                    <c r='B5' s='3' t='n'><v>-1.5E-3</v></c>     | -0.0015
                    <c t='b'><v>1</v></c>                        | 1
                    <c><f>A5+2</f><v>2</v></c>                   | 2
                    <c t='str'><f>"7"</f><v>7</v></c>            | 7
                    <c t='inlineStr'><is><t> 1,5</t></is></c>    | 1.5
                    """)
    void everyKindOfCell(String cell, double value) throws Exception {
        Path book = book(oneRow(cell));
        assertThat(u(book)).containsExactly(value);
        assertThat(u(asCsv(book))).containsExactly(value);
    }

    private Path asCsv(Path book) throws IOException, InputException {
        return Files.writeString(folder.resolve("b.csv"), Table.sheetAsCsv(book).orElseThrow());
    }

    @Test
    void aSheetAsCsvKeepsWhatItsDecimalMarksMean() throws Exception {
        String row = "<row><c><v>0.125</v></c><c t='inlineStr'><is><t>%s</t></is></c></row>";
        Path german = book(NAMES + row.formatted("1,234") + row.formatted("2,5") + row.formatted("2.000"));
        assertThat(u(asCsv(german))).containsExactly(1.234, 2.5, 2000);
        assertThat(Table.read(asCsv(german)).numbers(0)).containsOnly(0.125);

        Path arrays = book(NAMES + row.formatted("1,234 2,345") + row.formatted("2,5 1") + row.formatted("2,5"));
        assertThat(asCsv(arrays)).content().contains(",1.234 2.345");

        Path ambiguous = asCsv(book(NAMES + row.formatted("1,234")));
        assertThatThrownBy(() -> u(ambiguous)).hasMessageContaining("1,234");
        assertThat(Table.sheetAsCsv(ambiguous)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    <c s='1'/>                                   | sheet 'S1', row 5, column 2 (u [V]): the cell is empty
                    <c t='e'><f>1/0</f><v>#DIV/0!</v></c>        | '#DIV/0!' is not a number
                    <c><f>A5+2</f><v/></c>                       | holds no value for this formula
                    <c><f>A5+2</f><v>0</v></c>                   | holds no value for this formula
                    <c s='2'><v>45292.5</v></c>                  | '2024-01-01T12:00:00' is not a number
                    <c t='inlineStr'><is><t>1,234</t></is></c>   | may have a decimal mark or a thousands separator
                    <c r='D5'><v>1</v></c>                       | row 5, column 4: this column has no name
                    <c t='s'><v>9</v></c>                        | is not a usable workbook
                    <c r='ZZZZ5'><v>1</v></c>                    | outside the sheet
                    <c><v>&x;</v></c>                            | is not a usable workbook
                    """)
    void whatIsWrongIsNamed(String cell, String message) {
        assertThatThrownBy(() -> u(book(oneRow(cell)))).hasMessageContainingAll("b.xlsx", message);
    }

    @Test
    void aTimeThatIsShownAsAClockIsNoFractionOfASecond() throws Exception {
        Table table = Table.read(
                book(NAMES + "<row><c s='1'><v>0</v></c></row><row><c s='1'><v>" + 61.25 / 86_400 + "</v></c></row>"));
        assertThat(TimedTable.of(table).rowTimes().lastNanos()).isEqualTo(61_250_000_000L);
    }

    @Test
    void theSheetWithTimesIsTakenAndTwoMustBeToldApart() throws Exception {
        String notes = "<row><c><v>2030</v></c></row>";
        assertThat(u(book(notes, oneRow("<c><v>1</v></c>"), ""))).containsExactly(1);
        Path two = book(oneRow("<c><v>1</v></c>"), oneRow("<c><v>2</v></c>"));
        assertThatThrownBy(() -> u(two)).hasMessageContaining("has tables on the sheets S1, S2");
        assertThat(u(Path.of(two + "#S2"))).containsExactly(2);
        assertThatThrownBy(() -> u(Path.of(two + "#S3"))).hasMessageContaining("has no sheet 'S3'");
    }

    @Test
    void aHugeAttributeIsRefused() {
        assertThatThrownBy(() -> u(book(oneRow("<c t='" + "n".repeat(1001) + "'><v>1</v></c>"))))
                .hasMessageContainingAll("b.xlsx", "'t' of more than 1000 characters");
    }

    @Test
    void aCutFileAndASmallFileOfManyCellsAreRefused() throws Exception {
        Path file = book("<row><c r='XFD1'><v>1</v></c></row>".repeat(3700));
        assertThatThrownBy(() -> u(file)).hasMessageContaining("more than 60000000 cells");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 300));
        assertThatThrownBy(() -> u(file)).hasMessageContaining("is not a usable workbook");
    }

    @Test
    void theStrictFormatStoresADateAsText() throws Exception {
        assertThat(Table.read(book(oneRow("<c t='d'><v>2024-01-01T12:00:00</v></c>")))
                        .text(0, 1))
                .isEqualTo("2024-01-01T12:00:00");
    }
}
