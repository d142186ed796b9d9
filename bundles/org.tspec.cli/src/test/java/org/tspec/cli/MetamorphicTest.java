package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MetamorphicTest {
    private static final String ENGINE = """
            system Engine {
                fmu engine = "Engine.fmu"
                timestep 10 ms
                input demand = engine.demand in [1200, 6000]
                output speed = engine.speed
            }
            test Drive on Engine { duration 4 s  drive demand = 2000 + 500 * step(1 s)  expect always speed > 0 }
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void writeALog() throws IOException {
        sandbox = new Sandbox(folder, "Engine");
        sandbox.write(
                "telemetry.csv",
                IntStream.range(0, 120)
                        .mapToObj(row -> LocalDateTime.of(2024, 3, 1, 0, 0).plusHours(row) + ",a,"
                                + (row == 7 ? "" : 50 + row * row % 17) + "," + row % 5)
                        .collect(Collectors.joining("\n", "timestamp,host,value,queue\n", "\n")));
    }

    private List<String> verdicts(String job) {
        return sandbox.job(job)
                .get("relations")
                .valueStream()
                .map(relation -> relation.get("id").asString() + " "
                        + relation.get("verdict").asString())
                .toList();
    }

    @Test
    void usersRelationsRunBesideTheSuiteAndOneCanBeRepeatedAlone() throws IOException {
        String spec = """
                const factor = 1
                metamorphic Ranking using Correlation {
                    data "telemetry.csv"
                    with target = "value"
                    skip correlation.1, correlation.10
                    relation Mirrored { change "queue" to 9 - cell  expect after == -before }
                    relation `<b>` { change to factor * cell * cell + row  expect after == before }
                    relation Idle { change to cell  expect after == before }
                }
                """;
        Sandbox.Ended ended = sandbox.run(spec, "--set", "factor=2");
        assertThat(ended.status()).as(ended.err()).isEqualTo(1);
        assertThat(verdicts("Ranking"))
                .hasSize(11)
                .startsWith("correlation.2 completed")
                .endsWith("correlation.9 completed", "Mirrored completed", "<b> failed", "Idle untested");
        assertThat(ended.out())
                .contains(
                        "<b>: Your relation: with 'value' changed to factor * cell * cell + row, expected after == before, but",
                        "relations: 9 completed, 1 untested, 1 failed, 2 skipped",
                        "this tested the built-in Pearson ranking of TSpec, and no program of yours",
                        "1 row left out for a missing cell");
        assertThat(Files.readString(sandbox.path("out/junit.xml")))
                .contains("tests=\"11\" failures=\"2\"", "name=\"&lt;b&gt;\"");
        JsonNode failed = sandbox.job("Ranking").at("/relations/9");
        assertThat(failed.get("command").asString()).endsWith(".tspec --set factor=2 --only 'Ranking:<b>' --seed 1");

        assertThat(sandbox.run(spec, "--set", "factor=2", "--only", "Ranking:<b>")
                        .status())
                .isEqualTo(1);
        assertThat(sandbox.job("Ranking").get("relations")).containsExactly(failed);
        assertThat(sandbox.run(spec, "--only", "Ranking:Mirored").err()).contains("did you mean 'Ranking:Mirrored'?");
    }

    @Test
    void theCommandAndTheCallsOfAFailedRelationRunAsTheyAreGiven() throws Exception {
        sandbox.write("fussy.sh", """
                [ "$1" = describe ] && { echo offers=correlate; exit; }
                grep -qE '^,|,,' "$3" && { echo 'a cell is empty' >&2; exit 7; }
                echo name,r >"$5"
                """);
        sandbox.write("other.tspec", "const foreign = 1");
        sandbox.write("own.tspec", """
                const most = 50
                metamorphic Fussy using Correlation {
                    data "telemetry.csv"
                    with target = "value", rows = most, program = "sh fussy.sh"
                }
                """);
        sandbox.tspec(
                "run",
                sandbox.path("other.tspec"),
                sandbox.path("own.tspec"),
                "--set",
                "foreign=2",
                "--set",
                "most=60",
                "--only",
                "Fussy:correlation.10",
                "--out",
                sandbox.path("out"));
        JsonNode failed = sandbox.job("Fussy").at("/relations/0");
        assertThat(failed.get("command").asString())
                .isEqualTo("tspec run own.tspec --set most=60 --only Fussy:correlation.10 --seed 1");

        sandbox.tspec(
                "run",
                sandbox.path("own.tspec"),
                "--set",
                "most=60",
                "--only",
                "Fussy:correlation.10",
                "--out",
                sandbox.path("tspec-out"));
        List<Integer> statuses = new ArrayList<>();
        for (JsonNode call : failed.get("calls")) {
            statuses.add(new ProcessBuilder("sh", "-c", call.asString())
                    .directory(folder.toFile())
                    .start()
                    .waitFor());
        }
        assertThat(statuses).containsExactly(0, 7);
    }

    @Test
    void aProgramGetsATestsSignalsAndItsWordsAsTheyAre() throws IOException {
        sandbox.write("spy.sh", """
                echo "$1" >word
                [ "$2" = describe ] && echo offers=forecast || cp "$4" seen$$.csv
                """);
        Sandbox.Ended ended = sandbox.run(ENGINE + """
                metamorphic Spy using Forecasting {
                    data from Drive every 100 ms
                    with target = "speed", predictors = "demand", program = "sh spy.sh '$HOME *'"
                }
                """, "--only", "Spy", "--jobs", "1");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.out()).containsOnlyOnce("on the unchanged data, the program wrote no table");
        assertThat(verdicts("Spy"))
                .isEqualTo(IntStream.rangeClosed(1, 13)
                        .mapToObj(number -> "forecasting." + number + " error")
                        .toList());
        assertThat(sandbox.path("word")).hasContent("$HOME *");
        try (var files = Files.newDirectoryStream(folder, "seen*.csv")) {
            List<String> seen = Files.readAllLines(files.iterator().next());
            assertThat(seen).hasSize(21).startsWith("time,speed,demand");
            assertThat(seen.getLast()).matches("4,2\\d{3}\\.\\d+,2500");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Forcasting  | data "telemetry.csv"                                        | did you mean 'Forecasting'?
            Forecasting | with window = 3                                             | 'M' has no data
            Forecasting | data "telemetri.csv"                                        | did you mean 'telemetry.csv'?
            Forecasting | data "telemetry.csv"                                        | no target is named
            Forecasting | data "telemetry.csv" with target = "valeu"                  | did you mean 'value'?
            Forecasting | data "telemetry.csv" with target = "host"                   | holds no numbers
            Forecasting | LOG with timeColumn = "host"                                | row 2, column 2 (host): 'a' is not a time
            Forecasting | LOG with window = 100                                       | 119 complete rows, but the relations need 208
            Correlation | LOG with window = 10                                        | unknown option 'window'
            Forecasting | LOG data from Drive                                         | the data is given twice
            Forecasting | LOG with program = "python3 a.py > log"                     | '>' needs a shell
            Forecasting | LOG with program = "python3 'a.py"                          | a single quote is never closed
            Forecasting | LOG with program = "./gone"                                 | does not exist
            Forecasting | LOG with program = " "                                      | this names no program
            Forecasting | LOG skip forecasting.14                                     | choose from forecasting.1 to forecasting.13
            Correlation | LOG skip forecasting.1                                      | choose from correlation.1 to correlation.10
            Forecasting | LOG relation R { expect after == before }                   | 'R' changes nothing
            Forecasting | LOG relation R { change to 1 }                              | 'R' expects nothing
            Forecasting | LOG relation R { change to after expect after == 1 }        | 'after' cannot be used here
            Forecasting | LOG relation R { change to cel expect after == 1 }          | did you mean 'cell'?
            Forecasting | LOG relation R { change to 1 expect before == after }       | with 'after' alone on its left
            Forecasting | LOG relation R { change "queue" to 1 expect after == 1 }    | add: with predictors = "queue"
            Correlation | LOG relation R { change training to 1 expect after == 1 }   | a correlation has no training data
            Forecasting | data from Drive with target = "sped"                        | did you mean 'speed'?
            Forecasting | data from Drive every 15 ms with target = "speed"           | not a multiple of the timestep
            Forecasting | data from Drive every 1 s with target = "speed"             | this makes 5 samples
            Forecasting | data from Driv                                              | unknown test 'Driv'
            """)
    void aMistakeIsNamedOnce(String suite, String body, String message) throws IOException {
        Sandbox.Ended ended = sandbox.check(ENGINE + "metamorphic M using " + suite + " { "
                + body.replace("LOG", "data \"telemetry.csv\" with target = \"value\"") + " }");
        assertThat(ended.status()).as(ended.err()).isEqualTo(2);
        assertThat(ended.err()).contains(message).containsOnlyOnce(": error: ");
    }

    @ParameterizedTest
    @CsvSource({"ec2_cpu_utilization_825cc2", "elb_request_count_8c0756", "nyc_taxi"})
    void theReferenceRankingPassesOnRealTelemetry(String name) throws IOException {
        Path table = Sandbox.ROOT.resolveSibling("shared/data/telemetry/" + name + ".csv");
        assumeTrue(Files.exists(table), "the tables of the Numenta Anomaly Benchmark are not beside the checkout");
        Sandbox.Ended ended = sandbox.run("metamorphic Ranking using Correlation { data \"" + table + "\" }");
        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
    }
}
