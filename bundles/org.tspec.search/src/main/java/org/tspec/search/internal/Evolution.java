package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.Numbers;
import org.tspec.search.MetamorphicRelation;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchSettings;

/** The genetic programming of one seed. */
final class Evolution {
    private static final int TOURNAMENT = 5;

    private static final Comparator<Candidate> FITTEST_FIRST =
            Comparator.comparingDouble(Candidate::fitness).reversed();

    /** A small grammar over a user's few patterns can run out of programs. */
    private static final int MOST_IDLE_GENERATIONS = 50;

    private final long seed;
    private final SearchConfiguration.Method method;
    private final SearchSettings settings;
    private final double negligible;
    private final SimulationBudget meter;
    private final FitnessEvaluator assessor;
    private final RandomGenerator random;
    private final Breeder breeder;
    private final ProgramMutator mutator;
    private final Archive archive;
    private final List<SearchDetails.Evaluated> evaluated = new ArrayList<>();
    private final List<SearchDetails.Generation> generations = new ArrayList<>();
    private final Set<Long> tried = new HashSet<>();
    private List<Candidate> population = List.of();
    private List<Candidate> entrants = List.of();
    private int generation;
    private int idleGenerations;
    private double bestFitness;

    Evolution(
            long seed,
            SearchConfiguration plan,
            List<MetamorphicRelation> relations,
            ProbedSettings tuning,
            FitnessEvaluator assessor) {
        this.seed = seed;
        this.assessor = assessor;
        method = plan.method();
        settings = tuning.settings();
        negligible = tuning.bench().negligible();
        meter = tuning.bench().meter();
        random = new SplittableRandom(seed);
        int capacity = method.reuseInitial() ? settings.evolution().population() : 0;
        var stock = new InitialTestPool(tuning.bench(), plan.patterns(), capacity, !method.paper(), random);
        breeder = new Breeder(relations, stock, settings.evolution(), random);
        mutator = new ProgramMutator(breeder, stock, tuning.bench().grid(), random);
        archive = new Archive(settings, method.paper());
    }

    /** Whether there are generations left, and the means for one. The initial population is always tried. */
    boolean goesOn() {
        return generation == 0
                || (generation <= settings.evolution().generations()
                        && idleGenerations < MOST_IDLE_GENERATIONS
                        && !meter.isSpent());
    }

    /** Breeds and assesses one generation, and tells {@code witness} of each new test. */
    void step(Consumer<Candidate.Measured> witness) {
        int before = evaluated.size();
        List<Candidate> assessed = assessor.assess(
                breed(),
                Stream.concat(population.stream(), archive.members().stream())
                        .filter(candidate -> method.paper() || candidate instanceof Candidate.Measured)
                        .toList(),
                fingerprint -> !method.skipTried() || tried.add(fingerprint),
                test -> {
                    evaluated.add(SearchStatistics.measures(generation, test));
                    bestFitness = Math.max(bestFitness, test.fitness());
                    witness.accept(test);
                });
        assessed.forEach(archive::offer);
        population = survivors(assessed);
        List<SearchDetails.Evaluated> fresh = evaluated.subList(before, evaluated.size());
        idleGenerations = fresh.isEmpty() ? idleGenerations + 1 : 0;
        if (!fresh.isEmpty()) {
            generations.add(new SearchDetails.Generation(
                    generation,
                    bestFitness,
                    SearchStatistics.mean(fresh, SearchDetails.Evaluated::fitness),
                    meter.simulations(),
                    archive.fitness()));
        }
        generation++;
    }

    private List<Program> breed() {
        if (generation == 0) {
            int count = settings.evolution().population();
            return method.paper() ? breeder.randomPrograms(count) : breeder.plainAndRandomPrograms(count);
        }
        List<Program> parents = population.stream().map(Candidate::program).toList();
        return method.paper()
                ? breeder.offspring(parents, breeder::cross, breeder::mutate)
                : breeder.offspring(parents, mutator::cross, mutator::mutate);
    }

    private List<Candidate> survivors(List<Candidate> assessed) {
        int count = settings.evolution().population();
        List<Candidate.Measured> archived = archive.members();
        if (method.paper()) {
            return generation == 0
                    ? assessed
                    : new Selection(settings.similarity(), random).survivors(assessed, count, archived);
        }
        if (archived.stream().allMatch(test -> test.falsification() <= negligible)) {
            // Nothing has broken yet. Selection would only follow the rounding errors, and stop looking elsewhere.
            return breeder.randomPrograms(count).stream()
                    .<Candidate>map(Candidate.Rejected::new)
                    .toList();
        }
        // Where few tests are dissimilar, the fittest of the others make up the numbers.
        Set<Program> taken = archived.stream().map(Candidate::program).collect(Collectors.toCollection(HashSet::new));
        entrants = Stream.concat(
                        archived.stream(),
                        Stream.concat(entrants.stream(), assessed.stream())
                                .filter(other -> other instanceof Candidate.Measured && taken.add(other.program()))
                                .sorted(FITTEST_FIRST))
                .limit(count)
                .sorted(FITTEST_FIRST)
                .toList();
        return Stream.generate(() -> entrants.get(
                        random.ints(TOURNAMENT, 0, entrants.size()).min().orElseThrow()))
                .limit(count)
                .toList();
    }

    /** The share of its generations or of its budget that is over. */
    double done() {
        return Math.min(
                1, Math.max(meter.used(), generation / (settings.evolution().generations() + 1.0)));
    }

    String note() {
        return "generation " + (generation - 1) + ", best fitness " + Numbers.brief(bestFitness);
    }

    long seed() {
        return seed;
    }

    Archive archive() {
        return archive;
    }

    List<SearchDetails.Evaluated> evaluated() {
        return evaluated;
    }

    List<SearchDetails.Generation> generations() {
        return generations;
    }
}
