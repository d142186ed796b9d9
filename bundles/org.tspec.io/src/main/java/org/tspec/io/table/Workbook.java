package org.tspec.io.table;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** Finds the sheet with the table in an xlsx file. */
final class Workbook {
    private static final int SAMPLE_ROWS = 200;

    private final Path file;
    private final WorkbookParts parts;
    private final CellFormatter cells = new CellFormatter();
    /** The part of each sheet, by its name. */
    private final Map<String, String> sheets = new LinkedHashMap<>();

    private final List<String> visible = new ArrayList<>();

    /** The rows that are not blank, with the decimal mark of the numbers that are stored as text. */
    record Sheet(String name, List<Table.Row> rows, NumberStyle style) {
        private boolean hasNumbers() {
            return rows.stream().flatMap(row -> row.cells().stream()).anyMatch(NumberStyle::isNumber);
        }

        private boolean hasTimes() {
            return rows.stream()
                    .limit(SAMPLE_ROWS)
                    .anyMatch(row -> row.first().equalsIgnoreCase("t")
                            || row.cells().stream()
                                    .anyMatch(cell -> ColumnHeading.of(cell, "").isTime()));
        }
    }

    private record Link(String type, String part) {}

    private Workbook(Path file, WorkbookParts parts) {
        this.file = file;
        this.parts = parts;
    }

    /** The sheet of this name, or without one, the only visible sheet that can be meant. */
    static Sheet read(Path file, @Nullable String name) throws InputException {
        try (var parts = new WorkbookParts(file)) {
            var workbook = new Workbook(file, parts);
            workbook.index();
            return name == null ? workbook.onlySheet() : workbook.sheet(name);
        } catch (WorkbookParts.TooLarge limit) {
            throw problem(file, limit.getMessage(), "keep fewer rows, columns or sheets, or save the sheet as CSV");
        } catch (IOException | XMLStreamException | IllegalArgumentException | IndexOutOfBoundsException failure) {
            Throwable cause = failure instanceof XMLStreamException xml && xml.getNestedException() != null
                    ? xml.getNestedException()
                    : failure;
            String reason = cause instanceof IOException io ? Hints.cause(io) : String.valueOf(cause.getMessage());
            throw problem(
                    file, "is not a usable workbook: " + reason.replace('\n', ' '), "save it again, as xlsx or CSV");
        }
    }

    private void index() throws IOException, XMLStreamException, InputException {
        String book = links("").values().stream()
                .filter(link ->
                        link.type().equals("officeDocument") && link.part().endsWith(".xml"))
                .findFirst()
                .orElseThrow(() -> problem(file, "is not text, nor an xlsx workbook", "save it as xlsx or CSV"))
                .part();
        Map<String, Link> links = links(book);
        parts.read(book, (element, xml) -> {
            Link link = element.equals("sheet") ? links.get(WorkbookParts.attribute(xml, "id")) : null;
            if (link != null && link.type().equals("worksheet")) {
                sheets.put(WorkbookParts.attribute(xml, "name"), link.part());
                if (!WorkbookParts.attribute(xml, "state").matches("hidden|veryHidden")) {
                    visible.add(WorkbookParts.attribute(xml, "name"));
                }
            }
            cells.readSetting(element, xml);
        });
        for (Link link : links.values()) {
            if (link.type().equals("sharedStrings") && parts.has(link.part())) {
                parts.read(link.part(), cells::readString);
            } else if (link.type().equals("styles") && parts.has(link.part())) {
                parts.read(link.part(), cells::readStyle);
            }
        }
    }

    /** What a part refers to, by id. The archive itself is the part without a name. */
    private Map<String, Link> links(String part) throws IOException, XMLStreamException {
        String path = part.replaceFirst("[^/]*$", "_rels/$0.rels");
        var links = new HashMap<String, Link>();
        if (parts.has(path)) {
            parts.read(path, (element, xml) -> {
                if (element.equals("Relationship")
                        && !WorkbookParts.attribute(xml, "TargetMode").equals("External")) {
                    String target = WorkbookParts.attribute(xml, "Target").replace(" ", "%20");
                    links.put(
                            WorkbookParts.attribute(xml, "Id"),
                            new Link(
                                    WorkbookParts.attribute(xml, "Type").replaceFirst(".*/", ""),
                                    String.valueOf(URI.create("/" + part)
                                                    .resolve(target)
                                                    .getPath())
                                            .replaceFirst("^/", "")));
                }
            });
        }
        return links;
    }

    private Sheet sheet(String name) throws IOException, XMLStreamException, InputException {
        String part = sheets.get(name);
        if (part == null) {
            throw problem(file, "has no sheet '" + name + "'", Hints.forUnknown(name, sheets.keySet(), ""));
        }
        var rows = new SheetRows(cells);
        parts.read(part, rows::read);
        return rows.sheet(name);
    }

    private Sheet onlySheet() throws IOException, XMLStreamException, InputException {
        var filled = new ArrayList<Sheet>();
        for (String name : visible) {
            Sheet sheet = sheet(name);
            if (visible.size() == 1 || sheet.hasNumbers()) {
                filled.add(sheet);
            }
        }
        List<Sheet> timed = filled.stream().filter(Sheet::hasTimes).toList();
        List<Sheet> candidates = timed.isEmpty() ? filled : timed;
        if (candidates.isEmpty()) {
            throw problem(file, "has no sheet with numbers", "add a row of names, and rows of numbers below it");
        }
        if (candidates.size() > 1) {
            throw problem(
                    file,
                    "has tables on the sheets "
                            + Hints.list(candidates.stream().map(Sheet::name).toList()),
                    "name one after the file, as in: " + file.getFileName() + "#"
                            + candidates.getFirst().name());
        }
        return candidates.getFirst();
    }

    private static InputException problem(Path file, @Nullable String rest, String cure) {
        return new InputException("bad-table", "'" + file + "' " + rest, cure);
    }
}
