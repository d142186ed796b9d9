package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Imported documents of requirements, and tags. */
class CoverageTest {
    private static final String SYSTEM = """
            system S {
                fmu lag = "Lag.fmu"
                input u = lag.u in [0, 2]
                output y = lag.y
            }
            """;
    private static final String SPEC = "import \"document.csv\"\n" + SYSTEM + """
            requirement Req_1 on S: always y < 2
            requirement Low on S "REQ-2 stays low": always y < 0.5
            requirement Idle on S "REQ-3": always y > -1
            test Rest on S {
                duration 1 s
                drive u = 0
                with tags = "smoke, Step"
                expect Req_1
                expect Low
            }
            test Step on S {
                duration 5 s
                sequence {
                    drive u = 1
                    wait 4 s
                    expect "REQ-4 has risen": y > 0.5
                }
                expect Low
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void writeDocument(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag");
        sandbox.write("document.csv", "ID,Text\nREQ-1,One\nREQ-2,Two\nREQ-3,Three\nREQ-4,Four\nREQ-40,</script>\n");
    }

    private JsonNode results() {
        return JsonMapper.shared().readTree(sandbox.path("out/results.json"));
    }

    private List<String> verdicts(int document) {
        return results()
                .at("/documents/" + document + "/requirements")
                .valueStream()
                .map(item -> item.path("verdict").asString("none"))
                .toList();
    }

    @Test
    void eachRequirementHasTheWorstVerdictOfWhatCoversIt() throws IOException {
        Sandbox.Ended ended = sandbox.run(SPEC);

        assertThat(ended.err()).isEmpty();
        assertThat(ended.out())
                .contains(
                        "document.csv: 4 of 5 requirements are covered (2 passed, 1 untested, 1 failed); not covered: REQ-40");
        assertThat(verdicts(0)).containsExactly("passed", "failed", "untested", "passed", "none");
        assertThat(results().at("/documents/0/uncovered")).hasToString("[\"REQ-40\"]");
        assertThat(results().at("/documents/0/requirements/1/coveredBy").findValuesAsString("job"))
                .containsExactly("Rest", "Step");
        assertThat(results().at("/documents/0/requirements/1/text").asString()).isEqualTo("Two");
    }

    @Test
    void aTagSelectsJobsAndOnlyWhatRanCoversByAnExpect() throws IOException {
        assertThat(sandbox.run(SPEC, "--only", "smoke").status()).isZero();
        assertThat(verdicts(0)).containsExactly("passed", "passed", "untested", "none", "none");
        assertThat(sandbox.job("Rest").get("tags")).hasToString("[\"smoke\",\"Step\"]");
        assertThat(sandbox.job("Rest").get("definition").toString()).doesNotContain("smoke");
        assertThat(sandbox.path("out/junit.xml")).content().contains("name=\"tags\" value=\"smoke, Step\"");

        assertThat(sandbox.run(SPEC, "--only", "Step").out())
                .contains("test Step")
                .doesNotContain("test Rest");
        assertThat(sandbox.run(SPEC, "--only", "tag:Step").out())
                .contains("test Rest")
                .doesNotContain("test Step");
        assertThat(sandbox.run(SPEC, "--only", "smok").err()).contains("no such job or tag", "did you mean 'smoke'?");
        assertThat(sandbox.run(SPEC, "--only", "tag:Rest").err()).contains("no such tag");
        assertThat(sandbox.check(SPEC.replace("smoke, ", "smoke ")).err()).contains("'smoke Step' is no tag");
    }

    @Test
    void specsThatRunTogetherCoverOnlyTheirOwnDocuments() throws IOException {
        sandbox.write("other.csv", "ID,Text\nREQ-1,Another\n");
        Path other = sandbox.write("other.tspec", "import \"other.csv\"");
        sandbox.run(SPEC, other.toString(), "--only", "Rest");

        assertThat(results().get("documents").findValuesAsString("file")).containsExactly("document.csv", "other.csv");
        assertThat(verdicts(1)).containsExactly("none");
        assertThat(sandbox.check("import \"other.tspec\"\n" + SPEC).err())
                .contains("different requirements with the identifier 'REQ-1'");
    }

    @Test
    void whatLooksLikeAnIdentifierAndIsNoneGetsAWarning() throws IOException {
        Sandbox.Ended own = sandbox.check(SPEC.replace("REQ-4 ", "REQ-41 ").replace("Req_1", "Req_9"));
        assertThat(own.status()).isZero();
        assertThat(own.err())
                .contains("warning: 'REQ-41' is no requirement of 'document.csv'", "warning: 'Req_9' is no");

        sandbox.write("shared.tspec", SYSTEM + "requirement R on S \"REQ-7\": always y < 1");
        assertThat(sandbox.check("import \"document.csv\"\nimport \"shared.tspec\"")
                        .err())
                .contains("spec.tspec:2:", "'REQ-7', in line 6 of shared.tspec, is no requirement");
        assertThat(sandbox.check("import \"documents.csv\"").err())
                .containsOnlyOnce("error")
                .contains("does not exist");
    }

    @Test
    void aCampaignLeavesTheDocumentBehind() throws IOException {
        Path spec = sandbox.write("spec.tspec", SPEC + "campaign Quick { include Rest }");
        Sandbox.Ended ended = sandbox.tspec("export", spec, "--out", sandbox.path("export"));

        assertThat(ended.status()).as(ended.toString()).isZero();
        assertThat(sandbox.tspec("run", sandbox.path("export"), "--out", sandbox.path("out"))
                        .status())
                .isZero();
        assertThat(results().has("documents")).isFalse();
    }
}
