package org.tspec.io.requirement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.requirement.RequirementDocument.Entry;

class RequirementDocumentTest {
    private static final String REQIF = """
            <?xml version="1.0" encoding="UTF-8"?>
            <REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:x="http://www.w3.org/1999/xhtml">
            <CORE-CONTENT><REQ-IF-CONTENT>
            <DATATYPES><DATATYPE-DEFINITION-ENUMERATION IDENTIFIER="kinds"><SPECIFIED-VALUES>
              <ENUM-VALUE IDENTIFIER="info" LONG-NAME="Information"/>
            </SPECIFIED-VALUES></DATATYPE-DEFINITION-ENUMERATION></DATATYPES>
            <SPEC-TYPES>
              <SPEC-OBJECT-TYPE IDENTIFIER="object" LONG-NAME="Cruise Document"><SPEC-ATTRIBUTES>
                <ATTRIBUTE-DEFINITION-INTEGER IDENTIFIER="id" LONG-NAME="ReqIF.ForeignID"/>
                <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="text" LONG-NAME="ReqIF.Text"/>
                <ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="chapter" LONG-NAME="ReqIF.ChapterName"/>
                <ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="kind" LONG-NAME="Object Type"/>
                <ATTRIBUTE-DEFINITION-BOOLEAN IDENTIFIER="gone" LONG-NAME="ReqIF.ForeignDeleted"/>
              </SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
              <SPEC-OBJECT-TYPE IDENTIFIER="heading" LONG-NAME="Heading"/>
              <SPECIFICATION-TYPE IDENTIFIER="module"><SPEC-ATTRIBUTES>
                <ATTRIBUTE-DEFINITION-STRING IDENTIFIER="prefix" LONG-NAME="ReqIF.Prefix"/>
              </SPEC-ATTRIBUTES></SPECIFICATION-TYPE>
            </SPEC-TYPES>
            <SPEC-OBJECTS>%s</SPEC-OBJECTS>
            <SPECIFICATIONS>%s</SPECIFICATIONS>
            </REQ-IF-CONTENT></CORE-CONTENT>
            </REQ-IF>
            """;

    @TempDir
    Path folder;

    private static String plain(String definition, String value) {
        return """
                <ATTRIBUTE-VALUE-STRING THE-VALUE="%s"><DEFINITION>
                <ATTRIBUTE-DEFINITION-STRING-REF>%s</ATTRIBUTE-DEFINITION-STRING-REF></DEFINITION></ATTRIBUTE-VALUE-STRING>
                """.formatted(value, definition);
    }

    private static String xhtml(String definition, String value) {
        return """
                <ATTRIBUTE-VALUE-XHTML><DEFINITION><ATTRIBUTE-DEFINITION-XHTML-REF>%s</ATTRIBUTE-DEFINITION-XHTML-REF></DEFINITION>
                <THE-VALUE><x:div>%s</x:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>
                """.formatted(definition, value);
    }

    private static String object(String key, String type, String id, String values) {
        return """
                <SPEC-OBJECT IDENTIFIER="%s"><VALUES>%s</VALUES><TYPE><SPEC-OBJECT-TYPE-REF>%s</SPEC-OBJECT-TYPE-REF></TYPE></SPEC-OBJECT>
                """.formatted(key, plain("id", id) + values, type);
    }

    /** Its children come before its object, as from ProR. */
    private static String node(String key, String children) {
        return "<SPEC-HIERARCHY><CHILDREN>%s</CHILDREN><OBJECT><SPEC-OBJECT-REF>%s</SPEC-OBJECT-REF></OBJECT></SPEC-HIERARCHY>"
                .formatted(children, key);
    }

    private static String specification(String name, String values, String nodes) {
        return "<SPECIFICATION LONG-NAME=\"%s\"><VALUES>%s</VALUES><CHILDREN>%s</CHILDREN></SPECIFICATION>"
                .formatted(name, values, nodes);
    }

    private List<Entry> read(String name, String text) throws IOException, InputException {
        return RequirementDocument.read(Files.writeString(folder.resolve(name), text))
                .entries();
    }

