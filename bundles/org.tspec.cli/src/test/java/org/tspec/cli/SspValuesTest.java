package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.fmi.ssp.SspReader;

/** Which value of an SSP archive reaches a variable. */
class SspValuesTest {
    private static final String SPEC = """
            system S { ssp "system.ssp"  timestep 500 ms  output y = sub.d.y  output gear = sub.p.gearEcho  %s }
            test T on S { duration 1 s }""";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Deferred", "Probe");
        Archives.enumerate(sandbox, "Probe", "gear", 1, 10, 20);
        Archives.edit(sandbox, "Deferred", "(name=\"bias\"[^>]*>\\s*<Real)", "$1 unit=\"m\"");
        Archives.edit(sandbox, "Deferred", "<LogCategories>", """
                <UnitDefinitions><Unit name="m"><BaseUnit m="1"/></Unit></UnitDefinitions><LogCategories>""");
    }

    /** {@code values} are as in "a=Real value='1'; b=...", or null for none. */
    private static String binding(String values) {
        return values == null
                ? ""
                : """
                <ParameterBindings><ParameterBinding><ParameterValues><ParameterSet>
                <Parameters>%s</Parameters>
                <Enumerations><Enumeration name="Mode"><Item name="ECO" value="1"/></Enumeration></Enumerations>
                <Units><Unit name="mm"><BaseUnit m="1" factor="0.001"/></Unit></Units>
                </ParameterSet></ParameterValues></ParameterBinding></ParameterBindings>""".formatted(values.replaceAll("([\\w.]+)=([^;]+);? ?", "<Parameter name='$1'><$2/></Parameter>"));
    }

    /** The top system's k leads through the subsystem's k to the bias of d, and its u to the inputs of d and p. */
    private void pack(String top, String sub, String component) throws IOException {
        String connectors = """
                <Connectors><Connector name="k" kind="parameter"/><Connector name="u" kind="input"/></Connectors>""";
        String structure = """
                <SystemStructureDescription version="1.0"><System name="top">%1$s%2$s
                <Elements><System name="sub">%1$s%3$s
                  <Elements>
                    <Component name="d" source="resources/Deferred.fmu">%4$s</Component>
                    <Component name="p" source="resources/Probe.fmu"/>
                  </Elements>
                  <Connections>
                    <Connection startConnector="k" endElement="d" endConnector="bias"/>
                    <Connection startConnector="u" endElement="d" endConnector="u"/>
                    <Connection startConnector="u" endElement="p" endConnector="u"/>
                  </Connections>
                </System></Elements>
                <Connections>
                  <Connection startConnector="k" endElement="sub" endConnector="k"/>
                  <Connection startConnector="u" endElement="sub" endConnector="u"/>
                </Connections>
                </System></SystemStructureDescription>""".formatted(connectors, binding(top), binding(sub), binding(component));
        Archives.ssp(sandbox, Map.of("SystemStructure.ssd", structure), "Deferred", "Probe");
    }

    private double first(String signal) throws IOException {
        Sandbox.Ended ended = sandbox.run(SPEC.formatted(""), "--jobs", "1");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
        return sandbox.trace("T").get(signal)[0];
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                                      | k=Real value='3'      |                                  | 3
            sub.d.bias=Real value='5' | k=Real value='3'      |                                  | 5
            k=Real value='7'          | d.bias=Real value='3' | bias=Real value='1'              | 7
                                      |                       | bias=Real value='250' unit='mm'  | 0.25
            k=Real value='250' unit='mm' |                    |                                  | 0.25
            """)
    void theOutermostValueCountsInTheUnitOfTheFmu(String top, String sub, String component, double bias)
            throws Exception {
        pack(top, sub, component);
        assertThat(SspReader.read(sandbox.path("system.ssp")).settings())
                .singleElement()
                .satisfies(setting -> {
                    assertThat(setting.target().name()).isEqualTo("sub.d.bias");
                    assertThat(setting.number()).isCloseTo(bias, within(1e-15));
                });
    }

    @Test
    void anItemHasTheNumberThatTheFmuGivesIt() throws IOException {
        pack(null, "p.gear=Enumeration value='ECO' name='Mode'", null);
        assertThat(first("gear")).isEqualTo(10);
    }

    @Test
    void aGuessIsSet() throws IOException {
        Archives.edit(sandbox, "Deferred", "(name=\"gain\"[^>]*)\"parameter\"(.*)\"exact\"", "$1\"local\"$2\"approx\"");
        pack("u=Real value='2'", null, "gain=Real value='-3'");
        assertThat(first("y")).isEqualTo(-6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            k=Real value='1'; d.gian=Real value='1' | change the name to 'd.gain'
            k=Real value='1'; gain=Real value='1'   | change the name to 'd.gain'
            other=Real value='1'                    | no variable is named 'sub.other'
            d.y=Real value='1'                      | 'sub.d.y' is an output that its FMU computes
            p.gear=Integer value='7'                | 'sub.p.gear' cannot hold 7
            p.gear=Enumeration value='RACE'         | 'sub.p.gear' has no item 'RACE'
            """)
    void aValueThatWouldBeLostIsRefused(String values, String message) throws IOException {
        pack(null, values, null);
        Sandbox.Ended ended = sandbox.check(SPEC.formatted(""));
        assertThat(ended.err()).contains(message);
        assertThat(ended.status()).isEqualTo(2);
    }

    @Test
    void aValueForAnotherModelIsLeftOut() throws IOException {
        pack(null, "k=Real value='1'; trailer.mass=Real value='1'", null);
        Sandbox.Ended ended = sandbox.check(SPEC.formatted(""));
        assertThat(ended.err()).contains("warning:", "no variable has their names: sub.trailer.mass");
        assertThat(ended.status()).isZero();
    }

    @Test
    void anInputOfTheArchiveIsDrivenAtAllItsTargets() throws IOException {
        pack(null, null, null);
        Sandbox.Ended ended = sandbox.check(SPEC.formatted("input a = sub.d.u"));
        assertThat(ended.err()).contains("error:", "this system does not drive sub.p.u");
        assertThat(sandbox.check(SPEC.formatted("input a = sub.d.u  input b = sub.p.u"))
                        .status())
                .isZero();
    }
}
