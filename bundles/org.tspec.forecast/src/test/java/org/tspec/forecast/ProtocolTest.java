package org.tspec.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.forecast.internal.MetamorphicJob;
import org.tspec.forecast.internal.program.LstmAddon;
import org.tspec.io.table.Dataset;

/** Programs in processes of their own, most of which misbehave. */
class ProtocolTest {
    /** Repeats the newest value of windows of 10. After the verb, $3 is the data and $7 the answer. */
    private static final String PERSISTENCE =
            "{ echo forecast1; tail -n +2 \"$3\" | sort -g | cut -d, -f2 | tail -n +10 | sed '$d'; } >\"$7\"";

    @TempDir
    Path folder;

    private Function<JobContext, Findings> job(String offers, String body, Duration timeout, String... only)
            throws IOException, InputException {
        Files.writeString(
                folder.resolve("my program.sh"),
                "export LC_ALL=C\n[ \"$1\" = describe ] && { echo '" + offers + "'; exit; }\n" + body + "\n");
        MetamorphicStudy plain = Studies.of(Studies.DEFAULTS, List.of(), only);
        var command = new MetamorphicStudy.Command(List.of("sh", "my program.sh"), folder);
        var study =
                new MetamorphicStudy("Job", plain.suite(), command, timeout, 1000, 1e-4, List.of(), plain.selection());
        Dataset data = Studies.series(Studies.wave(100, 1));
        return context -> MetamorphicJob.run(study, data, null, context);
    }

