package org.tspec.export.internal;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.tspec.core.trace.Numbers;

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

    /** The text as it is written in an attribute, or in HTML. */
    static String escaped(String text) {
        return fit(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** Sets an attribute to any text, and returns this element. */
    public XmlBuilder with(String attribute, String value) {
        attributes.put(attribute, escaped(value));
        return this;
    }

    /** Sets an attribute to an {@code xs:double} that reads back exactly, and returns this element. */
    public XmlBuilder withNumber(String attribute, double value) {
        return with(attribute, number(value));
    }

    static String number(double value) {
        return Numbers.isLargeInteger(value)
                ? Numbers.exact(value)
                : Double.toString(value).replace("Infinity", "INF");
    }

    /** Appends an element, and returns that new element. */
    public XmlBuilder child(String childName) {
        children.add(new XmlBuilder(childName));
        return children.getLast();
    }

    /** The indented document with this root, in UTF-8. */
    public byte[] bytes() {
        var text = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        write(text, "");
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private void write(StringBuilder text, String indent) {
        text.append(indent + "<" + name);
        attributes.forEach((attribute, value) -> text.append(" " + attribute + "=\"" + value + "\""));
        text.append(children.isEmpty() ? "/>\n" : ">\n");
        children.forEach(child -> child.write(text, indent + "  "));
        text.append(children.isEmpty() ? "" : indent + "</" + name + ">\n");
    }
}
