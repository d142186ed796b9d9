package org.tspec.runner.internal;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.tspec.core.job.Job;
import org.tspec.core.trace.Times;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Grammars;
import org.tspec.dsl.internal.semantics.Options;
import org.tspec.dsl.internal.semantics.Patterns;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.SearchOptions;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.model.InitialPattern;
import org.tspec.model.Parameter;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.search.Relation;
import org.tspec.search.SearchJob;
import org.tspec.search.SearchPlan;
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
    public Job translate(Search search, Stage stage) throws IOException {
        List<Relation> relations = Grammars.rules(Grammars.of(search)).stream()
                .map(rule -> relation(rule, search))
                .toList();
        return new SearchJob(
                search.getName(),
                stage.workers().simulator(SystemTranslation.of(search, stage.seed())),
                relations,
                plan(search),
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

    private static SearchPlan plan(Search search) {
        var evolution = new SearchSettings.Evolution(
                (int) SearchOptions.POPULATION.number(search),
                (int) SearchOptions.OFFSPRING.number(search),
                (int) SearchOptions.GENERATIONS.number(search),
                SearchOptions.CROSSOVER.number(search),
                SearchOptions.MUTATION.number(search));
        return new SearchPlan(
                Values.durationNanos(search),
                new SearchPlan.Given(
                        nanos(SearchOptions.WARMUP, search),
                        SearchOptions.amplitudes(search),
                        given(SearchOptions.ERROR_THRESHOLD, search),
                        given(SearchOptions.SIMILARITY, search),
                        given(SearchOptions.PENALTY_BASE, search),
                        given(SearchOptions.PENALTY_RATE, search)),
                evolution,
                new SearchPlan.Method(
                        SearchOptions.PAPER.isOn(search),
                        SearchOptions.REUSE_INITIAL.isOn(search),
                        SearchOptions.SKIP_TRIED.isOn(search),
                        SearchOptions.SNAPSHOTS.isOn(search)),
                new SearchPlan.Limits(
                        given(SearchOptions.BUDGET, search).stream()
                                .mapToLong(Math::round)
                                .findFirst(),
                        nanos(SearchOptions.TIME_LIMIT, search),
                        Math.round(SearchOptions.ALLOWED_CRASHES.number(search))),
                new SearchPlan.Study(
                        SearchOptions.BASELINE.isOn(search), (int) SearchOptions.REPEATS.number(search), (int)
                                SearchOptions.FINDINGS.number(search)),
                Blocks.all(search, InitialPattern.class)
                        .map(pattern -> shape(pattern, search))
                        .toList());
    }

    private static SearchPlan.Shape shape(InitialPattern pattern, Search search) {
        Patterns.Sampled sampled = Patterns.sample(pattern, search);
        return new SearchPlan.Shape(pattern.getName(), sampled.columns(), sampled.channelWise());
    }

    private static OptionalDouble given(Options option, Search search) {
        return option.in(search).isPresent() ? OptionalDouble.of(option.number(search)) : OptionalDouble.empty();
    }

    private static OptionalLong nanos(Options option, Search search) {
        return given(option, search).stream().mapToLong(Times::nanos).findFirst();
    }
}
