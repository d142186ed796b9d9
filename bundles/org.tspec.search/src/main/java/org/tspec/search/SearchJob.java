package org.tspec.search;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.tspec.assess.Requirement;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.search.internal.Archive;
import org.tspec.search.internal.Assessor;
import org.tspec.search.internal.Bench;
import org.tspec.search.internal.Breeder;
import org.tspec.search.internal.Candidate;
import org.tspec.search.internal.Logbook;
import org.tspec.search.internal.Program;
import org.tspec.search.internal.Response;
import org.tspec.search.internal.Selection;

/** A {@code search}: Algorithm 1 of the paper. */
public final class SearchJob implements Job {
    private final String name;
    private final Simulator simulator;
    private final List<Relation> relations;
    private final SearchSettings settings;
    private final List<Requirement> requirements;

    /**
     * The requirements are conditions on the signals {@code falsification}, {@code controlError} and {@code fitness}.
     * The system must have an output that tracks an input with a range.
     */
    public SearchJob(
            String name,
            Simulator simulator,
            List<Relation> relations,
            SearchSettings settings,
            List<Requirement> requirements) {
        this.name = name;
        this.simulator = simulator;
        this.relations = List.copyOf(relations);
        this.settings = settings;
        this.requirements = List.copyOf(requirements);
    }

    @Override
    public Findings run(JobContext context) {
        context.progress().report(0, 1, "simulating the operating point");
        var bench = new Bench(simulator, settings);
        var logbook = new Logbook(name, bench, settings, requirements, context.traces());
        Trace restInput = bench.stimulus(bench.noDeviation()).inputs();
        Response rest = bench.simulate(List.<double[][]>of(bench.noDeviation())).getFirst();
        if (rest instanceof Response.Unusable(String message)) {
            return logbook.abandon("the simulation at the operating point failed: " + message, restInput);
        }
        try (var threads = new ForkJoinPool(context.parallelism())) {
            var assessor = new Assessor(bench, settings, (Response.Usable) rest, logbook, threads);
            return logbook.findings(evolve(bench, assessor, logbook, context));
        }
    }

    private Archive evolve(Bench bench, Assessor assessor, Logbook logbook, JobContext context) {
        SearchSettings.Evolution evolution = settings.evolution();
        var random = new SplittableRandom(context.seed());
        var breeder = new Breeder(relations, bench, evolution, random);
        var selection = new Selection(settings.similarity(), random);
        var archive = new Archive(evolution.population(), settings.similarity());
        // The initial population is all new, and so costs about as much as three later generations.
        int initialCost = 3;
        List<Candidate> population = List.of();
        for (int generation = 0; generation <= evolution.generations(); generation++) {
            logbook.startGeneration(generation);
            List<Program> programs = generation == 0
                    ? breeder.initialPopulation()
                    : breeder.offspring(
                            population.stream().map(Candidate::program).toList());
            List<Candidate> assessed = assessor.assess(
                    programs,
                    Stream.concat(population.stream(), archive.members().stream())
                            .toList());
            assessed.forEach(archive::offer);
            population = generation == 0
                    ? assessed
                    : selection.survivors(assessed, evolution.population(), archive.members());
            context.progress()
                    .report(
                            (long) generation + initialCost,
                            (long) evolution.generations() + initialCost,
                            "generation " + generation + ", best fitness " + Numbers.brief(logbook.bestFitness()));
        }
        return archive;
    }
}
