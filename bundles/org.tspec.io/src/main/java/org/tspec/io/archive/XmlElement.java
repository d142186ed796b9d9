package org.tspec.io.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.XmlStreamReader;
import org.tspec.io.text.TextFiles;

/**
 * An element of an XML file, which knows where it stands. Reading validates nothing, and never resolves an entity. The
 * caller limits the size of the file.
 */
public final class XmlElement {
    /** Stands for an element that is absent. */
    public static final XmlElement NONE = new XmlElement("", Map.of(), "", 0);

    private final String name;
    private final Map<String, String> attributes;
    private final String file;
    private final int line;
    private final List<XmlElement> children = new ArrayList<>();
    private final StringBuilder text = new StringBuilder(0);

    private XmlElement(String name, Map<String, String> attributes, String file, int line) {
        this.name = name;
        this.attributes = attributes;
        this.file = file;
        this.line = line;
    }

    /** The root element. {@code file} is how messages name the file. */
    public static XmlElement parse(byte[] contents, String file) throws XMLStreamException {
        XMLInputFactory factory = factory();
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        XMLStreamReader xml = factory.createXMLStreamReader(
                new StringReader(TextFiles.decode(contents).stripLeading()));
        Deque<XmlElement> open = new ArrayDeque<>(List.of(new XmlElement("", Map.of(), file, 0)));
        while (xml.hasNext()) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    var attributes = new LinkedHashMap<String, String>();
                    for (int index = 0; index < xml.getAttributeCount(); index++) {
                        attributes.put(xml.getAttributeLocalName(index), xml.getAttributeValue(index));
                    }
                    String name = xml.getLocalName();
                    var element = new XmlElement(
                            name.substring(name.indexOf(':') + 1),
                            attributes,
                            file,
                            xml.getLocation().getLineNumber());
                    open.getLast().children.add(element);
                    open.addLast(element);
                }
                case XMLStreamConstants.END_ELEMENT -> open.removeLast();
                case XMLStreamConstants.CHARACTERS ->
                    open.getLast().text.append(xml.isWhiteSpace() ? "" : xml.getText());
                default -> {}
            }
        }
        return open.getFirst().children.getFirst();
    }

    /** A parser for a file that may be too large for a tree. */
    public static XMLStreamReader stream(InputStream contents) throws IOException, XMLStreamException {
        // Given bytes that it cannot decode, the JDK's parser would print to the standard error.
        return factory()
                .createXMLStreamReader(XmlStreamReader.builder()
                        .setInputStream(contents)
                        .setLenient(true)
                        .get());
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // The JDK counts each &quot; towards these, and a large file has more than it allows.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        return factory;
    }

    /** What went wrong in {@link #parse}, to follow the words "is broken". */
    public static String explain(XMLStreamException failure) {
        String cause = String.valueOf(failure.getMessage()).replaceFirst("(?s).*Message: ", "");
        return (failure.getLocation() == null
                        ? ""
                        : " at line " + failure.getLocation().getLineNumber()) + ": " + cause;
    }

    /** Without its namespace prefix. */
    public String name() {
        return name;
    }

    public int line() {
        return line;
    }

    /** A message about this element, with its line and its file in front. */
    public String locate(String message) {
        return "line " + line + " of " + file + ": " + message;
    }

    public String text() {
        return text.toString().strip();
    }

    public Set<String> attributeNames() {
        return Collections.unmodifiableSet(attributes.keySet());
    }

    public boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    /** Empty if it is absent. */
    public String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public boolean isTrue(String attribute) {
        return Set.of("true", "1").contains(get(attribute).strip());
    }

    /** The items of an attribute that holds a list. */
    public List<String> words(String attribute) {
        return get(attribute).isBlank()
                ? List.of()
                : List.of(get(attribute).strip().split("\\s+"));
    }

    public List<XmlElement> children() {
        return Collections.unmodifiableList(children);
    }

    public List<XmlElement> children(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** The first child of a name, or {@link #NONE}. */
    public XmlElement child(String childName) {
        return children.stream()
                .filter(child -> child.name.equals(childName))
                .findFirst()
                .orElse(NONE);
    }

    /** The children of a child that is a list, such as {@code Connectors}. */
    public List<XmlElement> items(String list) {
        return child(list).children();
    }

    public boolean isPresent() {
        return !name.isEmpty();
    }
}
