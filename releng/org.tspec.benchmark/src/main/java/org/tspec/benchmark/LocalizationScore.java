package org.tspec.benchmark;

import java.util.List;
import java.util.Objects;
import org.tspec.core.result.JobResult;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.LocalizeDetails.Suspect;

/**
 * How well one job has located one fault. A tie counts at its mean rank, and what is not ranked has an infinite one.
 *
 * @param elements how many parameters and connections the loop has
 * @param answer what the job has put first
 */
record LocalizationScore(
        SeededFault fault,
        int elements,
        double fmuRank,
        double elementRank,
        String answer,
        long simulations,
        double seconds) {
    static LocalizationScore of(SeededFault fault, int elements, JobResult job) {
        List<Suspect> fmus = List.of();
        List<Suspect> ranking = List.of();
        if (job.findings().details() instanceof LocalizeDetails details) {
            fmus = Objects.requireNonNullElse(details.fmus(), List.of());
            ranking = details.ranking();
        }
        return new LocalizationScore(
                fault,
                elements,
                meanRank(fmus, fault.fmu()),
                meanRank(ranking, fault.element()),
                job.findings().verdict().label() + ", with " + first(fmus) + " and " + first(ranking) + " first",
                job.findings().simulations(),
                job.elapsed().toMillis() / 1000.0);
    }

    private static double meanRank(List<Suspect> ranking, String name) {
        return ranking.stream()
                .filter(suspect -> suspect.name().equals(name) || suspect.name().endsWith(" -> " + name))
                .mapToDouble(suspect ->
                        suspect.rank() + (at(ranking, suspect.rank()).size() - 1) / 2.0)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static List<String> at(List<Suspect> ranking, int rank) {
        return ranking.stream()
                .filter(suspect -> suspect.rank() == rank)
                .map(Suspect::name)
                .toList();
    }

    private static String first(List<Suspect> ranking) {
        return at(ranking, 1).toString();
    }

    /** A bug in the code has no parameter or connection to be ranked. */
    boolean hasElement() {
        return fault.kind() != SeededFault.Kind.CODE;
    }

    boolean isRight() {
        return fmuRank == 1 && (!hasElement() || elementRank == 1);
    }

    String sentence() {
        return fault.name() + " (" + fault.statement() + "): its FMU has " + rank(fmuRank)
                + (hasElement() ? ", and it has " + rank(elementRank) : "") + "; " + answer;
    }

    private static String rank(double rank) {
        return Double.isFinite(rank) ? "rank " + rank : "no rank";
    }
}
