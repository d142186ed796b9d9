package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code tspec compare}. In the JSON of these tests, ' stands for ". */
class CompareTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    private static String expectation(String name, String verdict, Object robustness) {
        return "{'name':'%s','formula':'f','verdict':'%s','robustness':%s}".formatted(name, verdict, robustness);
    }

    private static String judged(String name, String verdict, String... expectations) {
        return "{'name':'%s','verdict':'%s','expectations':[%s]}"
                .formatted(name, verdict, String.join(",", expectations));
    }

    private static String job(String kind, String verdict, String... cases) {
        return "{'name':'J','kind':'%s','verdict':'%s','cases':[%s]}".formatted(kind, verdict, String.join(",", cases));
    }

    private static String single(String verdict, Object robustness) {
        return job("test", verdict, judged("J", verdict, expectation("R", verdict, robustness)));
    }

    private Path results(String file, int seed, String jobs) throws IOException {
        return sandbox.write(file, ("{'format':1,'seed':" + seed + ",'jobs':[" + jobs + "]}").replace('\'', '"'));
    }

    private Sandbox.Ended compare(String before, String after, String... flags) throws IOException {
        return sandbox.tspec(Stream.concat(
                        Stream.of("compare", results("old.json", 1, before), results("new.json", 1, after)),
                        Stream.of(flags))
                .toArray());
    }

    private List<String> changes(String before, String after) throws IOException {
        return JsonMapper.shared()
                .readTree(compare(before, after, "--json").out())
                .get("changes")
                .valueStream()
                .map(change -> Stream.of("kind", "job", "case", "expectation", "finding")
                        .filter(change::has)
                        .map(field -> change.get(field).asString())
                        .collect(Collectors.joining("/")))
                .toList();
    }

    @Test
    void realRunsAreComparedByJobCaseAndExpectation() throws IOException {
        String spec = """
                const size = 1
                const gain = %s
                system Lag { fmu lag = "Lag.fmu" timestep 100 ms input u = lag.u output y = lag.y }
                test T on Lag {
                    duration 1 s
                    drive u = gain * size
                    sweep size in {1, 2}
                    expect "low": always u < 3
                    expect "high": always u > 1.5
                    expect "%s": always u < 99
                }
                """;
        sandbox.run(spec.formatted(1, "old name"), "--jobs", "1");
        Path old = Files.move(sandbox.path("out"), sandbox.path("old"));
        sandbox.run(spec.formatted(2, "new name"), "--seed", "7", "--jobs", "1");
        Sandbox.Ended ended = sandbox.tspec("compare", old, sandbox.path("out/results.json"));
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out().lines().filter(line -> !line.isEmpty() && !line.startsWith("   ")))
                .containsExactly(
                        "NEWLY FAILING",
                        "  T size=2 \"low\": passed (1) -> failed (-1)",
                        "GONE",
                        "  T size=2 \"old name\": was passed (97)",
                        "  T size=1 \"old name\": was passed (98)",
                        "OTHER CONDITIONS",
                        "  T",
                        "  T size=1 \"high\": failed (-0.5) -> passed (0.5)",
                        "margin down",
                        "  T size=1 \"low\": passed (2) -> passed (1)",
                        "margin up",
                        "  T size=2 \"high\": passed (0.5) -> passed (2.5)",
                        "added",
                        "  T size=2 \"new name\": new, passed (95)",
                        "  T size=1 \"new name\": new, passed (97)",
                        "Changes: newly failing: 1, gone: 2, other conditions: 2, margin down: 1, margin up: 1, added: 2.",
                        "The whole run: failed -> failed.",
                        "The seeds differ (1 and 7), so whatever is random may differ by chance.");
        assertThat(ended.out())
                .contains("was: drive u = gain * size (gain = 1)", "now: drive u = gain * size (gain = 2)");
        assertThat(sandbox.tspec("compare", old, old))
                .isEqualTo(new Sandbox.Ended(
                        0, "No change to list.\nNot passed, as before: 1.\nThe whole run: failed -> failed.\n", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "passed, failed, newly failing, 1",
        "untested, failed, newly failing, 1",
        "error, failed, newly failing, 1",
        "passed, untested, not judged, 1",
        "failed, untested, not judged, 1",
        "failed, error, not judged, 1",
        "failed, passed, mended, 0",
        "untested, passed, mended, 0"
    })
    void onlyAPassIsAFix(String before, String after, String kind, int status) throws IOException {
        assertThat(changes(single(before, null), single(after, null))).containsExactly(kind + "/J/R");
        assertThat(compare(single(before, null), single(after, null)).status()).isEqualTo(status);
    }

    @Test
    void whatIsNewCountsByItsVerdictAndWhatIsGoneStandsOut() throws IOException {
        assertThat(changes("", single("failed", -1))).containsExactly("newly failing/J/R");
        assertThat(changes("", single("passed", 1))).containsExactly("added/J");
        Sandbox.Ended ended = compare(single("failed", -1), "");
        assertThat(ended.out()).startsWith("GONE\n  J: was failed\n").doesNotContain("fixed");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(compare(single("passed", 1), "").status()).isEqualTo(1);
        assertThat(compare(job("test", "completed"), "").status()).isZero();
        assertThat(compare(job("test", "completed"), "", "--strict").status()).isEqualTo(1);
    }

    @Test
    void moreCrashesAreARegressionWhateverTheVerdict() throws IOException {
        for (String verdict : List.of("completed", "error")) {
            String search = "{'name':'S','kind':'search','verdict':'" + verdict + "','crashes':%d}";
            Sandbox.Ended ended = compare(search.formatted(1), search.formatted(49));
            assertThat(ended.out()).startsWith("NEW CRASHES\n  S\n      was: 1 crash\n      now: 49 crashes\n");
            assertThat(ended.status()).isEqualTo(1);
            assertThat(changes(search.formatted(49), search.formatted(1))).isEmpty();
        }
    }

    @Test
    void aRelationThatCanNoLongerFailIsNotJudged() throws IOException {
        String job = "{'name':'M','kind':'metamorphic',%s'verdict':'%s','relations':[{'id':'c.1','verdict':'%2$s'}]}";
        String defined = "'definition':{},";
        String completed = job.formatted(defined, "completed");
        assertThat(changes(job.formatted(defined, "passed"), completed)).containsExactly("not judged/M/c.1");
        assertThat(changes(job.formatted("", "failed"), completed)).containsExactly("not judged/M/c.1");
        assertThat(changes(job.formatted("", "passed"), completed)).isEmpty();
    }

    @Test
    void aCrashIsOneChangeAndRemovesNothing() throws IOException {
        String sound = job(
                "test", "failed", judged("J", "failed", expectation("A", "failed", -1), expectation("B", "passed", 1)));
        String crashed = "{'name':'J','verdict':'error','message':'it crashed','cases':[{'name':'J','verdict':'error',"
                + "'message':'it crashed','expectations':[" + expectation("A", "error", null) + "]}]}";
        assertThat(changes(sound, crashed)).containsExactly("not judged/J");
        assertThat(compare(sound, crashed).out()).contains("J: failed -> error\n      it crashed\n");
        assertThat(changes(crashed, sound)).containsExactly("newly failing/J/A", "mended/J/B");
        assertThat(changes(crashed, single("passed", 1))).containsExactly("mended/J");
        assertThat(changes(crashed, crashed)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            100,   99.5,     1%,  No change
            100,   98,       1%,  passed (100) -> passed (98)
            100,   98,       2,   No change
            100,   97,       2,   margin down
            100,   100.0001, 0,   passed (100) -> passed (100.0001)
            0,     -0.0,     0,   No change
            'inf', 'inf',    0,   No change
            'inf', 5,        1e9, passed (inf) -> passed (5)
            5,     'inf',    50%, margin up
            """)
    void marginsMoveBeyondAThreshold(String before, String after, String threshold, String shown) throws IOException {
        Sandbox.Ended ended = compare(single("passed", before), single("passed", after), "--threshold", threshold);
        assertThat(ended.out()).contains(shown);
        assertThat(ended.status()).isZero();
    }

    @Test
    void jsonSpellsInfinityAsResultsDo() throws IOException {
        JsonNode root = JsonMapper.shared()
                .readTree(compare(single("passed", "'inf'"), single("failed", "'-inf'"), "--json")
                        .out());
        assertThat(Stream.of("/format", "/regression", "/changes/0/old/robustness", "/changes/0/new/robustness")
                        .map(pointer -> root.at(pointer).asString()))
                .containsExactly("1", "true", "inf", "-inf");
    }

    @Test
    void aWeakenedFormulaShows() throws IOException {
        String weaker = single("passed", 1).replace("'f'", "'g'");
        assertThat(changes(single("passed", 1), weaker)).containsExactly("rewritten/J/R");
        assertThat(compare(single("failed", -1), weaker).out())
                .contains("REWRITTEN", "was: f", "now: g")
                .doesNotContain("fixed");
        assertThat(compare(single("failed", -1), weaker).status()).isEqualTo(1);
        assertThat(compare(single("passed", 1), weaker).status()).isEqualTo(1);
    }

    @Test
    void namesakesPairByTheirFiles() throws IOException {
        String a = single("passed", 1).replace("'kind'", "'file':'a.tspec','kind'");
        String b = single("failed", -1).replace("'kind'", "'file':'b.tspec','kind'");
        assertThat(changes(a + "," + b, b + "," + a)).isEmpty();
        assertThat(changes(a + "," + b, b)).containsExactly("gone/a.tspec:J");
    }

    @Test
    void aFalsificationCountsTheWorstInputOfEachExpectation() throws IOException {
        String forA = judged("J", "failed", expectation("A", "failed", -2), expectation("B", "passed", 9));
        String forB = judged("J-2", "passed", expectation("A", "passed", 4), expectation("B", "passed", 1));
        String both = judged("J", "failed", expectation("A", "failed", -2), expectation("B", "passed", 1));
        assertThat(changes(job("falsify", "failed", forA, forB), job("falsify", "failed", both)))
                .isEmpty();
    }

    @Test
    void relationsRunsAndFindingsAreCompared() throws IOException {
        String jobs = """
                {'name':'M','kind':'metamorphic','verdict':'failed',
                 'relations':[{'id':'c.1','verdict':'%s'},{'id':'c.2','verdict':'%s'}]},
                {'name':'G','kind':'merge','verdict':'%2$s','contracts':{'merged':{'name':'G'}},
                 'runs':[{'name':'run-1','verdict':'%2$s'}]},
                {'name':'S','kind':'search','verdict':'passed','findings':[{'name':'y is too low'},{'name':'%s'}]}
                """;
        assertThat(changes(
                        jobs.formatted("passed", "failed", "y oscillates"),
                        jobs.formatted("failed", "passed", "y is too high")))
                .containsExactly(
                        "newly failing/M/c.1",
                        "new finding/S/y is too high",
                        "mended/M/c.2",
                        "mended/G/run-1",
                        "lost finding/S/y oscillates");
    }

    @Test
    void aLargeSweepShowsItsWorstCasesAndCrowdsNothingOut() throws IOException {
        String[] before = IntStream.rangeClosed(1, 2000)
                .mapToObj(k -> judged("k=" + k, "passed", expectation(k == 1 ? "rare" : "R", "passed", k)))
                .toArray(String[]::new);
        String old = job("test", "passed", before);
        String now = old.replace("passed", "failed").replace("'robustness':", "'robustness':-");
        assertThat(compare(old, now).out()).startsWith("""
                NEWLY FAILING
                  J k=2000 "R": passed (2000) -> failed (-2000)
                  J k=1999 "R": passed (1999) -> failed (-1999)
                  J k=1998 "R": passed (1998) -> failed (-1998)
                  J k=1 "rare": passed (1) -> failed (-1)
                  and 1996 more; --all lists them
                """);
        assertThat(compare(old, now, "--all").out().lines()).hasSizeGreaterThan(2000);
    }

    @Test
    void namesCannotSteerTheTerminal() throws IOException {
        String odd = single("failed", -1).replace("'R'", "'a\\u001b[2J\\u009b\\nb'");
        assertThat(compare("", odd).out()).contains("\"a?[2J? b\"");
        assertThat(compare("", odd, "--json").out()).doesNotContain("\u001b", "\u009b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'format':2,'results':{}}                   | has format 2, and this TSpec reads only format 1
            {'format':1,'seed':1,'jobs':[               | is not JSON, or is cut short
            ``                                          | it has no 'format'
            {'format':1}                                | it lacks its 'seed' or its 'jobs'
            {'format':1,'seed':1,'jobs':[{'name':'J'}]} | 'J' has no known verdict
            """)
    void whatIsNoResultIsRefused(String text, String cause) throws IOException {
        Path bad = sandbox.write("bad.json", text.replace('\'', '"'));
        Sandbox.Ended ended = sandbox.tspec("compare", results("old.json", 1, ""), bad);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("'bad.json'", cause, "hint: ");
    }

    @Test
    void wrongArgumentsAreRefused() throws IOException {
        assertThat(sandbox.tspec("compare", folder, folder).err()).contains("there is no 'results.json'");
        for (String threshold : List.of("-1", "%", "NaN", "much")) {
            assertThat(compare("", "", "--threshold=" + threshold).status()).isEqualTo(2);
        }
    }
}