    private Path zip(String name, Map<String, String> files) throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return folder.resolve(name);
    }

    @Test
    void aModuleOfDoorsHasNumbersAPrefixAndObjectsThatAreNoRequirements() throws IOException, InputException {
        String information = """
                <ATTRIBUTE-VALUE-ENUMERATION><VALUES><ENUM-VALUE-REF>info</ENUM-VALUE-REF></VALUES><DEFINITION>
                <ATTRIBUTE-DEFINITION-ENUMERATION-REF>kind</ATTRIBUTE-DEFINITION-ENUMERATION-REF></DEFINITION></ATTRIBUTE-VALUE-ENUMERATION>
                """;
        String objects = object("a", "object", "1", xhtml("chapter", "Braking") + xhtml("text", " "))
                + object(
                        "b",
                        "object",
                        "2",
                        xhtml(
                                "text",
                                "It <x:b>shall</x:b> stay\n  &lt; 3 m/s<x:sup>2</x:sup>:<x:ul><x:li><x:p>up</x:p></x:li><x:li>down</x:li></x:ul>"))
                + object("c", "object", "7", xhtml("text", "First."))
                + object("d", "object", "3", xhtml("text", "A remark.") + information)
                + object("e", "object", "4", xhtml("text", "Deleted.") + plain("gone", "true"))
                + object("f", "object", "5", xhtml("text", "A cell."));
        String cell = node("f", "").replace("<SPEC-HIERARCHY>", "<SPEC-HIERARCHY IS-TABLE-INTERNAL=\"true\">");
        String module = specification(
                "Cruise",
                plain("prefix", "SYS-"),
                node("a", node("c", node("b", cell)) + node("d", "") + node("e", "")));

        assertThat(read("doors.reqif", REQIF.formatted(objects, module)))
                .containsExactly(
                        new Entry("SYS-7", "First."), new Entry("SYS-2", "It shall stay < 3 m/s^2:\n- up\n- down"));
    }

    @Test
    void whereHeadingsHaveATypeAChapterNameIsATitle() throws IOException, InputException {
        String objects = object("a", "heading", "CC-1", xhtml("chapter", "Braking") + xhtml("text", "Of this section."))
                + object("b", "object", "CC-2", xhtml("chapter", "Cut") + xhtml("text", "The brake cuts the throttle."))
                + object("c", "object", "CC-3", xhtml("chapter", "Only a title"));

        assertThat(read("polarion.ReqIF", REQIF.formatted(objects, "")))
                .containsExactly(new Entry("CC-2", "The brake cuts the throttle."), new Entry("CC-3", "Only a title"));
    }

    @Test
    void withoutUsualAttributesAnObjectGoesByAUniqueNameAndItsLongestPhrase() throws IOException, InputException {
        String objects = (object("a", "object", "", xhtml("own", "It shall stop."))
                        + object("b", "object", "", "")
                        + object("c", "object", "", ""))
                .replace("\"a\"", "\"a\" LONG-NAME=\"Stop\"")
                .replaceAll("\"[bc]\"", "$0 LONG-NAME=\"Twin\"");

        assertThat(read("own.reqif", REQIF.formatted(objects, "")))
                .containsExactly(new Entry("Stop", "It shall stop."), new Entry("b", "Twin"), new Entry("c", "Twin"));
    }

    @Test
    void theModulesOfAnArchiveKeepTheirNumbersApart() throws IOException, InputException {
        Path archive = zip(
                "both.reqifz",
                Map.of(
                        "a/car.reqif",
                                REQIF.formatted(
                                        object("a", "object", "1", xhtml("text", "One.")),
                                        specification("Car", "", node("a", ""))),
                        "brake.reqif",
                                REQIF.formatted(
                                        object("b", "object", "1", xhtml("text", "Two.")),
                                        specification("Brake", "", node("b", ""))),
                        "picture.png", "no XML"));

        assertThat(RequirementDocument.read(archive).entries())
                .containsExactly(new Entry("Car 1", "One."), new Entry("Brake 1", "Two."));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {",! UTF-8", ";! windows-1252", "'\t'! UTF-16", "|! UTF-8"})
    void aTableReadsAsSpreadsheetsSaveIt(String separator, String charset) throws IOException, InputException {
        String table = """
                Cruise control, version 3

                No.~Req. ID~Object Heading~Object Text~Type
                1~~~Braking~
                2~REQ-1~~"Below 5 °C, it says ""ice"";
                at once."~Requirement
                3~REQ-2~Speed~~
                4~REQ-3~~A remark~Information
                5~ REQ-4 ~~A 5" display.~
                ~3 Display~~~
                ~~~~
                """.replace("~", separator).replace("\n", "\r\n");
        Path file = Files.writeString(folder.resolve("table.csv"), table, Charset.forName(charset));

        assertThat(RequirementDocument.read(file).entries())
                .containsExactly(
                        new Entry("REQ-1", "Below 5 °C, it says \"ice\";\nat once."),
                        new Entry("REQ-4", "A 5\" display."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a.csv    | ID,Text/R-1,a/r_1,b   | 'r_1' to two requirements, in row 2 and in row 3
            a.csv    | ID,Text/R-1,a, b      | row 2, has more cells
            a.csv    | ID,Text/R-1,a/R-2,"b  | double quote after row 2
            a.csv    | ID,Text/,Heading      | has no requirement
            a.csv    | time,u/0,1            | no row that names a column of identifiers
            a.reqif  | <REQ-IF>/<A>          | is broken at line 2
            a.reqif  | <RIF></RIF>           | is no ReqIF
            a.reqif  | ~~                    | is broken
            a.reqifz | no archive            | cannot be read
            """)
    void aMistakeIsNamed(String name, String lines, String message) {
        assertThatThrownBy(() -> read(name, lines.replaceAll("(?<!<)/", "\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, message);
    }
}
