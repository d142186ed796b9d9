package org.tspec.io.table;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** Finds the sheet with the table in an xlsx file. */
final class Workbook {

    private final TableFile file;
    private final WorkbookParts parts;
    private final CellFormatter cells = new CellFormatter();
    /** The part of each sheet, by its name. */
    private final Map<String, String> sheets = new LinkedHashMap<>();

    private final List<String> visible = new ArrayList<>();

    private record Link(String type, String part) {}

    private Workbook(TableFile file, WorkbookParts parts) {
        this.file = file;
        this.parts = parts;
    }

    /** The sheet that is named, or else the only visible sheet that can be meant. */
    static Worksheet read(TableFile file) throws InputException {
        String name = file.sheet();
        try (var parts = new WorkbookParts(file.path())) {
            var workbook = new Workbook(file, parts);
            workbook.index();
            return name == null ? workbook.onlySheet() : workbook.sheet(name);
        } catch (WorkbookParts.TooLarge limit) {
            throw file.problem(
                    " " + limit.getMessage(), "keep fewer rows, columns or sheets, or save the sheet as CSV");
        } catch (IOException | XMLStreamException | IllegalArgumentException | IndexOutOfBoundsException failure) {
            Throwable cause = failure instanceof XMLStreamException xml && xml.getNestedException() != null
                    ? xml.getNestedException()
                    : failure;
            String reason = cause instanceof IOException io ? Hints.cause(io) : String.valueOf(cause.getMessage());
            throw file.problem(
                    " is not a usable workbook: " + reason.replace('\n', ' '), "save it again, as xlsx or CSV");
        }
    }

    private void index() throws IOException, XMLStreamException, InputException {
        String book = links("").values().stream()
                .filter(link ->
                        link.type().equals("officeDocument") && link.part().endsWith(".xml"))
                .findFirst()
                .orElseThrow(() -> file.problem(" is not text, nor an xlsx workbook", "save it as xlsx or CSV"))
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

    private Worksheet sheet(String name) throws IOException, XMLStreamException, InputException {
        String part = sheets.get(name);
        if (part == null) {
            throw file.problem(" has no sheet '" + name + "'", Hints.forUnknown(name, sheets.keySet(), ""));
        }
        var rows = new SheetRows(cells);
        parts.read(part, rows::read);
        return rows.sheet(name);
    }

    private Worksheet onlySheet() throws IOException, XMLStreamException, InputException {
        var filled = new ArrayList<Worksheet>();
        for (String name : visible) {
            Worksheet sheet = sheet(name);
            if (visible.size() == 1 || sheet.hasNumbers()) {
                filled.add(sheet);
            }
        }
        List<Worksheet> timed = filled.stream().filter(Worksheet::hasTimes).toList();
        List<Worksheet> candidates = timed.isEmpty() ? filled : timed;
        if (candidates.isEmpty()) {
            throw file.problem(" has no sheet with numbers", "add a row of names, and rows of numbers below it");
        }
        if (candidates.size() > 1) {
            throw file.problem(
                    " has tables on the sheets "
                            + Hints.list(
                                    candidates.stream().map(Worksheet::name).toList()),
                    "name one after the file, as in: " + file.path().getFileName() + "#"
                            + candidates.getFirst().name());
        }
        return candidates.getFirst();
    }
}
