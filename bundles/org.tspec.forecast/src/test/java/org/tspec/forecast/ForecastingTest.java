package org.tspec.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tspec.core.result.Verdict.COMPLETED;
import static org.tspec.core.result.Verdict.FAILED;
import static org.tspec.core.result.Verdict.PASSED;
import static org.tspec.core.result.Verdict.UNTESTED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Findings;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.forecast.internal.MetamorphicJob;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.program.ProgramRequest;
import org.tspec.forecast.internal.program.ProgramUnderTest;
import org.tspec.io.table.Dataset;
import org.tspec.io.table.MeasurementLog;
import org.tspec.io.table.NumericColumns;

class ForecastingTest {
    private static final String[] ON_CODE = IntStream.of(1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13)
            .mapToObj(number -> "forecasting." + number)
            .toArray(String[]::new);

    private final Dataset data;

    ForecastingTest() throws InputException {
        data = Studies.series(Studies.wave(260, 1));
    }

    private static ProgramUnderTest correct(Set<Capability> offers, long entropy) {
        return new SmallForecaster(Fault.NONE, offers, entropy);
    }

    /** A model that is given: a function of the window. */
    private record Formula(ToDoubleFunction<double[]> next) implements ProgramUnderTest {
        @Override
        public Set<Capability> describe() {
            return Set.of(Capability.FORECAST);
        }

        @Override
        public ProgramReply answer(ProgramRequest call) {
            double[] times = call.data().column("time");
            double[] values = MeasurementLog.inOrder(times).stream()
                    .mapToDouble(row -> call.data().column("load")[row])
                    .toArray();
            double[] forecasts = IntStream.range(10, values.length)
                    .mapToDouble(row -> next.applyAsDouble(Arrays.copyOfRange(values, row - 10, row)))
                    .toArray();
            return new ProgramReply(new NumericColumns(Map.of("forecast1", forecasts)), Map.of(), "");
        }
    }

    @Test
    void aCorrectForecasterPassesWithTheSameResultsOnAnyNumberOfCores() {
        MetamorphicStudy study = Studies.of(Studies.DEFAULTS, List.of());
        Findings one = MetamorphicJob.run(study, data, correct(SmallForecaster.ALL, 0), Studies.context(5, 1));
        assertThat(Studies.idsWith(PASSED, one)).hasSize(11);
        assertThat(Studies.idsWith(COMPLETED, one)).containsExactly("forecasting.8", "forecasting.9");
        assertThat(MetamorphicJob.run(study, data, correct(SmallForecaster.ALL, 0), Studies.context(5, 7)))
                .isEqualTo(one);
        // Twice unchanged, three scalings, four lengths, shuffled, constant, and with another newest row.
        assertThat(Studies.details(one).trainings()).isEqualTo(12);
    }

    @Test
    void aCorrectForecasterPassesOnSeriesOfAnyShape() throws InputException {
        var random = new SplittableRandom(3);
        for (int round = 0; round < 24; round++) {
            int window = random.nextInt(1, 15);
            int horizon = random.nextInt(1, 4);
            int rows = 2 * Dataset.leastPart(window, horizon) + (round % 3 == 0 ? 0 : random.nextInt(100));
            double unit = Math.pow(10, random.nextInt(-9, 10));
            double offset = List.of(0.0, -100.0, -500.0, 1e6).get(round % 4);
            double stair = List.of(1e-6, 1.0, 15.0).get(round / 8);
            NumericColumns frame = Studies.wave(rows, round)
                    .mapping("load", value -> unit * (stair * Math.rint(value / stair) + offset));
            var settings = new MetamorphicStudy.Forecasting(window, horizon, random.nextInt(2, 40), 10, 0.01, 2, false);
            Findings findings = Studies.run(
                    Studies.of(settings, List.of()),
                    Dataset.series(frame, window, horizon),
                    correct(SmallForecaster.ALL, 0),
                    round);
            assertThat(findings.verdict())
                    .as("round %d: %s", round, findings.cases("Job"))
                    .isEqualTo(PASSED);
        }
    }

    @Test
    void aSeriesThatHasGoneFlatIsTestedWhereItStillMoved() throws InputException {
        NumericColumns wave = Studies.wave(2000, 1);
        NumericColumns flat = wave.with("load", row -> wave.column("load")[Math.min(row, 900)]);
        Findings findings = Studies.forecast(Studies.series(flat), correct(SmallForecaster.ALL, 0), 1);
        assertThat(findings.verdict()).isEqualTo(PASSED);
        assertThat(Studies.details(findings).data()).startsWith("rows 102 to 1101 of 2000");
    }

    @ParameterizedTest
    @CsvSource({"15, 14", "60, 30"})
    void aSeriesThatStartsToMoveLateSharesThoseRows(int varying, int validating) throws InputException {
        NumericColumns wave = Studies.wave(400, 1);
        NumericColumns late = wave.with("load", row -> row < 400 - varying ? 0 : wave.column("load")[row]);
        Findings findings = Studies.forecast(Studies.series(late), correct(SmallForecaster.ALL, 0), 1);
        assertThat(findings.verdict()).isEqualTo(PASSED);
        assertThat(Studies.details(findings).data()).endsWith(" and " + validating + " to validate");
    }

