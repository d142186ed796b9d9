package org.tspec.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.forecast.internal.MetamorphicJob;
import org.tspec.forecast.internal.correlation.Pearson;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.program.ProgramRequest;
import org.tspec.forecast.internal.program.ProgramUnderTest;
import org.tspec.io.table.Dataset;
import org.tspec.io.table.NumericColumns;

class CorrelationTest {
    private static final MetamorphicStudy STUDY = Studies.of(new MetamorphicStudy.Correlation(), List.of());

    /** In the order of the relations that are meant for them. */
    enum Mistake {
        NONE,
        SAMPLE_COVARIANCE_OVER_POPULATION_DEVIATIONS,
        TARGET_TAKEN_FROM_LAST_COLUMN,
        LAST_ROW_DROPPED,
        EQUAL_COLUMNS_DROPPED,
        SIGN_LOST,
        MEANS_NOT_SUBTRACTED,
        ZERO_TAKEN_FOR_MISSING,
        DIVIDES_BY_ZERO_VARIANCE,
        OUTLIERS_KEPT,
        MISSING_READ_AS_ZERO
    }

    /** The textbook's formula, without the reference's library and with another rule for outliers. */
    private record Textbook(Mistake mistake) implements ProgramUnderTest {
        @Override
        public Set<Capability> describe() {
            return Set.of(Capability.CORRELATE);
        }

        @Override
        public ProgramReply answer(ProgramRequest call) throws ProgramFailure {
            NumericColumns data = call.data();
            double[] target = data.column(
                    mistake == Mistake.TARGET_TAKEN_FROM_LAST_COLUMN
                            ? data.names().getLast()
                            : call.flag("--target"));
            var found = new LinkedHashMap<String, double[]>();
            for (String name : data.names()) {
                double r = coefficient(data.column(name), target);
                if (!(mistake == Mistake.EQUAL_COLUMNS_DROPPED && Arrays.equals(data.column(name), target))
                        && !(mistake == Mistake.ZERO_TAKEN_FOR_MISSING && r == 0)) {
                    found.put(name, new double[] {mistake == Mistake.SIGN_LOST ? Math.abs(r) : r});
                }
            }
            return new ProgramReply(new NumericColumns(found), Map.of(), "");
        }

        private double coefficient(double[] feature, double[] target) throws ProgramFailure {
            double[] x = filled(feature);
            double[] y = filled(target);
            int[] rows = IntStream.range(0, x.length - (mistake == Mistake.LAST_ROW_DROPPED ? 1 : 0))
                    .filter(row -> !Double.isNaN(x[row] + y[row]))
                    .toArray();
            double[] zx = scores(x, rows);
            double[] zy = scores(y, rows);
            int[] kept = Arrays.stream(rows)
                    .filter(row ->
                            mistake == Mistake.OUTLIERS_KEPT || !(Math.max(Math.abs(zx[row]), Math.abs(zy[row])) > 8))
                    .toArray();
            double[] left = scores(x, kept);
            double[] right = scores(y, kept);
            double sum = Arrays.stream(kept)
                    .mapToDouble(row -> left[row] * right[row])
                    .sum();
            if (Double.isNaN(sum) && mistake == Mistake.DIVIDES_BY_ZERO_VARIANCE) {
                throw ProgramFailure.broken("division by zero");
            }
            return sum / (kept.length - (mistake == Mistake.SAMPLE_COVARIANCE_OVER_POPULATION_DEVIATIONS ? 1 : 0));
        }

        private double[] filled(double[] values) {
            return Arrays.stream(values)
                    .map(value -> Double.isNaN(value) && mistake == Mistake.MISSING_READ_AS_ZERO ? 0 : value)
                    .toArray();
        }

        private double[] scores(double[] values, int[] rows) {
            double mean = mistake == Mistake.MEANS_NOT_SUBTRACTED
                    ? 0
                    : Arrays.stream(rows).mapToDouble(row -> values[row]).sum() / rows.length;
            double deviation = Math.sqrt(Arrays.stream(rows)
                            .mapToDouble(row -> Math.pow(values[row] - mean, 2))
                            .sum()
                    / rows.length);
            return Arrays.stream(values)
                    .map(value -> (value - mean) / deviation)
                    .toArray();
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachRelationCatchesAFaultOfItsOwnKind(Mistake mistake) throws InputException {
        Findings findings = Studies.run(STUDY, Dataset.samples(Studies.wave(300, 1), "load"), new Textbook(mistake), 1);
        List<String> failed = Studies.idsWith(Verdict.FAILED, findings);
        if (mistake == Mistake.NONE) {
            assertThat(Studies.idsWith(Verdict.PASSED, findings)).hasSize(10);
        } else {
            assertThat(failed).contains("correlation." + mistake.ordinal());
        }
    }

    @Test
    void theReferenceRanksByTheTextbooksCoefficient() {
        NumericColumns table = new NumericColumns(Map.of("y", new double[] {1, 2, 3, 4, 5}))
                .with("flat", _ -> 7)
                .with("loose", row -> new double[] {2, 1, 4, 3, 5}[row])
                .with("falling", row -> -row);
        NumericColumns ranking = new Pearson()
                .answer(new ProgramRequest(Capability.CORRELATE, table, List.of("--target", "y"), null, 0))
                .table();
        assertThat(ranking.names()).containsExactly("falling", "loose", "flat");
        assertThat(ranking.column("falling")[0]).isCloseTo(-1, within(1e-12));
        assertThat(ranking.column("loose")[0]).isCloseTo(0.8, within(1e-12));
        assertThat(ranking.column("flat")[0]).isNaN();
    }

    @Test
    void theReferencePassesOnTablesOfAnyShape() throws InputException {
        var random = new SplittableRandom(1);
        for (int round = 0; round < 20; round++) {
            NumericColumns table = new NumericColumns(
                    Map.of("c0", random.doubles(random.nextInt(8, 400)).toArray()));
            for (int column = 0; column <= round % 5; column++) {
                double unit = Math.pow(10, random.nextInt(-9, 10));
                int shape = random.nextInt(5);
                table = table.with(
                        "c" + column,
                        row -> unit
                                * switch (shape) {
                                    case 0 -> random.nextGaussian();
                                    case 1 -> 1e6 + random.nextGaussian();
                                    case 2 -> Math.exp(3 * random.nextGaussian());
                                    case 3 -> row == 3 ? 1e5 : random.nextDouble();
                                    default -> row == 3 || random.nextInt(50) == 0 ? 1 : 0;
                                });
            }
            Findings findings =
                    MetamorphicJob.run(STUDY, Dataset.samples(table, "c0"), null, Studies.context(round, 2));
            assertThat(findings.verdict())
                    .as("round %d: %s", round, findings.cases("Job"))
                    .isEqualTo(Verdict.COMPLETED);
            assertThat(findings.message()).startsWith("this tested the built-in Pearson ranking of TSpec");
        }
    }
}
