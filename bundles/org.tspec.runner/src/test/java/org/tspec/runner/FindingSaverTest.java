package org.tspec.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FindingSaverTest {
    private static final String SYSTEM = """
            system S {
                fmu lag = "Lag.fmu"
                timestep 50 ms
                set lag.y0 = 95
                input u = lag.u in [0, 200]
                output y = lag.y tracks u
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void copyFmu(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder, "Lag");
    }

    private FindingSaver.Saved save(String job, int number, Path out) throws IOException, InputException {
        return FindingSaver.save(
                workspace.path("out"), job, number, workspace.path("spec.tspec"), out, workspace.path(""));
    }

    private JsonNode firstJob() {
        return JsonMapper.shared().readTree(workspace.path("out/results.json")).at("/jobs/0");
    }

    private double marginOf(Path test) {
        return workspace.runOf(test).run().cases().getFirst().result().margin().orElseThrow();
    }

    @Test
    void aUsersRuleIsSpeltSoThatItExpectsWhatTheSearchDid() throws Exception {
        workspace.runOf(workspace.write("spec.tspec", SYSTEM + """
                search Subtle on S using Mine {
                    duration 10 s
                    set lag.tau = 1
                    set lag.rateLimit = 20
                    with warmup = 0.5 s, amplitude = 10, errorThreshold = 1000, population = 10, offspring = 10, generations = 2
                }
                grammar Mine {
                    rule odd(a, d in [1 s, 2 s]) {
                        input -a
                        expect (if time > d and not a > 3 then max(delay(a, d), -2) else -a) + 30 * ramp(d, 5 s) % 40 + 1
                    }
                }
                """)).run();
        JsonNode finding = firstJob().at("/findings/0");

        FindingSaver.Saved saved = save("Subtle", 1, null);

        assertThat(saved)
                .isEqualTo(
                        new FindingSaver.Saved(workspace.path("Subtle-finding-1.tspec"), Verdict.FAILED, true, "", ""));
        assertThat(marginOf(saved.file()))
                .isCloseTo(
                        finding.get("tolerance").asDouble()
                                - finding.get("deviation").asDouble(),
                        within(1e-9));
    }

    @Test
    void aFalsificationIsSavedAnywhereWithItsParametersAndItsBaseline() throws Exception {
        workspace.write("logs/rest.csv", "time,y\n0,95\n1,95\n");
        String spec = SYSTEM + """
                falsify Moves on S {
                    duration 1 s
                    vary u
                    vary lag.tau in [0.5, 1]
                    with budget = 3
                    expect y matches "logs/rest.csv" with absolute = 0.5
                }
                """;
        double margin = marginOf(workspace.write("spec.tspec", spec));
        Path test = workspace.path("kept/deep/moves.tspec");

        assertThatThrownBy(() -> save("Mves", 1, test)).hasMessageEndingWith("have no job 'Mves'");
        assertThatThrownBy(() -> save("Moves", 2, test)).hasMessage("'Moves' has no finding 2");
        assertThatThrownBy(() -> save("Moves", 1, workspace.path("kept/moves.txt")))
                .hasMessageEndingWith("is no name for a spec");
        assertThat(workspace.path("kept")).doesNotExist();

        workspace.write("spec.tspec", spec.replace("vary lag.tau", "vary lag.rateLimit"));
        assertThatThrownBy(() -> save("Moves", 1, test)).hasMessageContaining("does not fit");
        assertThat(test).doesNotExist();

        workspace.write("spec.tspec", spec);
        assertThat(save("Moves", 1, test).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(test).content().contains("import \"../../spec.tspec\"", "\"../../logs/rest.csv\"", "set lag.tau = ");
        assertThat(marginOf(test)).isNegative().isEqualTo(margin);
    }

    @Test
    void resultsThatAreMissingDamagedOrEmptyAreRefused() throws IOException {
        workspace.write("spec.tspec", SYSTEM + "search Lost on S { duration 10 s }");
        assertThatThrownBy(() -> save("Lost", 1, null)).hasMessageStartingWith("there is no ");

        workspace.write("out/results.json", "{\"jobs\": [");
        assertThatThrownBy(() -> save("Lost", 1, null)).hasMessageEndingWith("is not JSON, or is cut short");

        workspace.write("out/results.json", """
                {"format": 1, "tool": "0.2.0", "seed": 1, "verdict": "error", "fmus": [], "warnings": [],
                 "jobs": [{"name": "Lost", "kind": "search", "verdict": "error", "message": "the job was interrupted",
                           "simulations": 0, "file": "spec.tspec", "line": 8, "cases": []}]}
                """);
        assertThatThrownBy(() -> save("Lost", 1, null)).hasMessage("'Lost' has no finding 1");
    }
}
