package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.tspec.falsify.FalsifyDetails.Origin;
import org.tspec.falsify.internal.SearchMethod.Proposal;

/**
 * Chooses the points to simulate, round by round, and shares the simulations among the methods by what each has
 * achieved of late. What it chooses depends on the seed and the outcomes alone, so a larger budget continues the same
 * search, and the number of workers changes nothing.
 */
final class Portfolio implements AutoCloseable {
    /** What a method keeps of its credit at each of its points. */
    private static final double MEMORY = 0.85;

    /** For a new best score, and for each share of the former best that it is lower. */
    private static final double LEAST_CREDIT = 0.3;

    private static final double CREDIT_PER_GAIN = 2;
    /** The share of a score whose gain makes the rounds small again. */
    private static final double NOTABLE_GAIN = 0.02;
    /** Up to so many, the optimisers see every dimension within a few dozen simulations. */
    private static final int FEW_DIMENSIONS = 12;
    /** With more, fitting a surrogate takes longer than most simulations. */
    private static final int MOST_MODELLED_AXES = 50;

    private static final int LARGEST_ROUND = 256;

    private final OpenObjectives objectives = new OpenObjectives();
    private final TrajectoryArchive archive;
    private final Exploration exploration;
    private final List<Share> shares = new ArrayList<>();
    private long proposed;
    private long lastGain;

    /** A kind of method, with as many instances as a round has needed at once. */
    private static final class Share {
        private final LongToDoubleFunction baseWeight;
        private final IntFunction<SearchMethod> factory;
        private final List<SearchMethod> instances = new ArrayList<>();
        private double credit;
        private double owed;
        private int inRound;

        /** {@code baseWeight} is its weight without any gain, by the number of points so far. */
        Share(LongToDoubleFunction baseWeight, IntFunction<SearchMethod> factory) {
            this.baseWeight = baseWeight;
            this.factory = factory;
            instances.add(factory.apply(0));
        }

        double weight(long points) {
            return baseWeight.applyAsDouble(points) + credit;
        }

        @Nullable
        Proposal next() {
            int place = inRound++ / instances.getFirst().width();
            if (place == instances.size()) {
                instances.add(factory.apply(place));
            }
            return instances.get(place).next();
        }
    }

    /** With {@code uniform}, every coordinate is drawn at random instead: the baseline that a search should beat. */
    Portfolio(UnitHypercube cube, long seed, boolean uniform) {
        var random = new SplittableRandom(seed);
        archive = new TrajectoryArchive(cube);
        exploration = new Exploration(cube, random.split(), uniform);
        shares.add(new Share(_ -> 1, _ -> exploration));
        if (uniform) {
            return;
        }
        List<Origin> modelling = List.of(Origin.BOBYQA, Origin.NELDER_MEAD, Origin.BOBYQA);
        double optimisers = cube.dimensions() <= FEW_DIMENSIONS ? 1.5 : 0.3;
        // A surrogate that fits shows it early, and each of its points costs a fit.
        shares.add(new Share(
                points -> cube.axes().size() > MOST_MODELLED_AXES ? 0 : 1.5 / (1 + points / 60.0),
                place -> new SurrogateSearch(cube, objectives, archive, random.split(), place)));
        shares.add(new Share(after(12, 2.5), place -> new HillClimbing(cube, objectives, random.split(), place)));
        shares.add(new Share(
                after(20, optimisers),
                place -> new RestartingOptimiser(cube, objectives, random.split(), place, modelling)));
        shares.add(new Share(after(30, optimisers / 2), _ -> new CoordinateSearch(cube, objectives, random.split())));
        shares.add(new Share(
                after(60, optimisers / 2),
                place -> new RestartingOptimiser(cube, objectives, random.split(), place + 1, List.of(Origin.CMA_ES))));
    }

    private static LongToDoubleFunction after(int first, double weight) {
        return points -> points < first ? 0 : weight;
    }

    /**
     * The next round: points that can be simulated side by side. Rounds are small while each result teaches something,
     * and grow while none does.
     *
     * @param open for each requirement, the objectives that are still to be lowered
     */
    List<Proposal> propose(List<List<Integer>> open) {
        objectives.setOpen(open);
        shares.forEach(share -> share.inRound = 0);
        double size = Math.min(1 + (proposed - lastGain) / 4.0, Math.sqrt((double) proposed));
        var round = new ArrayList<Proposal>();
        do {
            round.add(next());
            proposed++;
        } while (round.size() + 1 <= Math.min(size, LARGEST_ROUND));
        return round;
    }

    /** A point that a later round will have, after so many others of the exploration. */
    Proposal upcoming(int skipped) {
        return exploration.upcoming(skipped);
    }

    /** By a weighted round robin. */
    private Proposal next() {
        double total =
                shares.stream().mapToDouble(each -> each.weight(proposed)).sum();
        Share due = shares.getFirst();
        if (proposed > 0) {
            shares.forEach(each -> each.owed += each.weight(proposed) / total);
            due = shares.stream()
                    .max(Comparator.comparingDouble(each -> each.owed))
                    .orElseThrow();
            due.owed--;
        }
        Proposal own = due.next();
        Share share = own == null ? shares.getFirst() : due;
        Proposal proposal = own == null ? exploration.next() : own;
        return new Proposal(proposal.point(), proposal.origin(), result -> {
            double gain = objectives.record(result, share == shares.getFirst());
            archive.add(result);
            if (share != shares.getFirst()) {
                share.credit = MEMORY * share.credit + (gain > 0 ? LEAST_CREDIT + CREDIT_PER_GAIN * gain : 0);
            }
            lastGain = gain > NOTABLE_GAIN ? proposed : lastGain;
            proposal.listener().accept(result);
        });
    }

    @Override
    public void close() {
        shares.forEach(share -> share.instances.forEach(SearchMethod::close));
    }
}
