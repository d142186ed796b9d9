package org.tspec.core.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.tspec.core.trace.Numbers;

/**
 * What a metamorphic search found. Distances are in the unit of the tracking outputs.
 *
 * @param archive the fittest tests whose inputs differ from each other, fittest first
 * @param meanFitness over every evaluated program
 * @param crashes how many simulations were aborted or gave a value that is not finite
 * @param crashed the first of those, with their inputs
 * @param outOfRange how many programs were not simulated because their input left its range
 * @param cases one case, with the search's expectations; its trace is the worst test for the first that failed
 * @param generations from the initial population, which is generation 0; one that evaluated nothing is left out
 * @param evaluated every evaluated program, in order
 * @param settings the value of each option, given or derived; times in seconds, and {@code amplitude.NAME} by channel
 */
public record SearchDetails(
        List<ArchivedTest> archive,
        double meanFitness,
        long crashes,
        List<Crash> crashed,
        long outOfRange,
        List<CaseResult> cases,
        List<Generation> generations,
        List<Evaluated> evaluated,
        Map<String, Double> settings)
        implements Details {
    /** The key in {@code settings} of the control error above which a failure is trivial. */
    public static final String ERROR_THRESHOLD = "errorThreshold";

    /** A follow-up test. Its trace has a column {@code NAME.expected} for each tracking output. */
    public record ArchivedTest(
            String program, double fitness, double falsification, double controlError, String trace) {}

    /** A simulation that gave no usable output. Its trace has the inputs, from the start of the warm-up. */
    public record Crash(String program, String message, String trace) {}

    /** The best fitness up to and including a generation, and the mean of the programs that were new in it. */
    public record Generation(int generation, double bestFitness, double meanFitness) {}

    /** The measures of one program. */
    public record Evaluated(int generation, double fitness, double falsification, double controlError) {}

    @Override
    public List<CaseResult> asCases() {
        return cases;
    }

    @Override
    public List<String> summary() {
        double threshold = settings.getOrDefault(ERROR_THRESHOLD, Double.POSITIVE_INFINITY);
        var lines = new ArrayList<String>();
        lines.add(evaluated.size() + " programs evaluated, " + archive.size() + " archived; mean fitness "
                + Numbers.brief(meanFitness));
        evaluated.stream()
                .filter(test -> test.controlError() <= threshold)
                .max(Comparator.comparingDouble(Evaluated::falsification))
                .ifPresent(test -> lines.add("largest falsification under the error threshold of "
                        + Numbers.brief(threshold) + ": " + Numbers.brief(test.falsification())
                        + ", at a control error of " + Numbers.brief(test.controlError())));
        if (!archive.isEmpty()) {
            lines.add("fittest archived test: " + archive.getFirst().trace());
        }
        return lines;
    }
}
