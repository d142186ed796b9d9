package org.tspec.localize.scoring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Chooses a share of the mutants. */
public final class MutantSampler {
    private MutantSampler() {}

    /** Of one element's mutants, a random share that is rounded up, so that none is left without. Keeps their order. */
    public static <M> List<M> of(List<M> mutants, double share, RandomGenerator random) {
        var places = new ArrayList<>(IntStream.range(0, mutants.size()).boxed().toList());
        Collections.shuffle(places, random);
        // The small term keeps 0.1 of 30 from being rounded up to 4.
        long wanted = Math.max(1, (long) Math.ceil(share * mutants.size() - 1e-9));
        return places.stream().limit(wanted).sorted().map(mutants::get).toList();
    }
}
