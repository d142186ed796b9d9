package org.tspec.forecast;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Dataset;
import org.tspec.io.table.NumericColumns;

/**
 * What a metamorphic job tests, and how.
 *
 * @param command null for the built-in reference
 * @param timeout for one call of the program
 * @param mostRows of a longer table, the latest so many are used
 * @param tolerance for an exact comparison: of coefficients, or of forecasts as a share of the target's range
 */
public record MetamorphicStudy(
        String name,
        Suite suite,
        @Nullable Command command,
        Duration timeout,
        int mostRows,
        double tolerance,
        List<UserRelation> own,
        Selection selection) {

    /** A family of relations. */
    public sealed interface Suite {}

    /** The relations of a program that correlates columns with a target. */
    public record Correlation() implements Suite {}

    /**
     * The relations of a forecaster.
     *
     * @param runs how often a program that does not repeat is trained to measure its variation
     * @param falseAlarms the chance, in a whole job, that such a program leaves its band though it is right
     * @param searchSteps of the search for adversarial inputs
     * @param strict whether advice can fail
     */
    public record Forecasting(
            int window, int horizon, int batch, int runs, double falseAlarms, int searchSteps, boolean strict)
            implements Suite {
        /** The rows of a forecaster: the times, and then the other columns, of which the first is the target. */
        public Dataset series(String timeName, double[] times, Map<String, double[]> values) throws InputException {
            var timed = new LinkedHashMap<String, double[]>();
            timed.put(new NumericColumns(values).unused(timeName), times);
            timed.putAll(values);
            return Dataset.series(new NumericColumns(timed), window, horizon);
        }
    }

    /** A program and its first arguments, to be run in a folder. */
    public record Command(List<String> words, Path folder) {}

    /**
     * Which relations run.
     *
     * @param skipped the ids that the spec leaves out
     * @param only the ids that this run asks for; empty for all
     * @param arguments those of {@code tspec run} that repeat the run, without {@code --only} and {@code --seed}
     */
    public record Selection(List<String> skipped, List<String> only, List<String> arguments) {}
}
