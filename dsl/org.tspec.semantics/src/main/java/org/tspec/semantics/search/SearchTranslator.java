package org.tspec.semantics.search;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.io.IOException;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDetails;
import org.tspec.model.Expect;
import org.tspec.model.InitialPattern;
import org.tspec.model.ModelPackage;
import org.tspec.model.Option;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.search.DeviationFilter;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchKind;
import org.tspec.search.SearchOptions;
import org.tspec.search.SearchPlan;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemTranslator;

/** Translates a {@code search}. The built-in grammar takes the same way as a user's. */
public final class SearchTranslator extends JobTranslator<Search> {

    /** Samples times channels of one test. A search holds the traces of some thousand tests. */
    private static final long MOST_SAMPLES = 500_000;

    public SearchTranslator() {
        super(Search.class, new SearchKind());
    }

    @Override
    public void check(Search search, ProblemReporter reporter) {
        new BlockChecks(reporter).checkJob(search);
        new BlockChecks(reporter).checkOptions(search);
        reporter.each(
                Body.all(search, Expect.class),
                expect -> new Elaborator(SearchFeature.EXPECTATION, search).formula(expect.getCondition()));
        reporter.attempt(() -> requireShares(search));
        reporter.attempt(() -> {
            List<Channel> channels = Channel.of(resolved(search.getSystem()));
            requireSearchable(search, channels);
            reporter.attempt(() -> PatternSampler.amplitudes(search));
            reporter.each(
                    quietly(() -> GrammarRules.rules(GrammarRules.of(search))).stream(),
                    rule -> requireFit(rule, search));
            BlockChecks.requireSamples(
                    search,
                    quietly(() -> Options.on(search).nanos(SearchOptions.WARMUP)),
                    MOST_SAMPLES / channels.size());
            reporter.requireUniqueNames(Body.all(search, InitialPattern.class), "pattern");
            reporter.each(Body.all(search, InitialPattern.class), pattern -> PatternSampler.sample(pattern, search));
        });
    }

    @Override
    public boolean findsTests() {
        return true;
    }

    @Override
    public FoundTests foundTests(Search search, JobDetails found, FoundTests.Destination destination)
            throws IOException, InputException {
        return found instanceof SearchDetails details
                ? new FindingTestWriter(search, details, destination).writeAll()
                : FoundTests.NONE;
    }

    @Override
    public long warmupNanos(Search search) {
        return Options.on(search).nanos(SearchOptions.WARMUP);
    }

    @Override
    public JobPlan plan(Search search, PlannedJob.Context context) {

        return new SearchPlan(
                search.getName(),
                SystemTranslator.of(search, context.seed()),
                GrammarRules.relations(search),
                SearchOptions.configuration(
                        Options.on(search),
                        StaticValue.durationNanos(search),
                        PatternSampler.amplitudes(search),
                        Body.all(search, InitialPattern.class)
                                .map(pattern -> PatternSampler.sample(pattern, search))
                                .toList()),
                RunTranslator.requirements(search),
                DeviationFilter.NONE);
    }

    private static void requireShares(Search search) {
        if (quietly(() -> Options.on(search).number(SearchOptions.CROSSOVER)
                        + Options.on(search).number(SearchOptions.MUTATION))
                > 1 + 1e-12) {
            Option given = Options.on(search)
                    .in(SearchOptions.MUTATION)
                    .or(() -> Options.on(search).in(SearchOptions.CROSSOVER))
                    .orElseThrow();
            throw Problem.OUT_OF_RANGE.at(
                    given,
                    "crossover and mutation add up to more than 1",
                    "lower one; each is a share of the same offspring");
        }
    }

    private static void requireSearchable(Search search, List<Channel> channels) {
        var rules = new TrackingRules(search, "searched");
        rules.check();
        if (channels.stream().noneMatch(Channel::tracked)) {
            throw rules.unfit("no output tracks an input", "say which should, as in: output y = plant.y tracks u");
        }
        channels.forEach(channel -> rules.requireReal(channel.input()));
    }

    /** A rule may be right by itself and wrong for this system, which is reported at the search. */
    private static void requireFit(Rule rule, Search search) {
        quietly(() -> {
            GrammarRules.check(rule.getInput());
            GrammarRules.check(rule.getExpected());
            return StaticValue.durationNanos(search);
        });
        try {
            GrammarRules.input(rule, search);
            GrammarRules.expected(rule, search);
        } catch (SpecException problem) {
            throw problem.place() == null
                    ? problem
                    : new SpecException(
                            search,
                            ModelPackage.Literals.SEARCH__GRAMMAR,
                            problem.code(),
                            "the rule '" + rule.getName() + "' does not fit '"
                                    + search.getSystem().getName() + "': " + problem.message(),
                            problem.hint());
        }
    }
}
