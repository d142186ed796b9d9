package org.tspec.runner.internal;

import java.io.IOException;
import java.util.List;
import org.tspec.core.job.Job;
import org.tspec.core.trace.Times;
import org.tspec.cosim.WorkerPool;
import org.tspec.dsl.internal.semantics.Grammars;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.SearchOptions;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.model.Parameter;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.search.Relation;
import org.tspec.search.SearchJob;
import org.tspec.search.SearchSettings;

/** Translates a {@code search}. The built-in grammar takes the same way as a user's. */
final class SearchTranslator implements Translator<Search> {
    @Override
    public String keyword() {
        return "search";
    }

    @Override
    public Class<Search> declarationType() {
        return Search.class;
    }

    @Override
    public Job translate(Search search, WorkerPool workers, long seed) throws IOException {
        List<Relation> relations = Grammars.rules(Grammars.of(search)).stream()
                .map(rule -> relation(rule, search))
                .toList();
        return new SearchJob(
                search.getName(),
                workers.simulator(SystemTranslation.of(search, seed)),
                relations,
                settings(search),
                Requirements.of(search, Place.SEARCH_EXPECTATION));
    }

    private static Relation relation(Rule rule, Search search) {
        List<String> operands = rule.getParameters().stream()
                .filter(parameter -> parameter.getRange() == null)
                .map(Parameter::getName)
                .toList();
        List<Relation.Evolved> numbers = rule.getParameters().stream()
                .filter(parameter -> parameter.getRange() != null)
                .map(parameter -> new Relation.Evolved(parameter.getName(), Values.interval(parameter.getRange())))
                .toList();
        return new Relation(
                rule.getName(), operands, numbers, Grammars.input(rule, search), Grammars.expected(rule, search));
    }

    private static SearchSettings settings(Search search) {
        var evolution = new SearchSettings.Evolution(
                (int) SearchOptions.POPULATION.number(search),
                (int) SearchOptions.OFFSPRING.number(search),
                (int) SearchOptions.GENERATIONS.number(search),
                SearchOptions.CROSSOVER.number(search),
                SearchOptions.MUTATION.number(search));
        return new SearchSettings(
                Values.durationNanos(search),
                Times.nanos(SearchOptions.WARMUP.number(search)),
                SearchOptions.amplitudes(search),
                SearchOptions.ERROR_THRESHOLD.number(search),
                SearchOptions.SIMILARITY.number(search),
                SearchOptions.PENALTY_BASE.number(search),
                SearchOptions.PENALTY_RATE.number(search),
                evolution);
    }
}
