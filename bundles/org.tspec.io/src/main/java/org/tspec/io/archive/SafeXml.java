package org.tspec.io.archive;

import javax.xml.stream.XMLInputFactory;

/** Parsers for the XML files in an archive. */
public final class SafeXml {
    private SafeXml() {}

    /** Its parsers never resolve an entity. The caller limits the size of the text. */
    public static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // The JDK counts each &quot; towards these, and a large file has more than it allows.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        return factory;
    }
}
