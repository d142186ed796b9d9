package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever a value is given to an enumeration with the items 1, 10 and 20, it is one of them. */
class EnumerationTest {
    private static final String SYSTEM = """
            system S {
                fmu m = "Probe.fmu"  timestep 100 ms
                input gear = m.gear  output sum = m.gearEcho
            }
            """;
    private static final String ITEMS = "1 (OFF), 10 (ECO), 20 (SPORT)";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Probe", "Deferred");
        Archives.edit(sandbox, "Probe", "<Integer start=\"0\"", "<Integer start=\"1\"");
        Archives.enumerate(sandbox, "Probe", "gear|offset", 1, 10, 20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "test T on S { duration 1 s  set m.offset = 7 }",
                "test T on S { duration 1 s  drive gear = 7 }",
                "test T on S { duration 1 s  sweep m.offset in {1, 7} }",
                "test T on S { duration 1 s  sweep m.offset in [1, 10] every 3 }",
                "test T on S { duration 1 s  fault m.gear stuck at 7 }",
                "falsify T on S { duration 1 s  vary m.offset in [2, 9]  expect always sum < 99 }",
                "falsify T on S { duration 1 s  vary gear in [2, 9]  expect always sum < 99 }"
            })
    void aSpecWithAnotherValueIsRefused(String job) throws IOException {
        Sandbox.Ended ended = sandbox.check(SYSTEM + job);
        assertThat(ended.err()).contains("is an enumeration that has no item", ITEMS);
        assertThat(ended.status()).isEqualTo(2);
    }

    @Test
    void theScriptOfACampaignRefusesAModelThatNumbersTheItemsAnew() throws IOException, InterruptedException {
        Path spec = sandbox.write(
                "t.tspec",
                SYSTEM
                        + "test T on S { duration 1 s  drive gear = ECO  expect eventually sum > 5 }  campaign C { include T }");
        assertThat(sandbox.tspec("export", spec, "--out", sandbox.path("all"), "--jobs", 1)
                        .err())
                .doesNotContain("error");

        assertThat(writeSsps("Added", "<Item name=\"OFF\"", "<Item name=\"TOW\" value=\"30\"/>$0"))
                .startsWith("0: ");
        assertThat(writeSsps("Moved", "value=\"10\"", "value=\"11\""))
                .startsWith("2: error: ")
                .contains("the items of 'gear' in another way: ECO is 11, but the tests take ECO as 10");
        assertThat(writeSsps("Reused", "\"ECO\"", "\"TOW\"")).contains("10 is TOW, but the tests take ECO as 10");
    }

    /** The script's exit status and output, for an edited model. Unlike a run, this needs no FMPy. */
    private String writeSsps(String name, String old, String edited) throws IOException, InterruptedException {
        Path fmu = Files.copy(sandbox.path("Probe.fmu"), sandbox.path(name + ".fmu"));
        EditedFmu.describe(fmu, xml -> xml.replaceFirst(old, edited));
        Process script = new ProcessBuilder("python3", "all/run_with_fmpy.py", "--fmu", fmu.toString(), "--ssps", name)
                .directory(sandbox.path("").toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return script.waitFor() + ": " + output;
    }

    @Test
    void soIsOneOnTheCommandLine() throws IOException {
        Sandbox.Ended set = sandbox.run(
                "const k = 10  " + SYSTEM + "test T on S { duration 1 s  set m.offset = k }", "--set", "k=7");
        Path fmu = sandbox.path("Probe.fmu");
        Path table = sandbox.write("in.csv", "time,gear\n0,1\n1,7\n");
        assertThat(new Sandbox.Ended[] {
                    set,
                    sandbox.tspec("simulate", fmu, "--start-value", "offset=7"),
                    sandbox.tspec("simulate", fmu, "--input-file", table)
                })
                .allSatisfy(ended -> {
                    assertThat(ended.err()).contains(ITEMS);
                    assertThat(ended.status()).isEqualTo(2);
                });
        sandbox.tspec("simulate", fmu, "--start-value", "offset=SPORT", "--output-file", sandbox.path("y.csv"));
        assertThat(Files.readAllLines(sandbox.path("y.csv")).getLast()).contains(",21,");
    }

    @Test
    void aSignalWithAnotherValueIsAnError() throws IOException {
        sandbox.write("in.csv", "time,gear\n0,1\n0.5,7\n1,7\n");
        sandbox.run(SYSTEM + """
                system Pair {
                    fmu a = "Probe.fmu"  fmu b = "Probe.fmu"  connect a.gearEcho -> b.gear  output sum = b.gearEcho
                    set a.offset = 1
                }
                test Driven on S { duration 1 s  drive gear = 1 + 6 * step(0.5 s)  expect always sum < 99 }
                test Table on S { duration 1 s  drive from "in.csv"  expect always sum < 99 }
                test Connected on Pair { duration 1 s  expect always sum < 99 }""");
        assertThat(sandbox.job("Driven").toString()).contains("\"error\"", "gear is 7 at 0.5 s", ITEMS);
        assertThat(sandbox.job("Table").toString()).contains("\"error\"", "gear is 7 at 0.5 s", ITEMS);
        assertThat(sandbox.job("Connected").toString()).contains("\"error\"", "b cannot take 2 for 'gear'", ITEMS);
    }

    @Test
    void aConnectionNeedsTheSameNumbersAtBothEnds() throws IOException {
        Archives.enumerate(sandbox, "Deferred", "mode", 1, 20, 10);
        Sandbox.Ended ended = sandbox.check("""
                system S { fmu a = "Deferred.fmu"  fmu b = "Probe.fmu"  connect a.mode -> b.gear  output y = b.echo }""");
        assertThat(ended.err()).contains("the item ECO is 20 in 'a.mode', but 10 in 'b.gear'");
    }

    @Test
    void falsificationAndLocalizationTryTheItems() throws IOException {
        sandbox.run(SYSTEM + """
                falsify Holds on S {
                    duration 1 s  vary gear  vary m.offset in [0, 15]  with budget = 40
                    expect always (sum == 2 or sum == 11 or sum == 20 or sum == 21 or sum == 30)
                }
                falsify Breaks on S { duration 1 s  vary gear in [1, 20]  vary m.offset in [1, 20]  expect always sum != 40 }
                test Wrong on S { duration 1 s  expect always sum == 21 }
                localize Why on S { from Wrong  suspect m.offset }""", "--jobs", "1");
        assertThat(sandbox.job("Holds").get("verdict").asString()).isEqualTo("passed");
        assertThat(sandbox.job("Breaks").get("verdict").asString()).isEqualTo("failed");
        assertThat(sandbox.job("Why").toString()).contains("changing 1 (OFF) to 20 (SPORT)");
    }
}
