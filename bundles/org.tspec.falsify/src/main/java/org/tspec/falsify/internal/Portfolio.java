package org.tspec.falsify.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.tspec.falsify.FalsifyDetails.Origin;

/**
 * Chooses the points to simulate, batch by batch: corners, then quasi-random points, then several local methods side by
 * side. What it chooses depends on the seed and the scores alone, so a larger budget continues the same search.
 */
final class Portfolio implements AutoCloseable {
    private static final int FIRST_SAMPLES = 32;
    private static final int INITIAL_BATCH = 4;
    private static final int GROUP_SIZE = 5;
    private static final int CREDIT = 10;
    /** While some methods gain, the others take part in one of so many batches. */
    private static final int FULL_BATCH_PERIOD = 4;

    private static final int MOST_GROUPS = 4;
    /** To keep more cores busy, a further group joins after so many points times the square of the number of groups. */
    private static final int POINTS_PER_GROUP = 400;

    private final UnitHypercube cube;
    private final SplittableRandom random;
    private final OpenObjectives objectives = new OpenObjectives();
    private final Deque<double[]> corners;
    private final SearchMethod sampler;
    private final boolean uniform;
    private final int initialPoints;
    private final List<RankedMethod> methods = new ArrayList<>();
    private List<RankedMethod> asked = List.of();
    private List<SearchMethod.Proposal> proposals = List.of();
    private long proposed;
    private long batches;

    /** A method, and how many more of its points may fail to lower a score before it has to give way. */
    private static final class RankedMethod {
        final SearchMethod method;
        int credit;

        RankedMethod(SearchMethod method) {
            this.method = method;
        }
    }

    /** With {@code uniform}, every coordinate is drawn at random instead: the baseline that a search should beat. */
    Portfolio(UnitHypercube cube, long seed, boolean uniform) {
        this.cube = cube;
        this.uniform = uniform;
        random = new SplittableRandom(seed);
        corners = new ArrayDeque<>(CornerSampler.of(cube, random));
        sampler = new SobolSampler(cube, random.split());
        initialPoints = corners.size() + FIRST_SAMPLES;
    }

    /** The next batch. {@code open} has the indices of the scores that are still to be lowered. */
    List<SearchMethod.Proposal> propose(List<Integer> open) {
        objectives.setOpen(open);
        asked = nextMethods();
        batches++;
        proposals = asked.stream().map(ranked -> ranked.method.next()).toList();
        proposed += proposals.size();
        return proposals;
    }

    private List<RankedMethod> nextMethods() {
        if (!uniform && proposed >= initialPoints) {
            int count = methods.size() / GROUP_SIZE;
            if (count < MOST_GROUPS && proposed >= (long) POINTS_PER_GROUP * count * count) {
                addGroup(count);
            }
            List<RankedMethod> gaining =
                    methods.stream().filter(ranked -> ranked.credit > 0).toList();
            return gaining.isEmpty() || batches % FULL_BATCH_PERIOD == 0 ? List.copyOf(methods) : gaining;
        }
        // The first batches are small, as an easy requirement falls to one of the first points.
        int size = proposed == 0 ? 1 : proposed == 1 ? INITIAL_BATCH - 1 : INITIAL_BATCH;
        return Collections.nCopies(size, new RankedMethod(uniform ? this::uniformPoint : this::initialPoint));
    }

    private SearchMethod.Proposal uniformPoint() {
        return new SearchMethod.Proposal(random.doubles(cube.dimensions()).toArray(), Origin.UNIFORM);
    }

    private SearchMethod.Proposal initialPoint() {
        return corners.isEmpty() ? sampler.next() : new SearchMethod.Proposal(corners.remove(), Origin.CORNER);
    }

    private void addGroup(int number) {
        List<Origin> modelling = List.of(Origin.BOBYQA, Origin.NELDER_MEAD, Origin.BOBYQA);
        Stream.of(
                        sampler,
                        new CoordinateSearch(cube, objectives, sampler, random.split(), number),
                        new HillClimbing(cube, objectives, sampler, random.split(), number),
                        new RestartingOptimiser(cube, objectives, sampler, random.split(), number, modelling),
                        new RestartingOptimiser(
                                cube, objectives, sampler, random.split(), number + 1, List.of(Origin.CMA_ES)))
                .map(RankedMethod::new)
                .forEach(methods::add);
    }

    /** The scores of each point of the last batch; infinite where it has none for an objective. */
    void observe(List<double[]> scores) {
        for (int index = 0; index < scores.size(); index++) {
            SearchMethod.Proposal proposal = proposals.get(index);
            boolean global = proposal.origin() == Origin.CORNER || proposal.origin() == Origin.QUASI_RANDOM;
            RankedMethod ranked = asked.get(index);
            boolean gained = objectives.record(proposal.point(), scores.get(index), global);
            ranked.credit = gained ? CREDIT : Math.max(0, ranked.credit - 1);
            ranked.method.tell(scores.get(index));
        }
    }

    @Override
    public void close() {
        methods.forEach(ranked -> ranked.method.close());
    }
}
