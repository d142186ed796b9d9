package org.tspec.io.requirement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Gathers the objects and the specifications of ReqIF files in one pass. It resolves no reference, as those may lead to another file. */
final class ReqIfParser {
    /** The elements of XHTML that start and end a line. */
    private static final Set<String> BLOCKS =
            Set.of("p div br hr li dt dd tr pre blockquote caption h1 h2 h3 h4 h5 h6".split(" "));

    private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

    /** The name of each type, attribute and item of an enumeration, by its identifier. */
    final Map<String, String> names = new HashMap<>();

    final Map<String, Element> objects = new LinkedHashMap<>();
    final List<Element> specifications = new ArrayList<>();

    /** An object or a specification. */
    static final class Element {
        final String identifier;
        final String longName;
        final String description;
        final String place;
        final List<Value> values = new ArrayList<>();

        /** The objects of a specification in the order of reading, each with whether it is a part of a table. */
        final Map<String, Boolean> members = new LinkedHashMap<>();

        String type = "";

        private Element(XMLStreamReader xml, String file) {
            identifier = attribute(xml, "IDENTIFIER");
            longName = attribute(xml, "LONG-NAME");
            description = attribute(xml, "DESC");
            place = "line " + xml.getLocation().getLineNumber() + file;
        }
    }

    /**
     * The value of an attribute.
     *
     * @param item the identifier of the first item, if it is of an enumeration
     */
    record Value(String definition, String text, String item) {}

    /** Takes the children of an element one by one. */
    private interface Visitor {
        /** Returns whether it has read the child to its end. If not, it is given the child's children. */
        boolean visit(String name) throws XMLStreamException;
    }

    /** Reads the document of a reader that is at its root. {@code file} follows a line's number in messages. */
    void parse(XMLStreamReader xml, String file) throws XMLStreamException {
        descend(xml, name -> {
            switch (name) {
                case "SPEC-OBJECT" -> {
                    Element object = element(xml, file);
                    objects.putIfAbsent(object.identifier, object);
                }
                case "SPECIFICATION" -> specifications.add(element(xml, file));
                case "TOOL-EXTENSIONS" -> descend(xml, _ -> false);
                default -> {
                    names.put(attribute(xml, "IDENTIFIER"), attribute(xml, "LONG-NAME"));
                    return false;
                }
            }
            return true;
        });
    }

    private static void descend(XMLStreamReader xml, Visitor visitor) throws XMLStreamException {
        int depth = 1;
        while (depth > 0) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT && !visitor.visit(xml.getLocalName())) {
                depth++;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
        }
    }

    private static Element element(XMLStreamReader xml, String file) throws XMLStreamException {
        var element = new Element(xml, file);
        descend(xml, name -> {
            if (name.startsWith("ATTRIBUTE-VALUE-")) {
                element.values.add(value(xml));
            } else if (name.equals("SPEC-OBJECT-TYPE-REF")) {
                element.type = xml.getElementText().strip();
            } else if (name.equals("SPEC-HIERARCHY")) {
                readHierarchy(xml, element.members);
            } else {
                return false;
            }
            return true;
        });
        return element;
    }

    /** A node may name its object after its children. The JDK's parser limits the depth. */
    private static void readHierarchy(XMLStreamReader xml, Map<String, Boolean> members) throws XMLStreamException {
        boolean inTable = Set.of("true", "1").contains(attribute(xml, "IS-TABLE-INTERNAL"));
        var below = new LinkedHashMap<String, Boolean>();
        descend(xml, name -> {
            switch (name) {
                case "SPEC-OBJECT-REF" ->
                    members.putIfAbsent(xml.getElementText().strip(), inTable);
                case "SPEC-HIERARCHY" -> readHierarchy(xml, below);
                default -> {
                    return false;
                }
            }
            return true;
        });
        below.forEach(members::putIfAbsent);
    }

    private static Value value(XMLStreamReader xml) throws XMLStreamException {
        var parts = new HashMap<>(Map.of("text", attribute(xml, "THE-VALUE")));
        descend(xml, name -> {
            if (name.equals("THE-VALUE")) {
                parts.put("text", plainText(xml));
            } else if (name.endsWith("-REF")) {
                parts.putIfAbsent(
                        name.equals("ENUM-VALUE-REF") ? "item" : "definition",
                        xml.getElementText().strip());
            } else {
                return false;
            }
            return true;
        });
        return new Value(
                parts.getOrDefault("definition", ""), parts.getOrDefault("text", ""), parts.getOrDefault("item", ""));
    }

    /** XHTML as lines. What would change its meaning if it were lost is spelt out, as the 2 of a square is. */
    private static String plainText(XMLStreamReader xml) throws XMLStreamException {
        var text = new StringBuilder();
        int depth = 1;
        while (depth > 0) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    depth++;
                    text.append(opening(xml.getLocalName()));
                }
                case XMLStreamConstants.END_ELEMENT -> {
                    depth--;
                    text.append(closing(xml.getLocalName()));
                }
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
                    text.append(WHITE_SPACE.matcher(xml.getText()).replaceAll(" "));
                default -> {}
            }
        }
        return text.toString().replaceAll("\n- \\s+", "\n- ");
    }

    private static String opening(String tag) {
        return switch (tag) {
            case "li" -> "\n- ";
            case "sup" -> "^";
            case "del" -> "[deleted: ";
            case "object", "img" -> " [attachment] ";
            default -> BLOCKS.contains(tag) ? "\n" : "";
        };
    }

    private static String closing(String tag) {
        return switch (tag) {
            case "td", "th" -> " | ";
            case "del" -> "]";
            default -> BLOCKS.contains(tag) ? "\n" : "";
        };
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
}