    @Test
    void everyRecreatedMutantThatChangesAResultIsCaught() {
        List<Fault> faults = Fault.OF_THE_PAPER.stream()
                .flatMap(kind -> kind.faults().stream())
                .toList();
        assertThat(Fault.OF_THE_PAPER.stream().map(kind -> kind.faults().size()))
                .containsExactly(9, 3, 5, 3, 3, 5, 7, 9);
        assertThat(faults).doesNotHaveDuplicates();
        assertThat(faults.stream()
                        .filter(fault ->
                                Studies.forecast(data, new SmallForecaster(fault, SmallForecaster.ALL, 0), 1, ON_CODE)
                                                .verdict()
                                        != FAILED)
                        .map(Fault::mistake))
                .containsExactly(Fault.Mistake.CURSOR_STARTS_AT_ONE, Fault.Mistake.FULL_BATCH_MERGED);
    }

    @ParameterizedTest
    @CsvSource({
        "1, RANGE, RANGE_AS_SUM",
        "2, VALIDATION, OWN_SCALE",
        "3, TRAINING, TOO_SHORT_ACCEPTED",
        "3, TRAINING, FIRST_ROW_SKIPPED",
        "4, VALIDATION, PARTIAL_NEVER",
        "5, TRAINING, UNSORTED",
        "5, VALIDATION, UNSORTED",
        "6, TRAINING, ZERO_RANGE_UNGUARDED",
        "7, VALIDATION, OWN_SCALE",
        "10, HEAD, LAST_BUT_ONE_STEP",
        "10, VALIDATION, READS_TARGET",
        "10, TRAINING, LAST_WINDOW_ZERO",
        "10, TRAINING, PARTIAL_NEVER",
        "11, VALIDATION, LAST_TWO_WINDOWS_ZERO",
        "12, VALIDATION, SUM_OF_BATCH_MEANS",
        "13, FORECAST, FLOOR_DIVISION"
    })
    void eachRelationCatchesAFaultOfItsOwnKind(int number, Fault.Site site, Fault.Mistake mistake) {
        var program = new SmallForecaster(new Fault(site, mistake), SmallForecaster.ALL, 0);
        assertThat(Studies.forecast(data, program, 1, "forecasting." + number).verdict())
                .isEqualTo(FAILED);
    }

    @Test
    void aCorrectUnseededForecasterRaisesAtMostOneFalseAlarmInTwentyJobs() {
        List<Findings> jobs = LongStream.rangeClosed(1, 20)
                .mapToObj(seed -> Studies.forecast(data, correct(SmallForecaster.UNSEEDED, seed), seed, ON_CODE))
                .toList();
        assertThat(jobs).allMatch(job -> Studies.details(job).randomness().contains("99.88 % prediction interval"));
        assertThat(jobs.stream().filter(job -> job.verdict() != PASSED)).hasSizeLessThan(2);
    }

    @Test
    void thePredictionIntervalStillCatchesAFault() throws InputException {
        Dataset longer = Studies.series(Studies.wave(1000, 1));
        var faulty = new SmallForecaster(
                new Fault(Fault.Site.TRAINING, Fault.Mistake.UNSORTED), SmallForecaster.UNSEEDED, 1);
        assertThat(Studies.idsWith(FAILED, Studies.forecast(longer, faulty, 1, ON_CODE)))
                .containsExactly("forecasting.5");
    }

    @Test
    void whatAProgramDoesNotOfferIsUntestedAndAModelOfDifferencesIsNoFault() {
        Findings findings = Studies.forecast(data, new Formula(window -> 2 * window[9] - window[8]), 1);
        assertThat(findings.verdict()).isEqualTo(UNTESTED);
        assertThat(Studies.idsWith(UNTESTED, findings))
                .containsExactly("forecasting.1", "forecasting.3", "forecasting.6", "forecasting.12", "forecasting.13");
        assertThat(Studies.details(findings).relations().getLast().message())
                .endsWith("the program does not offer 'loss'; add that, or write: skip forecasting.13");
    }

    @Test
    void aProgramThatIgnoresItsInputNeverPassesButNoiseAloneIsNoFault() {
        assertThat(Studies.idsWith(FAILED, Studies.forecast(data, new Formula(_ -> 100), 1)))
                .containsExactly("forecasting.2", "forecasting.10");
        var noise = new Random(1);
        assertThat(Studies.idsWith(UNTESTED, Studies.forecast(data, new Formula(_ -> noise.nextGaussian()), 1)))
                .contains("forecasting.2", "forecasting.10");
        assertThat(Studies.forecast(
                                data,
                                new Formula(window -> window[9] + noise.nextGaussian() / 10),
                                1,
                                "forecasting.2",
                                "forecasting.5",
                                "forecasting.10",
                                "forecasting.11")
                        .verdict())
                .isEqualTo(PASSED);
    }

    @Test
    void noiseThatIsWiderThanTheDataPassesNoComparison() {
        var noise = new Random(1);
        var program = new Formula(window -> window[9] + 100 * noise.nextGaussian());
        assertThat(Studies.idsWith(UNTESTED, Studies.forecast(data, program, 1, "forecasting.5", "forecasting.11")))
                .hasSize(2);
    }

