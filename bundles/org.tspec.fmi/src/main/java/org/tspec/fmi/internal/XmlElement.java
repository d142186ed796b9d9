package org.tspec.fmi.internal;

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
import org.tspec.io.archive.SafeXml;
import org.tspec.io.text.TextFiles;

/** An element of one of an FMU's XML files. Reading validates nothing, and never resolves an entity. */
public final class XmlElement {
    /** Stands for an element that is absent. */
    public static final XmlElement NONE = new XmlElement("", Map.of(), 0);

    private final String name;
    private final Map<String, String> attributes;
    private final int line;
    private final List<XmlElement> children = new ArrayList<>();
    private final StringBuilder text = new StringBuilder(0);

    private XmlElement(String name, Map<String, String> attributes, int line) {
        this.name = name;
        this.attributes = attributes;
        this.line = line;
    }

    /** The root element. */
    public static XmlElement parse(byte[] contents) throws XMLStreamException {
        XMLInputFactory factory = SafeXml.factory();
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        XMLStreamReader xml = factory.createXMLStreamReader(
                new StringReader(TextFiles.decode(contents).stripLeading()));
        Deque<XmlElement> open = new ArrayDeque<>(List.of(new XmlElement("", Map.of(), 0)));
        while (xml.hasNext()) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    var attributes = new LinkedHashMap<String, String>();
                    for (int index = 0; index < xml.getAttributeCount(); index++) {
                        attributes.put(xml.getAttributeLocalName(index), xml.getAttributeValue(index));
                    }
                    var element = new XmlElement(
                            xml.getLocalName(), attributes, xml.getLocation().getLineNumber());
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

    /** What went wrong in {@link #parse}, to follow the words "is broken". */
    public static String explain(XMLStreamException failure) {
        String cause = String.valueOf(failure.getMessage()).replaceFirst("(?s).*Message: ", "");
        return (failure.getLocation() == null
                        ? ""
                        : " at line " + failure.getLocation().getLineNumber()) + ": " + cause;
    }

    public String name() {
        return name;
    }

    public int line() {
        return line;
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

    public boolean isPresent() {
        return !name.isEmpty();
    }
}
