package org.tspec.localize;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;
import org.tspec.core.trace.Numbers;

/**
 * Where a fault probably is.
 *
 * @param formula the score that orders the rankings
 * @param failing how many tests fail without a mutation, and {@code passing} how many pass
 * @param mutants how many were run; {@code nonViable} of them could not be built or run to the end
 * @param ranking a network's layers, or a system's parameters and connections, most suspicious first; empty with no
 *     failing test, or if no mutant does to one what the formula counts
 * @param neurons the most suspicious ones of a network
 * @param fmus those of a system, each by the mutants of its parameters and of the connections that leave it
 * @param repairs the mutants that fix the most while they break the least, the best first
 * @param notes what was left out, and what the method cannot see
 * @param conclusion null if nothing points anywhere
 * @param observations what a system's traces and further simulations show
 */
public record LocalizeDetails(
        String formula,
        long failing,
        long passing,
        int mutants,
        int nonViable,
        List<Suspect> ranking,
        @Nullable List<Suspect> neurons,
        @Nullable List<Suspect> fmus,
        List<Repair> repairs,
        List<String> notes,
        @Nullable Conclusion conclusion,
        List<Observation> observations)
        implements JobDetails {
    private static final int PRINTED_SUSPECTS = 5;

    /**
     * The answer.
     *
     * @param kind that of the element at fault, as in a {@link Suspect}; "code" for the code of an FMU
     * @param confident whether the evidence clearly favours this answer over all others
     * @param message the answer and what to change, in a sentence
     */
    public record Conclusion(String kind, String element, boolean confident, String message) {}

    /**
     * One piece of evidence.
     *
     * @param name its kind in a few words
     * @param trace a run that shows it, with {@code signals} the columns to look at and {@code time} the moment, in s
     */
    public record Observation(
            String name,
            String message,
            @Nullable String trace,
            List<String> signals,
            @Nullable Double time) implements ResultItem {}

    /**
     * One element.
     *
     * @param kind what it is, such as a layer's class, "parameter" or "connection"
     * @param index a layer's place in its network, from 0; for a neuron, that of its layer
     * @param rank from 1; elements that tie share the best of their places
     * @param best the mutant of it with the highest repair score; null if none is viable
     * @param reason why it is suspected, beyond its mutants
     * @param weight an FMU's share of all the evidence, from 0 to 1, which orders the FMUs
     */
    public record Suspect(
            String name,
            String kind,
            @Nullable Integer index,
            int rank,
            Scores scores,
            int mutants,
            @Nullable Repair best,
            @Nullable Evidence evidence,
            @Nullable String reason,
            @Nullable Double weight)
            implements ResultItem {
        @Override
        public String measure() {
            return "rank " + rank;
        }

        @Override
        public @Nullable String message() {
            return reason;
        }

        @Override
        public @Nullable String trace() {
            return evidence == null ? null : evidence.trace();
        }
    }

    /**
     * The suspiciousness by each formula. A digit is the type of impact. Only a network's layers have the last four, and
     * only when they are ranked by {@code blame}: {@code rule} plus the highest of the repair, retune and blur scores.
     */
    public record Scores(
            double sbi1,
            double ochiai1,
            double sbi2,
            double ochiai2,
            double muse,
            double repair,
            @Nullable Double retune,
            @Nullable Double blur,
            @Nullable Double rule,
            @Nullable Double blame) {

        /** With the last four scores. */
        public Scores withProbes(double retuned, double blurred, double rule) {
            double highest = Math.max(repair, Math.max(retuned, blurred));
            return new Scores(sbi1, ochiai1, sbi2, ochiai2, muse, repair, retuned, blurred, rule, rule + highest);
        }

        /** The score of the formula of a name. */
        public double by(String formula) {
            return switch (formula) {
                case "sbi1" -> sbi1;
                case "ochiai1" -> ochiai1;
                case "sbi2" -> sbi2;
                case "ochiai2" -> ochiai2;
                case "muse" -> muse;
                case "repair" -> repair;
                case "blame" -> blame == null ? repair : blame;
                default -> throw new IllegalArgumentException("no formula " + formula);
            };
        }
    }

    /**
     * A mutant, as a hint at the repair.
     *
     * @param mended how many failing tests pass with it, and {@code broken} how many passing ones fail
     */
    public record Repair(String element, String change, long mended, long broken, double score) {}

    /**
     * A failing test of a system, without and with an element's best mutant.
     *
     * @param unit that of the margins; null if it is unknown, or they differ in it
     * @param trace the signals without the mutant, and a column {@code NAME.mutant} for each output with it
     */
    public record Evidence(
            String test,
            double marginBefore,
            double marginAfter,
            @Nullable String unit,
            String trace) {}

    @Override
    public List<CaseResult> asCases() {
        return List.of();
    }

    @Override
    public List<Group> groups() {
        return List.of(
                new Group("ranking", ranking),
                new Group("neurons", Objects.requireNonNullElse(neurons, List.of())),
                new Group("fmus", Objects.requireNonNullElse(fmus, List.of())),
                new Group("observations", observations));
    }

    @Override
    public List<String> summary() {
        var lines = new ArrayList<String>();
        lines.add(failing + " failing and " + passing + " passing tests; " + mutants + " mutants"
                + (nonViable == 0 ? "" : ", " + nonViable + " of them not viable"));
        ranking.stream().limit(PRINTED_SUSPECTS).map(this::line).forEach(lines::add);
        if (ranking.size() > PRINTED_SUSPECTS) {
            lines.add("and " + (ranking.size() - PRINTED_SUSPECTS) + " more in the report");
        }
        lines.addAll(notes);
        return lines;
    }

    private String line(Suspect suspect) {
        boolean tied =
                ranking.stream().filter(other -> other.rank() == suspect.rank()).count() > 1;
        Repair best = suspect.best();
        return suspect.rank() + (tied ? "= " : ". ")
                + (suspect.index() == null ? "" : "layer " + suspect.index() + ", ") + suspect.name() + " (" + formula
                + " " + Numbers.exact(Numbers.rounded(suspect.scores().by(formula), 4)) + ")"
                + (best == null || best.score() <= 0
                        ? ""
                        : ": " + best.change() + " " + effect(best.mended(), best.broken()));
    }

    /** What a change that does more good than harm does to the tests, as the predicate of a sentence. */
    public static String effect(long fixed, long broken) {
        return (fixed == 0 ? "only brings failing tests closer to passing" : "fixes " + tests(fixed, "failing"))
                + " and breaks " + tests(broken, "passing");
    }

    private static String tests(long count, String kind) {
        return (count == 0 ? "no" : count) + " " + kind + (count > 1 ? " tests" : " test");
    }
}