    @Test
    void trainingsThatDifferByMoreThanTheDataPassNoComparison() {
        ProgramUnderTest biased = new ProgramUnderTest() {
            @Override
            public Set<Capability> describe() {
                return Set.of(Capability.TRAIN, Capability.FORECAST);
            }

            @Override
            public ProgramReply answer(ProgramRequest call) {
                int model = call.training() == null ? 0 : call.training().repeat();
                return new Formula(window -> window[9] + 1000 * Math.sin(model)).answer(call);
            }
        };
        assertThat(Studies.forecast(data, biased, 1, "forecasting.5").verdict()).isEqualTo(UNTESTED);
    }

    /** For 100 + w . (x - 100), a change of a tenth of x moves the forecast by at most about 32 |w|. */
    @ParameterizedTest
    @CsvSource({"0.5, 0", "2, 0", "8, 8", "40, 8"})
    void theSearchDoublesAForecastWhereALinearModelAllowsIt(double norm, int found) throws InputException {
        Dataset calm = Studies.series(Studies.wave(260, 1));
        var program = new Formula(window -> 100 + norm * (window[9] - 2 * window[8] + window[7]) / Math.sqrt(6));
        var strict = new MetamorphicStudy.Forecasting(10, 1, 32, 10, 0.01, 25, true);
        Findings findings = Studies.run(Studies.of(strict, List.of(), "forecasting.9"), calm, program, 1);
        MetamorphicDetails.Adversarial result = Studies.details(findings).adversarial();
        assertThat(result.found()).isBetween(found - 2, found);
        assertThat(findings.verdict()).isEqualTo(found == 0 ? PASSED : FAILED);
        double[] changed =
                result.changed().stream().mapToDouble(Double::doubleValue).toArray();
        assertThat(result.changedForecast())
                .isEqualTo(program.next().applyAsDouble(changed))
                .isGreaterThan(result.forecast());
        assertThat(Studies.forecast(calm, program, 1, "forecasting.9").verdict())
                .isEqualTo(COMPLETED);
    }

    /** Only the newest value counts, so doubling 100 + 20 (x - 100) takes x to 2x - 95, and leaves the others. */
    @Test
    void theSearchFollowsTheProgramsGradient() throws InputException {
        var formula = new Formula(window -> 100 + 20 * (window[9] - 100));
        ProgramUnderTest program = new ProgramUnderTest() {
            @Override
            public Set<Capability> describe() {
                return Set.of(Capability.FORECAST, Capability.GRADIENT);
            }

            @Override
            public ProgramReply answer(ProgramRequest call) {
                NumericColumns table = formula.answer(call).table();
                for (int place = 1; place <= 10 && call.verb() == Capability.GRADIENT; place++) {
                    double slope = place == 10 ? 20 : 0;
                    table = table.with("gradient" + place, _ -> slope);
                }
                return new ProgramReply(table, Map.of(), "");
            }
        };
        MetamorphicDetails.Adversarial result = Studies.details(Studies.forecast(data, program, 1, "forecasting.9"))
                .adversarial();
        assertThat(result.method()).isEqualTo("by the program's gradient");
        assertThat(result.found()).isPositive();
        assertThat(result.changed().getLast()).isCloseTo(2 * result.original().getLast() - 95, within(3.0));
        assertThat(result.changed().getFirst()).isCloseTo(result.original().getFirst(), within(3.0));
    }

    @Test
    void aUsersRelationHoldsOrFailsAsItsClaimDoes() {
        var verdicts = new ArrayList<String>();
        for (Set<Capability> offers : List.of(SmallForecaster.ALL, SmallForecaster.UNSEEDED)) {
            List<UserRelation> own = List.of(
                    doubling("Right", UserRelation.Part.ALL, ComparisonOperator.EQUAL, 2),
                    doubling("Wrong", UserRelation.Part.ALL, ComparisonOperator.EQUAL, 3),
                    doubling("Rises", UserRelation.Part.VALIDATION, ComparisonOperator.GREATER, 1),
                    doubling("Falls", UserRelation.Part.VALIDATION, ComparisonOperator.LESS_OR_EQUAL, 1));
            MetamorphicStudy study = Studies.of(Studies.DEFAULTS, own, "Right", "Wrong", "Rises", "Falls");
            verdicts.addAll(Studies.idsWith(PASSED, Studies.run(study, data, correct(offers, 1), 1)));
        }
        assertThat(verdicts).containsExactly("Right", "Rises", "Right", "Rises");
    }

    private static UserRelation doubling(String name, UserRelation.Part part, ComparisonOperator operator, int factor) {
        return new UserRelation(
                name,
                List.of(new UserRelation.Change(part, "load", times(2, "cell"), "doubled")),
                operator,
                times(factor, "before"),
                "");
    }

    private static Expr times(double factor, String signal) {
        return new Expr.Arithmetic(
                ArithmeticOperator.MULTIPLY, new Expr.Literal(factor), new Expr.Signal(signal), false);
    }
}
