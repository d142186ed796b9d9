package org.tspec.export.internal;

import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** An XML element under construction. Names are written as given, so a prefix is declared like any attribute. */
public final class XmlBuilder {
    /** What XML forbids, or an attribute would not keep. */
    private static final Pattern UNFIT = Pattern.compile("[\\x00-\\x1f\\p{Cs}\\x{fffe}\\x{ffff}]");

    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<XmlBuilder> children = new ArrayList<>();

    public XmlBuilder(String name) {
        this.name = name;
    }

    /** The text as an attribute keeps it: with a space for each control character. */
    public static String fit(String text) {
        return UNFIT.matcher(text).replaceAll(" ");
    }

    /** Sets an attribute to any text, and returns this element. */
    public XmlBuilder with(String attribute, String value) {
        attributes.put(attribute, fit(value));
        return this;
    }

    /** Sets an attribute to an {@code xs:double} that reads back exactly, and returns this element. */
    public XmlBuilder withNumber(String attribute, double value) {
        return with(attribute, Double.toString(value).replace("Infinity", "INF"));
    }

    /** Appends an element, and returns that new element. */
    public XmlBuilder child(String childName) {
        children.add(new XmlBuilder(childName));
        return children.getLast();
    }

    /** The indented document with this root, in UTF-8. */
    public byte[] bytes() {
        var text = new StringWriter();
        try {
            XMLStreamWriter writer = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            writer.writeStartDocument("UTF-8", "1.0");
            write(writer, "\n");
            writer.writeEndDocument();
            writer.close();
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException("a string takes any document", impossible);
        }
        return (text + "\n").getBytes(StandardCharsets.UTF_8);
    }

    private void write(XMLStreamWriter writer, String lineStart) throws XMLStreamException {
        writer.writeCharacters(lineStart);
        if (children.isEmpty()) {
            writer.writeEmptyElement(name);
        } else {
            writer.writeStartElement(name);
        }
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            writer.writeAttribute(attribute.getKey(), attribute.getValue());
        }
        for (XmlBuilder child : children) {
            child.write(writer, lineStart + "  ");
        }
        if (!children.isEmpty()) {
            writer.writeCharacters(lineStart);
            writer.writeEndElement();
        }
    }
}
