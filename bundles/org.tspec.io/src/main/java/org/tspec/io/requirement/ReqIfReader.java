package org.tspec.io.requirement;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.archive.XmlElement;
import org.tspec.io.archive.ZipArchive;

/** Tells the requirements of a ReqIF file, or of an archive of such files, from its other objects. */
final class ReqIfReader {
    private static final String CURE = "export it again as ReqIF";

    private final Path file;
    private final ReqIfParser parser = new ReqIfParser();

    /**
     * How the tool that wrote a file uses ReqIF.
     *
     * @param typedHeadings whether headings have a type of their own, as from Polarion, which gives every object a chapter name
     * @param namedTexts whether the texts are in an attribute with a usual name
     * @param names how many objects have each name, by its key
     */
    private record Conventions(boolean typedHeadings, boolean namedTexts, Map<String, Long> names) {}

    private ReqIfReader(Path file) {
        this.file = file;
    }

    static List<DocumentItem> read(Path file) throws IOException, InputException {
        var reader = new ReqIfReader(file);
        if (hasExtension(file.toString(), ".reqifz")) {
            reader.parseArchive();
        } else {
            reader.parse(Files.newInputStream(file), "");
        }
        return reader.items();
    }

    private static boolean hasExtension(String path, String extension) {
        return path.toLowerCase(Locale.ROOT).endsWith(extension);
    }

    private void parseArchive() throws IOException, InputException {
        try (var archive = new ZipArchive(file)) {
            List<String> paths = archive.paths().stream()
                    .filter(path -> hasExtension(path, ".reqif") && !path.startsWith("__MACOSX/"))
                    .toList();
            if (paths.isEmpty()) {
                throw DocumentErrors.problem(file, " holds no .reqif file", CURE);
            }
            long bytes = 0;
            for (String path : paths) {
                bytes += Math.clamp(archive.size(path), 0, DocumentErrors.MOST_BYTES + 1);
                DocumentErrors.requireSize(file, bytes);
            }
            for (String path : paths) {
                parse(archive.open(path), " of " + path);
            }
        }
    }

    /** {@code entry} follows a line's number in messages. */
    private void parse(InputStream contents, String entry) throws IOException, InputException {
        try (contents) {
            XMLStreamReader xml = XmlElement.stream(contents);
            while (xml.getEventType() != XMLStreamConstants.START_ELEMENT) {
                xml.next();
            }
            if (!xml.getLocalName().equals("REQ-IF")) {
                throw DocumentErrors.problem(
                        file, " is no ReqIF: the root element" + entry + " is " + xml.getLocalName(), CURE);
            }
            parser.parse(xml, entry);
            // An archive checks an entry at its end.
            while (xml.hasNext()) {
                xml.next();
            }
        } catch (XMLStreamException failure) {
            throw DocumentErrors.problem(
                    file,
                    " is broken" + XmlElement.explain(failure).replaceFirst(":", Matcher.quoteReplacement(entry) + ":"),
                    CURE);
        }
    }

    /** Those of each specification in its order, and then those that are in none. */
    private List<DocumentItem> items() {
        List<ReqIfParser.Element> objects = List.copyOf(parser.objects.values());
        var conventions = new Conventions(
                objects.stream().anyMatch(object -> ItemAttributes.namesNoRequirement(name(object.type))),
                objects.stream().anyMatch(object -> attributes(object).text().isPresent()),
                objects.stream()
                        .flatMap(object -> attributes(object).get("Name").stream())
                        .collect(Collectors.groupingBy(Identifiers::key, Collectors.counting())));
        var left = new LinkedHashMap<>(parser.objects);
        var items = new ArrayList<DocumentItem>();
        for (ReqIfParser.Element specification : parser.specifications) {
            // DOORS counts the objects of each module from 1.
            String prefix = attributes(specification)
                    .get("ReqIF.Prefix")
                    .orElse(parser.specifications.size() > 1 ? specification.longName + " " : "");
            specification.members.forEach((identifier, inTable) -> Optional.ofNullable(left.remove(identifier))
                    .filter(_ -> !inTable)
                    .flatMap(object -> item(object, prefix, conventions))
                    .ifPresent(items::add));
        }
        left.values().forEach(object -> item(object, "", conventions).ifPresent(items::add));
        return items;
    }

    private Optional<DocumentItem> item(ReqIfParser.Element object, String prefix, Conventions conventions) {
        ItemAttributes attributes = attributes(object);
        if (ItemAttributes.namesNoRequirement(name(object.type))
                || attributes.isExcluded()
                || (attributes.isBareHeading() && !conventions.typedHeadings())) {
            return Optional.empty();
        }
        String id = attributes
                .id()
                .map(own -> ItemAttributes.isNumber(own) ? (prefix + own).strip() : own)
                .or(() -> attributes
                        .get("Name")
                        .filter(name -> conventions.names().getOrDefault(Identifiers.key(name), 0L) == 1))
                .orElse(object.identifier);
        String text = attributes
                .text()
                .or(() -> attributes.longestPhrase().filter(_ -> !conventions.namedTexts()))
                .or(attributes::title)
                .orElse("");
        return Optional.of(new DocumentItem(id, text, object.place));
    }

    private ItemAttributes attributes(ReqIfParser.Element element) {
        var attributes = new ItemAttributes();
        element.values.forEach(value ->
                attributes.put(name(value.definition()), value.item().isEmpty() ? value.text() : name(value.item())));
        attributes.put("Description", element.description);
        attributes.put("Name", element.longName);
        return attributes;
    }

    private String name(String identifier) {
        return parser.names.getOrDefault(identifier, "");
    }
}
