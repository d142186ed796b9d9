package org.tspec.semantics.search;

import java.util.List;
import java.util.Objects;
import org.tspec.core.trace.Times;
import org.tspec.fmi.Variable;
import org.tspec.io.table.UnitNames;
import org.tspec.model.Expect;
import org.tspec.model.InitialPattern;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Option;
import org.tspec.model.Output;
import org.tspec.model.Parameter;
import org.tspec.model.Port;
import org.tspec.model.RelationGrammar;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.model.SystemDeclaration;
import org.tspec.search.SearchOptions;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Fmus;

/** Grammars by themselves, and searches with their grammar and system. */
record SearchChecks(ProblemReporter reporter) {
    static final ExpressionContext EXPECTATION = new ExpressionContext(
            ExpressionContext.Reach.CONSTANTS, "a search judges falsification, controlError and fitness");

    /** Samples times channels of one test. A search holds the traces of some thousand tests. */
    private static final long MOST_SAMPLES = 500_000;

    void check(RelationGrammar grammar) {
        reporter.requireUnique(grammar.getRules().stream(), rule -> "the rule '" + rule.getName() + "'", "rename one");
        reporter.attempt(() -> reporter.require(
                !Grammars.rules(grammar).isEmpty(), grammar, "has no rule", "add one, or extend Linearity"));
        grammar.getRules().forEach(this::check);
    }

    private void check(Rule rule) {
        reporter.requireUnique(
                rule.getParameters().stream(),
                parameter -> "the parameter '" + parameter.getName() + "'",
                "rename one");
        reporter.require(
                rule.getParameters().stream().anyMatch(parameter -> parameter.getRange() == null),
                rule,
                "has no operand",
                "add a parameter without a range");
        reporter.each(
                rule.getParameters().stream().map(Parameter::getRange).filter(Objects::nonNull),
                range -> Values.interval(range));
        reporter.attempt(() -> Grammars.check(rule.getInput()));
        reporter.attempt(() -> Grammars.check(rule.getExpected()));
    }

    void check(Search search) {
        new BlockChecks(reporter).checkJob(search);
        new BlockChecks(reporter).checkOptions(search);
        reporter.each(
                Blocks.all(search, Expect.class),
                expect -> new Elaborator(EXPECTATION, search).formula(expect.getCondition()));
        reporter.attempt(() -> requireShares(search));
        reporter.attempt(() -> {
            List<Channel> channels = Channel.of(SpecException.resolved(search.getSystem()));
            requireSearchable(search, channels);
            reporter.attempt(() -> Patterns.amplitudes(search));
            reporter.each(
                    SpecException.quietly(() -> Grammars.rules(Grammars.of(search))).stream(),
                    rule -> requireFit(rule, search));
            BlockChecks.requireSamples(
                    search,
                    SpecException.quietly(() -> Times.nanos(Options.on(search).number(SearchOptions.WARMUP))),
                    MOST_SAMPLES / channels.size());
            reporter.requireUnique(
                    Blocks.all(search, InitialPattern.class),
                    pattern -> "the pattern '" + pattern.getName() + "'",
                    "rename one");
            reporter.each(Blocks.all(search, InitialPattern.class), pattern -> Patterns.sample(pattern, search));
        });
    }

    private static void requireShares(Search search) {
        if (SpecException.quietly(() -> Options.on(search).number(SearchOptions.CROSSOVER)
                        + Options.on(search).number(SearchOptions.MUTATION))
                > 1 + 1e-12) {
            Option given = Options.on(search)
                    .in(SearchOptions.MUTATION)
                    .or(() -> Options.on(search).in(SearchOptions.CROSSOVER))
                    .orElseThrow();
            throw new SpecException(
                    given,
                    "out-of-range",
                    "crossover and mutation add up to more than 1",
                    "lower one; each is a share of the same offspring");
        }
    }

    private static void requireSearchable(Search search, List<Channel> channels) {
        SystemDeclaration system = search.getSystem();
        for (Output output : Blocks.all(system, Output.class)
                .filter(output -> output.getTracks() != null)
                .toList()) {
            Input tracked = SpecException.resolved(output.getTracks());
            if (tracked.getRange() == null) {
                throw unsearchable(
                        search,
                        "the tracked input '" + tracked.getName() + "' has no range",
                        "give it one, as in: input " + tracked.getName() + " = ... in [0, 1]");
            }
            if (Channel.trackers(system, tracked).count() > 1) {
                throw unsearchable(
                        search,
                        "more than one output tracks '" + tracked.getName() + "'",
                        "keep 'tracks' on one of them");
            }
            requireReal(search, output);
            requireSameUnit(search, output, tracked);
        }
        if (channels.stream().noneMatch(Channel::tracked)) {
            throw unsearchable(
                    search, "no output tracks an input", "say which should, as in: output y = plant.y tracks u");
        }
        channels.forEach(channel -> requireReal(search, channel.input()));
    }

    /** The control error subtracts the output from its reference. */
    private static void requireSameUnit(Search search, Output output, Input tracked) {
        Variable actual = Fmus.variableOf(output);
        Variable reference = Fmus.variableOf(tracked);
        if (UnitNames.differ(actual.unit(), reference.unit())
                && (actual.unitDefinition() == null || !actual.unitDefinition().equals(reference.unitDefinition()))) {
            throw unsearchable(
                    search,
                    "'" + output.getName() + "' is in " + actual.unit() + ", but what it tracks is in "
                            + reference.unit(),
                    "let an output in " + reference.unit() + " track '" + tracked.getName() + "'");
        }
    }

    private static void requireReal(Search search, Port port) {
        if (Fmus.variableOf(port).type() != Variable.Type.REAL) {
            throw unsearchable(
                    search, "'" + port.getName() + "' is not a real number", "take its range or its 'tracks' away");
        }
    }

    private static SpecException unsearchable(Search search, String reason, String hint) {
        return new SpecException(
                search,
                ModelPackage.Literals.SYSTEM_JOB__SYSTEM,
                "unsearchable",
                "'" + search.getSystem().getName() + "' cannot be searched: " + reason,
                hint);
    }

    /** A rule may be right by itself and wrong for this system, which is reported at the search. */
    private static void requireFit(Rule rule, Search search) {
        SpecException.quietly(() -> {
            Grammars.check(rule.getInput());
            Grammars.check(rule.getExpected());
            return Values.durationNanos(search);
        });
        try {
            Grammars.input(rule, search);
            Grammars.expected(rule, search);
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
