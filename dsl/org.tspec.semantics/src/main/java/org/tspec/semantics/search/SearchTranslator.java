package org.tspec.semantics.search;

import java.io.IOException;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDetails;
import org.tspec.core.trace.Times;
import org.tspec.model.InitialPattern;
import org.tspec.model.Parameter;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.search.MetamorphicRelation;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchKind;
import org.tspec.search.SearchOptions;
import org.tspec.search.SearchPlan;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.Requirements;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.syntax.SpecFiles;

/** Translates a {@code search}. The built-in grammar takes the same way as a user's. */
public final class SearchTranslator implements JobTranslator<Search> {
    @Override
    public JobKind<?> kind() {
        return new SearchKind();
    }

    @Override
    public void check(Search job, ProblemReporter reporter) {
        new SearchChecks(reporter).check(job);
    }

    @Override
    public boolean findsTests() {
        return true;
    }

    @Override
    public FoundTests foundTests(Search search, JobDetails found, FoundTests.Destination destination)
            throws IOException, InputException {
        return found instanceof SearchDetails details ? FindingTests.of(search, details, destination) : FoundTests.NONE;
    }

    @Override
    public long warmupNanos(Search search) {
        return Times.nanos(Options.on(search).number(SearchOptions.WARMUP));
    }

    @Override
    public Class<Search> declarationType() {
        return Search.class;
    }

    @Override
    public JobPlan plan(Search search, PlannedJob.Context context) {
        List<MetamorphicRelation> relations = Grammars.rules(Grammars.of(search)).stream()
                .map(rule -> relation(rule, search))
                .toList();
        return new SearchPlan(
                search.getName(),
                SystemTranslator.of(search, context.seed()),
                relations,
                SearchOptions.configuration(
                        Options.on(search),
                        Values.durationNanos(search),
                        Patterns.amplitudes(search),
                        Blocks.all(search, InitialPattern.class)
                                .map(pattern -> shape(pattern, search))
                                .toList()),
                Requirements.of(search, SearchChecks.EXPECTATION));
    }

    private static MetamorphicRelation relation(Rule rule, Search search) {
        List<String> operands = rule.getParameters().stream()
                .filter(parameter -> parameter.getRange() == null)
                .map(Parameter::getName)
                .toList();
        List<MetamorphicRelation.Evolved> numbers = rule.getParameters().stream()
                .filter(parameter -> parameter.getRange() != null)
                .map(parameter ->
                        new MetamorphicRelation.Evolved(parameter.getName(), Values.interval(parameter.getRange())))
                .toList();
        return new MetamorphicRelation(
                rule.getName(),
                operands,
                numbers,
                Grammars.input(rule, search),
                Grammars.expected(rule, search),
                rule.eResource().equals(SpecFiles.library(search.eResource())));
    }

    private static SearchConfiguration.Shape shape(InitialPattern pattern, Search search) {
        Patterns.Sampled sampled = Patterns.sample(pattern, search);
        return new SearchConfiguration.Shape(pattern.getName(), sampled.columns(), sampled.channelWise());
    }
}
