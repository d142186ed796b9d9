package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.ssp.SspReader;
import org.tspec.fmi.ssp.SspSystem;

/** Arrays, mappings, dictionaries, variants and the top system's connectors in SSP archives. */
class SspStructureTest {
    /** As in "a.y -> b.u", with further attributes in brackets and a transformation in braces. */
    private static final Pattern CONNECTION =
            Pattern.compile("(?:(\\w+)\\.)?(\\w+) -> (?:(\\w+)\\.)?(\\w+)(?: \\[([^\\]]*)\\])?(?: \\{([^}]*)\\})?;?");

    private static final String PROBES = """
            <Component name="a" source="resources/Probe.fmu"/><Component name="b" source="resources/Probe.fmu"/>""";
    private static final String ARRAYS = PROBES.replace("Probe", "Lag3");

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Probe", "Lag3");
        Archives.edit(sandbox, "Lag3", "</ModelVariables>", """
                <UInt64 name="n" valueReference="90" causality="structuralParameter" start="2"/>
                <Float64 name="A" valueReference="91" causality="input" start="0">
                <Dimension start="1"/><Dimension valueReference="90"/></Float64>
                <Float64 name="B" valueReference="92" causality="output"><Dimension start="1"/><Dimension start="2"/></Float64>
                <Float64 name="k" valueReference="93" causality="parameter" start="0" unit="m"><Dimension valueReference="90"/></Float64>
                <String name="s" valueReference="94" causality="parameter"><Dimension start="2"/></String>
                </ModelVariables>""");
    }

    private static String connections(String text) {
        return "<Connections>"
                + CONNECTION
                        .matcher(text)
                        .replaceAll(
                                "<Connection startElement='$1' startConnector='$2' endElement='$3' endConnector='$4' $5>$6</Connection>")
                + "</Connections>";
    }

    private static String binding(String parameters) {
        return "<ParameterBindings><ParameterBinding><ParameterValues><ParameterSet><Parameters>" + parameters
                + "</Parameters></ParameterSet></ParameterValues></ParameterBinding></ParameterBindings>";
    }

    private static String structure(String elements, String connections, String more) {
        return """
                <SystemStructureDescription version="2.0" name="Base"><System name="top">%s<Elements>%s</Elements>%s</System>
                <Enumerations><Enumeration name="Mode"><Item name="ECO" value="5"/></Enumeration></Enumerations>
                </SystemStructureDescription>""".formatted(more, elements, connections(connections));
    }

    private void pack(String elements, String connections, String more) throws IOException {
        Archives.ssp(sandbox, Map.of("SystemStructure.ssd", structure(elements, connections, more)), "Probe", "Lag3");
    }

    private SspSystem read() throws InputException {
        return SspReader.read(sandbox.path("system.ssp"));
    }

    private List<String> wiring() throws InputException {
        return read().connections().stream()
                .map(link -> link.source().name() + " -> " + link.target().name()
                        + (link.transforms() ? " gain " + Numbers.exact(link.gain()) : ""))
                .toList();
    }

    private List<String> settings() throws InputException {
        return read().settings().stream()
                .map(set ->
                        set.target().name() + "=" + (set.text().isEmpty() ? Numbers.exact(set.number()) : set.text()))
                .toList();
    }

    @Test
    void arraysAreConnectedWholeOrByElementAlsoThroughASystem() throws Exception {
        String through = """
                <System name="bus"><Connectors><Connector name="in" kind="input"><Real/><Dimension/></Connector>
                <Connector name="out" kind="output"><Real/><Dimension/></Connector></Connectors>%s</System>""".formatted(connections("in -> out"));
        pack(ARRAYS + through, """
                a.B -> bus.in; bus.out -> b.A; b.B -> a.u [startIndices='1 2']; b.y -> a.A [endIndices='1 1']""", "");
        assertThat(wiring())
                .containsExactly("a.B[1,1] -> b.A[1,1]", "a.B[1,2] -> b.A[1,2]", "b.B[1,2] -> a.u", "b.y -> a.A[1,1]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a.B -> b.u                                  | 'b.u' takes 1 of the 2 values that it is sent
            a.y -> b.A                                  | 'a.y' has no element [1,1]
            a.B -> b.u [startIndices='1 3']             | 'a.B' has no element [1,3]
            a.B -> b.u [startIndices='0 1']             | 'a.B' has no element [0, 1]
            a.B -> b.A [startIndices='1 1']             | one element feeds the whole array 'b.A'
            a.B -> b.A; a.y -> b.A [endIndices='1 1']   | 'b.A[1,1]' is driven by both 'a.B' and 'a.y'
            """)
    void arraysMustFit(String connections, String message) throws IOException {
        pack(ARRAYS, connections, "");
        assertThatThrownBy(this::read).hasMessageContaining(message);
    }

    @Test
    void arraysGetTheirSizesFirstAndThenTheirValues() throws Exception {
        pack(ARRAYS, "", binding("""
                <Parameter name="a.k"><Float64 value="250 INF -INF" unit="mm"/><Dimension size="3"/></Parameter>
                <Parameter name="a.n"><UInt64 value="3"/></Parameter>
                <Parameter name="b.s"><String><Value value="x y"/><Value value="z"/></String><Dimension size="2"/></Parameter>"""));
        assertThat(settings()).containsExactly("a.k[1]=0.25", "a.k[2]=inf", "a.k[3]=-inf", "b.s[1]=x y", "b.s[2]=z");
    }

    @Test
    void aParameterFileOfItsOwnHasArraysAndInfinityToo() throws IOException {
        sandbox.write("p.ssv", """
                <ParameterSet><Parameters><Parameter name="k"><Real value="250 INF" unit="mm"/><Dimension size="2"/></Parameter>
                </Parameters></ParameterSet>""");
        Sandbox.Ended ended = sandbox.check(
                "system S { fmu a = \"Lag3.fmu\"  output y = a.y }  test T on S { duration 1 s  set from \"p.ssv\" }");
        assertThat(ended.status()).as(ended.err()).isZero();
    }

    @Test
    void anExportHasOneConnectorForAnArray() throws Exception {
        Archives.edit(sandbox, "Lag3", "(name=\"[uy]\"[^>]*)/>", "$1><Dimension start=\"1\"/></Float64>");
        Path spec = sandbox.write("spec.tspec", """
                system S { fmu a = "Lag3.fmu"  timestep 1 s  input u = a.`u[1]`  output y = a.`y[1]` }
                test T on S { duration 1 s  drive u = 2  expect always y < 3 }  campaign C { include T }""");
        Sandbox.Ended ended = sandbox.tspec("export", spec, "--out", sandbox.path("export"));
        assertThat(ended.status()).as(ended.err()).isZero();
        try (FileSystem zip = FileSystems.newFileSystem(sandbox.path("export/tests/T/T.ssp"))) {
            assertThat(zip.getPath("SystemStructure.ssd"))
                    .content()
                    .contains("endConnector=\"u\" endIndices=\"1\"", "<ssc:Dimension size=\"1\"/>")
                    .doesNotContain("[1]");
            assertThat(zip.getPath("resources/parameters.ssv")).content().contains("name=\"a.u\"", "Dimension");
        }
    }

    @Test
    void anItemNeedsNoNameOfItsEnumeration() throws Exception {
        pack(PROBES, "", binding("<Parameter name='a.offset'><Enumeration value='ECO'/></Parameter>"));
        assertThat(settings()).containsExactly("a.offset=5");
    }

    @Test
    void aDictionaryCarriesASignalIntoAnotherSystemInItsUnit() throws Exception {
        String reference = """
                <SignalDictionaryReference name="%s" dictionary="bus"><Connectors><Connector name="t" kind="%s"/></Connectors>
                </SignalDictionaryReference>""";
        String inner = "<System name='in'><Elements>%s</Elements>%s</System>"
                .formatted(PROBES + reference.formatted("read", "inout"), connections("read.t -> a.u; b.u -> read.t"));
        pack(PROBES + reference.formatted("write", "input") + inner, "a.clock -> write.t", """
                <SignalDictionaries><SignalDictionary name="bus"><SignalDictionary>
                <DictionaryEntry name="t"><Real unit="ms"/></DictionaryEntry>
                </SignalDictionary></SignalDictionary></SignalDictionaries>""");
        assertThat(wiring()).containsExactly("a.clock -> in.a.u gain 1000", "a.clock -> in.b.u gain 1000");
    }

    @Test
    void aComponentMayBeAnotherArchiveWhoseValuesItOverrides() throws Exception {
        String gain = "<Parameter name='%s.gain'><Real value='%d'/></Parameter>";
        pack(PROBES, "a.echo -> b.u", binding(gain.formatted("a", 2) + gain.formatted("b", 3)));
        Files.move(sandbox.path("system.ssp"), sandbox.path("inner.fmu"));
        String component =
                "<Component name='sub' type='application/x-ssp-package' source='resources/inner.fmu'>%s</Component>";
        Archives.ssp(
                sandbox,
                Map.of("SystemStructure.ssd", structure(component.formatted(binding(gain.formatted("b", 4))), "", "")),
                "inner");
        assertThat(wiring()).containsExactly("sub.a.echo -> sub.b.u");
        assertThat(settings()).containsExactly("sub.a.gain=2", "sub.b.gain=4");
    }

    @Test
    void itemsAreMappedByTheirNames() throws Exception {
        Archives.enumerate(sandbox, "Probe", "gear|gearEcho", 1, 10, 20);
        String mapping = """
                a.gearEcho -> b.gear {<EnumerationMappingTransformation><MapEntry source="ECO" target="%s"/>
                </EnumerationMappingTransformation>}""";
        pack(PROBES, mapping.formatted("SPORT"), "");
        assertThat(read().connections().getFirst().transformation().mapping())
                .isEqualTo(Map.of(1.0, 1.0, 10.0, 20.0, 20.0, 20.0));
        pack(PROBES, mapping.formatted("RACE"), "");
        assertThatThrownBy(this::read).hasMessageContaining("'b.gear' has no item 'RACE'");
    }

    /** The input feeds a.u as it is and b.u twice; the output shows the clock in ms. */
    @Test
    void theTopConnectorsAreSignalsWithAllOnTheirWayAlsoAfterAnExport() throws Exception {
        pack(PROBES, """
                u -> a.u; u -> b.u {<LinearTransformation factor="2" offset="1"/>}; a.clock -> t; b.echo -> y;
                gear -> a.gear {<IntegerMappingTransformation><MapEntry source="1" target="7"/></IntegerMappingTransformation>};
                a.gearEcho -> b.gear {<IntegerMappingTransformation><MapEntry source="7" target="-3"/></IntegerMappingTransformation>};
                a.enableEcho -> b.enable {<BooleanMappingTransformation><MapEntry source="false" target="true"/></BooleanMappingTransformation>}""", """
                <Connectors><Connector name="u" kind="input"/><Connector name="gear" kind="input"/>
                <Connector name="t" kind="output"><Real unit="ms"/></Connector><Connector name="y" kind="output"/></Connectors>""");
        Sandbox.Ended ended = sandbox.run("""
                system S {
                    ssp "system.ssp"  timestep 500 ms
                    input u = ssp.u  input gear = top.gear  output t = ssp.t  output y = top.y
                    output first = a.echo  output mapped = b.gearEcho  output on = b.enableEcho
                }
                test T on S { duration 1 s  drive u = 3  drive gear = 1 + step(0.5 s)  expect always t < 1200 and y < 9 and mapped < 3 }
                campaign C { include T }""");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
        Map<String, double[]> trace = sandbox.trace("T");
        assertThat(trace.get("t")).containsExactly(0, 500, 1000);
        assertThat(trace.get("first")).containsOnly(3);
        assertThat(trace.get("y")).containsOnly(7);
        assertThat(trace.get("mapped")).containsExactly(-3, -3, 2);
        assertThat(trace.get("on")).containsOnly(1);

        sandbox.tspec("export", sandbox.path("spec.tspec"), "--out", sandbox.path("export"));
        Files.copy(sandbox.path("export/tests/T/T.ssp"), sandbox.path("T.ssp"));
        assertThat(SspReader.read(sandbox.path("T.ssp")).connections())
                .filteredOn(link -> !link.transformation().isIdentity())
                .extracting(link -> link.target().name() + " "
                        + Numbers.exact(link.transformation().apply(7)))
                .containsExactlyInAnyOrder("b.u 15", "a.gear 7", "b.gear -3", "b.enable 7", "tester.t 7000");
    }

    @Test
    void aSpecChoosesAVariant() throws Exception {
        String other = structure(PROBES.replace("\"b\"", "\"c\""), "", "").replace("Base", "Sport car");
        Archives.ssp(sandbox, Map.of("SystemStructure.ssd", structure(PROBES, "", ""), "B.ssd", other), "Probe");
        String spec = "system S { ssp \"system.ssp\" variant \"%s\"  timestep 1 s  output y = c.echo }";
        assertThat(sandbox.check(spec.formatted("B.ssd")).status()).isZero();
        assertThat(sandbox.check(spec.formatted("Sport car")).status()).isZero();
        assertThat(sandbox.check(spec.formatted("Base")).status()).isEqualTo(2);
        assertThat(sandbox.check(spec.formatted("C")).err()).contains("has no variant 'C'", "B.ssd");
    }

    @Test
    void aSpecOverridesAUnitThatDoesNotConvert() throws Exception {
        Archives.edit(sandbox, "Probe", "(name=\"(?:gain|u)\"[^>]*>\\s*<Real)", "$1 unit=\"m\"");
        pack(
                PROBES,
                "a.clock -> b.u",
                binding("<Parameter name='b.gain'><Real value='250' unit='millim'/></Parameter>"));
        String spec =
                "system S { ssp \"system.ssp\" %s  timestep 1 s  output y = b.echo }  test T on S { duration 2 s }";
        String connect = " connect a.clock -> b.u gain 4";
        assertThat(sandbox.check(spec.formatted(connect)).err())
                .contains("cannot convert millim to m", "unit \"millim\" = \"m\"", "set b.gain");
        assertThat(sandbox.check(spec.formatted("set b.gain = 1")).err())
                .contains("cannot convert s to m", "connect a.clock -> b.u");
        assertThat(sandbox.check(spec.formatted("set b.gain = 1" + connect)).status())
                .isZero();
        Sandbox.Ended ended = sandbox.run(spec.formatted("unit \"millim\" = \"mm\"" + connect));
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(sandbox.trace("T").get("y")[2]).isCloseTo(2, within(1e-12));
    }
}
