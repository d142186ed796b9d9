package org.tspec.search.internal;

import io.jenetics.Genotype;
import io.jenetics.IntegerChromosome;
import io.jenetics.IntegerGene;
import io.jenetics.Optimize;
import io.jenetics.Phenotype;
import io.jenetics.TournamentSelector;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Picks the next population from the offspring alone, by tournaments of two, and keeps it diverse. */
final class Selection {
    private final TournamentSelector<IntegerGene, Double> tournament = new TournamentSelector<>(2);
    private final double similarity;
    private final RandomGenerator random;

    Selection(double similarity, RandomGenerator random) {
        this.similarity = similarity;
        this.random = random;
    }

    /** A winner that resembles an earlier survivor gives its place to a random member of the archive. */
    List<Candidate> survivors(List<Candidate> offspring, int count, List<Candidate.Measured> archive) {
        var survivors = new ArrayList<Candidate>();
        for (Candidate winner : winners(offspring, count)) {
            boolean duplicate = winner instanceof Candidate.Measured measured
                    && survivors.stream()
                            .anyMatch(earlier -> earlier instanceof Candidate.Measured other
                                    && measured.resembles(other, similarity));
            survivors.add(duplicate ? archive.get(random.nextInt(archive.size())) : winner);
        }
        return survivors;
    }

    /** A tournament looks at fitness alone, so an entrant's one gene is just its place among the offspring. */
    private List<Candidate> winners(List<Candidate> offspring, int count) {
        ISeq<Phenotype<IntegerGene, Double>> entrants = IntStream.range(0, offspring.size())
                .mapToObj(index -> Phenotype.of(
                        Genotype.of(IntegerChromosome.of(IntegerGene.of(index, 0, offspring.size()))),
                        0,
                        offspring.get(index).fitness()))
                .collect(ISeq.toISeq());
        return RandomRegistry.with(random, _ -> tournament.select(entrants, count, Optimize.MAXIMUM)).stream()
                .map(winner -> offspring.get(winner.genotype().gene().intValue()))
                .toList();
    }
}