    private Findings run(String offers, String body, String... only) throws IOException, InputException {
        return job(offers, body, Duration.ofMinutes(1), only).apply(Studies.context(1, 2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            hello               | true                             | 'describe' printed no line such as offers=
            offers=forcast      | true                             | did you mean 'forecast'?
            offers=forecast     | true                             | the program wrote no table
            offers=forecast     | echo "no $3" >&2; exit 1         | 'forecast' ended with status 1: no data.csv
            offers=forecast     | exit 3                           | ended with status 3 and no message
            offers=forecast     | echo never >&2; exit 3           | the program refused the table: never
            offers=forecast     | kill -SEGV $$                    | ended with status 139
            offers=forecast     | : >"$7"                          | needs a row of names
            offers=forecast     | echo forecast1 >"$7"             | the program made no forecast
            offers=forecast     | printf 'y\\n1\\n' >"$7"          | has no column 'forecast1'
            offers=forecast     | printf 'forecast1\\n1d\\n' >"$7" | '1d' in row 2 of the program's table is not a number
            offers=forecast     | printf 'forecast1\\nnan' >"$7"   | a forecast is not a finite number
            offers=forecast     | printf 'forecast1\\n"1' >"$7"    | is not CSV
            offers=forecast serve | read -r call; echo gone >&2    | the program wrote no table
            """)
    void aProgramThatFailsOnTheUnchangedDataIsAnError(String offers, String body, String message) throws Exception {
        Findings findings = run(offers, body);
        assertThat(findings.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(findings.message()).contains(message);
        assertThat(Studies.idsWith(Verdict.ERROR, findings)).hasSize(13);
    }

    @Test
    void aCrashOnChangedDataFailsItsRelationAndLeavesTheCallToRepeat() throws Exception {
        Findings findings = run(
                "offers=forecast",
                "[ $(wc -l <\"$3\") -gt 11 ] || { echo 'IndexError' >&2; exit 1; }\n" + PERSISTENCE,
                "forecasting.4",
                "forecasting.5");
        assertThat(Studies.idsWith(Verdict.PASSED, findings)).containsExactly("forecasting.5");
        RelationResult failed = Studies.details(findings).relations().getFirst();
        assertThat(failed.message())
                .endsWith(
                        "expected no forecast, or a refusal with a message, but 'forecast' ended with status 1: IndexError");
        assertThat(failed.command()).isEqualTo("tspec run job.tspec --only Job:forecasting.4 --seed 1");
        assertThat(failed.calls())
                .containsExactly(
                        "mkdir -p tspec-out/model1 && sh 'my program.sh' forecast --data tspec-out/Job.forecasting.4-1.csv"
                                + " --model tspec-out/model1 --out tspec-out/out.csv --window 10 --horizon 1");
        assertThat(findings.details().attachments().get(".forecasting.4-1.csv"))
                .startsWith("time,load\n")
                .hasLineCount(11);
    }

    /** The training data has 45 windows and the short table 32, which make two batches and one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            batch       | echo steps=10/10                                       | PASSED
            batch steps | echo epochs=3; echo steps=$((3 * n)); echo steps=1 of 3 | PASSED
            batch steps | echo epochs=3; echo steps=3                            | FAILED
            batch steps | echo epochs=0; echo steps=0                            | FAILED
            """)
    void onlyWhatIsOfferedIsReadFromALog(String offers, String training, Verdict verdict) throws Exception {
        String body = "n=$((($(wc -l <\"$3\") + 20) / 32)); [ $1 = train ] && { " + training + "; exit; }\n"
                + "echo loss=unknown; " + PERSISTENCE;
        assertThat(run("offers=train forecast " + offers, body, "forecasting.12")
                        .verdict())
                .isEqualTo(verdict);
    }

    /** Two calls differ by 1 or more, which must not hide that a loss is wrong by less. */
    @Test
    void aLossIsHeldToTheForecastsOfItsOwnCall() throws Exception {
        String body = """
                echo >>calls
                awk -F, -v shift=$(wc -l <calls) -v out="$7" '
                    NR == 1 { print "forecast1" >out }
                    NR > 11 { printf "%.9f\\n", $2 + shift >out }
                    END { print "loss=" (shift + 0.5) ^ 2 }' "$3"
                """;
        Findings findings = job("offers=forecast loss", body, Duration.ofMinutes(1), "forecasting.13")
                .apply(Studies.context(1, 1));
        assertThat(Studies.details(findings).randomness()).contains("vary");
        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aServingProgramIsStartedOnceForEachCore() throws Exception {
        Findings findings = run(
                "offers=forecast serve",
                "echo >>starts; IFS='\t'; while read -r call; do set -- $call; " + PERSISTENCE
                        + "; echo chatter; echo status=0; done",
                "forecasting.2",
                "forecasting.10");
        assertThat(findings.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(Studies.details(findings).calls()).isGreaterThan(5);
        assertThat(Files.readAllLines(folder.resolve("starts"))).hasSizeBetween(1, 2);
    }

    @ParameterizedTest
    @CsvSource({"wait", "exec yes"})
    void aProgramThatNeverEndsIsEndedWithItsChildren(String waiting) throws Exception {
        Findings findings = job("offers=forecast", "sleep 100 & echo $! >>children; " + waiting, Duration.ofMillis(700))
                .apply(Studies.context(1, 3));
        assertThat(findings.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(findings.message()).contains("did not end within", "raise the option 'timeout'");
        assertChildrenEnd();
    }

    @Test
    void aCancelledJobEndsItsProgram() throws Exception {
        Function<JobContext, Findings> job =
                job("offers=forecast", "sleep 100 & echo $! >>children; wait", Duration.ofMinutes(1));
        var context = new JobContext(
                1,
                1,
                (_, _, _) -> {
                    if (folder.resolve("children").toFile().length() > 0) {
                        throw new CancellationException();
                    }
                },
                (name, _) -> name,
                Journal.NONE,
                () -> 0);
        assertThatThrownBy(() -> job.apply(context)).isInstanceOf(CancellationException.class);
        assertChildrenEnd();
    }

    /** A killed orphan may stay listed until somebody collects it, but then has no command. */
    private void assertChildrenEnd() throws IOException, InterruptedException {
        for (String process : Files.readAllLines(folder.resolve("children"))) {
            for (int tries = 0; tries < 100 && isRunning(process); tries++) {
                Thread.sleep(50);
            }
            assertThat(isRunning(process)).isFalse();
        }
    }

    private static boolean isRunning(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    @Test
    void withoutTheAddOnTheReferenceNamesTheCure() {
        assertThatThrownBy(() -> LstmAddon.command(folder.toString()))
                .hasMessageContaining("the add-on 'lstm', and it is not installed; set TSPEC_ADDONS");
    }
}
