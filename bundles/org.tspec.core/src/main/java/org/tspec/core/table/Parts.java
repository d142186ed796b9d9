package org.tspec.core.table;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The XML files in a workbook's archive, read as streams. No entity is ever resolved. */
final class Parts implements Closeable {
    /** Of XML, unpacked. Excel takes about 40 bytes for a number. */
    static final long MOST_BYTES = 512L << 20;

    private final ZipFile zip;
    private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private long bytes;

    /** Is called at the start of each element, and may read on to its end. */
    interface Visitor {
        void element(String name, XMLStreamReader xml) throws XMLStreamException;
    }

    /** The workbook is past a limit, which the message names. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooLarge(String message) {
            super(message);
        }
    }

    Parts(Path file) throws IOException {
        zip = new ZipFile(file.toFile());
        zip.stream().forEach(entry -> entries.put(entry.getName().replace('\\', '/'), entry));
    }

    boolean has(String path) {
        return entries.containsKey(path);
    }

    void read(String path, Visitor visitor) throws IOException, XMLStreamException {
        ZipEntry entry = entries.get(path);
        if (entry == null) {
            throw new IOException("it lacks its part " + path);
        }
        requireRoom(entry.getSize());
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // The JDK counts each &amp; towards these, and the limit on bytes does their job.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try (InputStream in = counted(zip.getInputStream(entry))) {
            XMLStreamReader xml = factory.createXMLStreamReader(in);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    visitor.element(xml.getLocalName(), xml);
                }
            }
        }
    }

    /** The size that an archive declares may be wrong. */
    private InputStream counted(InputStream source) {
        return new FilterInputStream(source) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                bytes += Math.max(0, count);
                requireRoom(0);
                return count;
            }
        };
    }

    private void requireRoom(long more) {
        if (more > MOST_BYTES - bytes) {
            throw new TooLarge("unpacks to more than " + (MOST_BYTES >> 20) + " MiB");
        }
    }

    /** The attribute of this name in any namespace; empty if it is absent. */
    static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
