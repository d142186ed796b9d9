package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.tspec.search.MetamorphicRelation;
import org.tspec.search.SearchBaseline;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchDetails;

/** Random programs, grown as the initial population is, to hold a search against. */
final class RandomBaseline {
    private static final int BATCH = 64;

    /** Large, so that the programs are nearly as independent as with initial tests of their own. */
    private static final int STOCK = 200;

    /** Programs that leave the range or crash are drawn again, but not for ever. */
    private static final int MOST_DRAWS_EACH = 20;

    private final FitnessEvaluator assessor;
    private final SimulationBudget meter;
    private final Breeder breeder;
    private final Archive archive;
    private final int wanted;
    private final List<SearchDetails.Evaluated> evaluated = new ArrayList<>();
    private long draws;
    private long simulations;

    RandomBaseline(
            long seed,
            int wanted,
            SearchConfiguration plan,
            List<MetamorphicRelation> relations,
            ProbedSettings tuning,
            FitnessEvaluator assessor) {
        this.assessor = assessor;
        this.wanted = wanted;
        meter = tuning.bench().meter();
        RandomGenerator random = new SplittableRandom(seed).split();
        var stock = new InitialTestPool(
                tuning.bench(), plan.patterns(), plan.method().reuseInitial() ? STOCK : 0, false, random);
        breeder = new Breeder(relations, stock, plan.evolution(), random);
        archive = new Archive(tuning.settings(), plan.method().paper());
    }

    /** The first batch is always tried, as the initial population is. */
    boolean goesOn() {
        return evaluated.size() < wanted && draws < (long) MOST_DRAWS_EACH * wanted && (draws == 0 || !meter.isSpent());
    }

    void step(Consumer<Candidate.Measured> witness) {
        long before = meter.simulations();
        List<Program> programs = breeder.randomPrograms(Math.min(BATCH, wanted - evaluated.size()));
        draws += programs.size();
        assessor.assess(programs, List.of(), _ -> true, test -> {
            evaluated.add(SearchStatistics.measures(0, test));
            archive.offer(test);
            witness.accept(test);
        });
        simulations += meter.simulations() - before;
    }

    double done() {
        return (double) evaluated.size() / wanted;
    }

    Optional<SearchBaseline> against(List<SearchDetails.Evaluated> search) {
        if (evaluated.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new SearchBaseline(
                SearchStatistics.mean(evaluated, SearchDetails.Evaluated::fitness),
                simulations,
                SearchStatistics.compare(search, evaluated, SearchDetails.Evaluated::fitness),
                SearchStatistics.compare(search, evaluated, SearchDetails.Evaluated::falsification),
                SearchStatistics.compare(search, evaluated, SearchDetails.Evaluated::controlError),
                archive.distances(),
                List.copyOf(evaluated)));
    }
}
