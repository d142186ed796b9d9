package org.tspec.forecast;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.forecast.internal.MetamorphicJob;
import org.tspec.forecast.internal.program.ProgramUnderTest;
import org.tspec.io.table.Dataset;
import org.tspec.io.table.NumericColumns;

/** Jobs with the language's defaults, for tests and the benchmark. */
final class Studies {
    static final MetamorphicStudy.Forecasting DEFAULTS =
            new MetamorphicStudy.Forecasting(10, 1, 32, 10, 0.01, 25, false);

    private Studies() {}

    /** Two cycles, a drift and noise, around 100. */
    static NumericColumns wave(int rows, long seed) {
        var random = new SplittableRandom(seed);
        return new NumericColumns(Map.of(
                        "time",
                        IntStream.range(0, rows).mapToDouble(row -> 60.0 * row).toArray()))
                .with(
                        "load",
                        row -> 100
                                + 20 * Math.sin(row / 4.0)
                                + 8 * Math.sin(row / 15.0)
                                + row / 50.0
                                + 2 * random.nextGaussian());
    }

    static Dataset series(NumericColumns frame) throws InputException {
        return Dataset.series(frame, DEFAULTS.window(), DEFAULTS.horizon());
    }

    static MetamorphicStudy of(MetamorphicStudy.Suite suite, List<UserRelation> own, String... only) {
        return new MetamorphicStudy(
                "Job",
                suite,
                null,
                Duration.ofMinutes(2),
                suite instanceof MetamorphicStudy.Correlation ? 100_000 : 1000,
                suite instanceof MetamorphicStudy.Correlation ? 1e-6 : 1e-4,
                own,
                new MetamorphicStudy.Selection(List.of(), List.of(only), List.of("job.tspec")));
    }

    static JobContext context(long seed, int parallelism) {
        return new JobContext(seed, parallelism, (_, _, _) -> {}, (name, _) -> name, Journal.NONE, () -> 0);
    }

    static Findings run(MetamorphicStudy study, Dataset data, ProgramUnderTest program, long seed) {
        return MetamorphicJob.run(study, data, program, context(seed, 2));
    }

    static Findings forecast(Dataset data, ProgramUnderTest program, long seed, String... only) {
        return run(of(DEFAULTS, List.of(), only), data, program, seed);
    }

    static MetamorphicDetails details(Findings findings) {
        return (MetamorphicDetails) findings.details();
    }

    static List<String> idsWith(Verdict verdict, Findings findings) {
        return details(findings).relations().stream()
                .filter(relation -> relation.verdict() == verdict)
                .map(RelationResult::id)
                .toList();
    }
}
