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
    private static final int SCATTERED_FIRST = 32;
    private static final int OPENING_BATCH = 4;
    private static final int TEAM_SIZE = 5;
    private static final int CREDIT = 10;
    /** While some methods gain, the others take part in one of so many batches. */
    private static final int EVERYONE_EVERY = 4;

    private static final int MOST_TEAMS = 4;
    /** A further team joins after so many points, times the square of their number. It keeps more cores busy. */
    private static final int POINTS_PER_TEAM = 400;

    private final UnitHypercube cube;
    private final SplittableRandom random;
    private final OpenObjectives goals = new OpenObjectives();
    private final Deque<double[]> corners;
    private final SearchMethod scatter;
    private final boolean uniform;
    private final int opening;
    private final List<Member> teams = new ArrayList<>();
    private List<Member> asked = List.of();
    private List<SearchMethod.Proposal> proposals = List.of();
    private long proposed;
    private long batches;

    /** A method, and how many more of its points may fail to lower a score before it has to give way. */
    private static final class Member {
        final SearchMethod method;
        int credit;

        Member(SearchMethod method) {
            this.method = method;
        }
    }

    /** With {@code uniform}, every coordinate is drawn at random instead: the baseline that a search should beat. */
    Portfolio(UnitHypercube cube, long seed, boolean uniform) {
        this.cube = cube;
        this.uniform = uniform;
        random = new SplittableRandom(seed);
        corners = new ArrayDeque<>(CornerSampler.of(cube, random));
        scatter = new SobolSampler(cube, random.split());
        opening = corners.size() + SCATTERED_FIRST;
    }

    /** The next batch. {@code open} has the indices of the scores that are still to be lowered. */
    List<SearchMethod.Proposal> propose(List<Integer> open) {
        goals.pursue(open);
        asked = members();
        batches++;
        proposals = asked.stream().map(member -> member.method.next()).toList();
        proposed += proposals.size();
        return proposals;
    }

    private List<Member> members() {
        if (!uniform && proposed >= opening) {
            int count = teams.size() / TEAM_SIZE;
            if (count < MOST_TEAMS && proposed >= (long) POINTS_PER_TEAM * count * count) {
                addTeam(count);
            }
            List<Member> gaining =
                    teams.stream().filter(member -> member.credit > 0).toList();
            return gaining.isEmpty() || batches % EVERYONE_EVERY == 0 ? List.copyOf(teams) : gaining;
        }
        // The first batches are small, as an easy requirement falls to one of the first points.
        int size = proposed == 0 ? 1 : proposed == 1 ? OPENING_BATCH - 1 : OPENING_BATCH;
        return Collections.nCopies(size, new Member(uniform ? this::anywhere : this::openingMove));
    }

    private SearchMethod.Proposal anywhere() {
        return new SearchMethod.Proposal(random.doubles(cube.dimensions()).toArray(), Origin.UNIFORM);
    }

    private SearchMethod.Proposal openingMove() {
        return corners.isEmpty() ? scatter.next() : new SearchMethod.Proposal(corners.remove(), Origin.CORNER);
    }

    private void addTeam(int number) {
        List<Origin> modelling = List.of(Origin.BOBYQA, Origin.NELDER_MEAD, Origin.BOBYQA);
        Stream.of(
                        scatter,
                        new CoordinateSearch(cube, goals, scatter, random.split(), number),
                        new HillClimbing(cube, goals, scatter, random.split(), number),
                        new RestartingOptimiser(cube, goals, scatter, random.split(), number, modelling),
                        new RestartingOptimiser(
                                cube, goals, scatter, random.split(), number + 1, List.of(Origin.CMA_ES)))
                .map(Member::new)
                .forEach(teams::add);
    }

    /** The scores of each point of the last batch; infinite where it has none for a goal. */
    void observe(List<double[]> scores) {
        for (int index = 0; index < scores.size(); index++) {
            SearchMethod.Proposal proposal = proposals.get(index);
            boolean global = proposal.origin() == Origin.CORNER || proposal.origin() == Origin.QUASI_RANDOM;
            Member member = asked.get(index);
            boolean gained = goals.record(proposal.point(), scores.get(index), global);
            member.credit = gained ? CREDIT : Math.max(0, member.credit - 1);
            member.method.tell(scores.get(index));
        }
    }

    @Override
    public void close() {
        teams.forEach(member -> member.method.close());
    }
}
