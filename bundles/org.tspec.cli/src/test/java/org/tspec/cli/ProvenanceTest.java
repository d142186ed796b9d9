package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.io.output.ToolVersion;
import org.tspec.runner.api.SpecCase;
import org.tspec.runner.api.SpecResults;
import org.tspec.runner.api.SpecRun;
import org.xml.sax.InputSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The results say what was tested, and what was not. */
class ProvenanceTest {
    private static final String SYSTEM =
            "system S { fmu lag = \"Lag.fmu\"  timestep 100 ms  input u = lag.u  output y = lag.y }\n";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Controller", "Plant", "Sensor");
    }

    private JsonNode results() {
        return JsonMapper.shared().readTree(sandbox.path("out/results.json"));
    }

    private String junit(String path) throws XPathExpressionException {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        new InputSource(sandbox.path("out/junit.xml").toUri().toString()));
    }

    private String property(String name) throws XPathExpressionException {
        return junit("//property[@name='" + name + "']/@value");
    }

    private String sha256(String file) throws Exception {
        return HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(sandbox.path(file))));
    }

    @Test
    void aTestWithoutExpectationIsCompletedEverywhere() throws Exception {
        Sandbox.Ended ended = sandbox.run(
                SYSTEM + "test Look on S { duration 1 s  drive u = 1 }",
                "--events",
                sandbox.path("events").toString());

        // The step response is 1 - exp(-5 t).
        String found = "no 'expect', so nothing was judged; y ranges from 0 to 0.9933 and ends at 0.9933";
        assertThat(ended.status()).isZero();
        assertThat(ended.out().lines().findFirst().orElseThrow())
                .startsWith("completed test Look")
                .endsWith(found);
        assertThat(ended.out()).contains("1 job: 1 completed").doesNotContain("passed");
        assertThat(results().get("verdict").asString()).isEqualTo("completed");
        assertThat(junit("//testcase/skipped/@message")).isEqualTo(found);
        assertThat(sandbox.path("events")).content().contains("\"completed\"").doesNotContain("passed");

        SpecResults api =
                SpecRun.of(sandbox.path("spec.tspec")).out(sandbox.path("api")).run();
        api.assertPassed();
        assertThat(api.cases()).singleElement().matches(SpecCase::isCompleted);
    }

    @Test
    void theResultsNameTheFmuThatRanAndEveryWarning() throws Exception {
        Files.copy(sandbox.path("Lag.fmu"), sandbox.path("Next.fmu"));
        EditedFmu.describe(
                sandbox.path("Next.fmu"),
                xml -> xml.replaceAll("\\s(generationTool|generationDateAndTime)=\"[^\"]*\"", "")
                        .replace(
                                "<fmiModelDescription",
                                "<fmiModelDescription version=\"2.&lt;b\" generationTool=\"Tool 9\""
                                        + " generationDateAndTime=\"2020-01-02T03:04:05Z\""));
        Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);

        Sandbox.Ended ended = sandbox.run(SYSTEM + """
                requirement Forgotten on S "REQ-9": always y < 0
                requirement Used on S: always y < 2
                system Unused { fmu sensor = "Sensor.fmu" }
                test T on S { duration 1 s  drive u = 1  expect Used }
                """, "--fmu", "Lag.fmu=" + sandbox.path("Next.fmu"));

        assertThat(ended.out())
                .as(ended.err())
                .contains("No job expects the requirement \"REQ-9\"")
                .doesNotContain("\"Used\"");
        assertThat(results().get("tool").asString()).isEqualTo(ToolVersion.current());
        assertThat(property("tool")).isEqualTo(ToolVersion.current());
        assertThat(results().get("fmus")).hasSize(1);
        for (Map.Entry<String, String> field : Map.of(
                        "file", "Next.fmu",
                        "sha256", sha256("Next.fmu"),
                        "modelName", "Lag",
                        "version", "2.<b",
                        "generationTool", "Tool 9",
                        "generationDateAndTime", "2020-01-02T03:04:05Z")
                .entrySet()) {
            assertThat(results().at("/fmus/0/" + field.getKey()).asString()).isEqualTo(field.getValue());
            assertThat(property("fmu.1." + field.getKey())).isEqualTo(field.getValue());
        }
        assertThat(results().get("warnings").valueStream().map(JsonNode::toString))
                .contains("{\"file\":\"spec.tspec\",\"line\":2,"
                        + "\"message\":\"no job expects the requirement 'REQ-9', so it is not tested\"}");
        assertThat(junit("count(//property[contains(@value, 'REQ-9')])")).isEqualTo("1");
        String report = Files.readString(sandbox.path("out/report.html"));
        assertThat(report).contains(sha256("Next.fmu"), "REQ-9");
        Matcher time = Pattern.compile("\"time\":\"(\\d{4}-[^\"]*)\"").matcher(report);
        assertThat(time.find()).isTrue();
        assertThat(Instant.parse(time.group(1))).isBetween(start, Instant.now());
        assertThat(junit("/*/@timestamp") + "Z").isEqualTo(time.group(1));
    }

    @Test
    void theFmusOfAnSspAndItsWarningsAreNamedWithoutAPathOfTheMachine() throws Exception {
        Path sources = Sandbox.ROOT.resolve("bundles/org.tspec.cli/src/test/resources/ssp");
        Archives.ssp(
                sandbox,
                Map.of(
                        "SystemStructure.ssd",
                        Files.readString(sources.resolve("SystemStructure.ssd"))
                                .replaceFirst(
                                        "<ssv:Parameters>",
                                        "$0<ssv:Parameter name='wingSpan'><ssv:Real value='1'/></ssv:Parameter>"),
                        "resources/site values.ssv",
                        Files.readString(sources.resolve("values.ssv"))),
                "Controller",
                "Plant",
                "Sensor");

        Sandbox.Ended ended = sandbox.run("""
                system S { ssp "system.ssp"  timestep 5 ms  input target = controller.target  output x = rig.plant.position }
                test T on S { duration 1 s  expect always x < 99 }
                """);

        assertThat(ended.err()).contains("wingSpan");
        assertThat(results().at("/warnings/0/message").asString()).contains("wingSpan");
        for (String name : Stream.of("Controller", "Plant", "Sensor").toList()) {
            assertThat(results()
                            .get("fmus")
                            .valueStream()
                            .map(fmu -> fmu.get("file").asString() + " "
                                    + fmu.get("sha256").asString()))
                    .contains("system.ssp/" + name + ".fmu " + sha256(name + ".fmu"));
        }
        assertThat(results().toString()).doesNotContain(System.getProperty("java.io.tmpdir"));
    }
}
