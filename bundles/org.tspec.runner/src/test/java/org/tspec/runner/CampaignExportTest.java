package org.tspec.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.result.Verdict;
import org.tspec.export.Manifest;

/** The specs in an export test what the originals did. */
class CampaignExportTest {
    private static final String LAG = """
            system Lag { fmu lag = "Lag.fmu"  timestep 0.1 s  input u = lag.u in [0, 3]  output y = lag.y }
            """;

    private Workspace workspace;

    @BeforeEach
    void copyFmus(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder, "Lag", "Probe", "EgoCar", "TesterCar");
    }

    private static Stream<String> verdicts(Manifest manifest) {
        return manifest.tests().stream().map(test -> test.verdict().label() + " " + test.name());
    }

    @Test
    void aTextIsSetInQuotes() throws IOException {
        Manifest manifest = workspace.export("""
                const label = "old"
                system P { fmu p = "Probe.fmu"  set p.label = label  timestep 0.1 s  output n = p.labelLength }
                test Named on P { duration 1 s  expect always n == 7 }
                campaign Out { include Named }
                """, Map.of("label", "new one"));

        assertThat(verdicts(manifest)).containsExactly("passed Named");
    }

    @Test
    void aConstantOfAGameIsSetAndAPlayNeedsNoExpectation() throws IOException {
        Path example = Workspace.ROOT.resolve("examples/highway");
        workspace.write("lane-change.tspec", Files.readString(example.resolve("lane-change.tspec")));

        Manifest manifest = workspace.export(
                Files.readString(example.resolve("highway.tspec")).replaceFirst("expect .*", ""),
                Map.of("length", "7"));

        assertThat(verdicts(manifest)).containsExactly("passed BetweenOnRoad");
        assertThat(workspace.path("a/specs/lane-change.tspec")).content().contains("const length = 7");
    }

    @Test
    void aFalsificationTakesItsBaselineAlong() throws IOException {
        workspace.write("logs/rest.csv", "time,y\n0,0\n1,0\n");

        Manifest manifest = workspace.export(LAG + """
                falsify Moves on Lag {
                    duration 1 s
                    vary u
                    with budget = 3
                    expect y matches "logs/rest.csv" with absolute = 0.5
                }
                campaign Out { include Moves }
                """, Map.of());

        assertThat(verdicts(manifest)).containsExactly("failed MovesReplay");
        Files.delete(workspace.path("logs/rest.csv"));
        assertThat(workspace.runOf(workspace.path("a/Out.tspec")).run().result().verdict())
                .isEqualTo(Verdict.FAILED);
    }

    @Test
    void aFalsificationThatPassesGivesTestsThatPassAndNamesItsParameters() throws IOException {
        Manifest manifest = workspace.export(LAG + """
                falsify Ends on Lag {
                    duration 1 s
                    set lag.tau = 0.25
                    vary u
                    with budget = 10
                    expect "high": whenever u > 2.9 then y > -1
                    expect "low": whenever u < 0.1 then y < 9
                }
                campaign Out { include Ends }
                """, Map.of());

        assertThat(verdicts(manifest)).containsExactly("passed EndsReplay1", "passed EndsReplay2");
        assertThat(workspace.path("a/README.html")).content().contains("It sets lag.tau = 0.25");
    }
}
