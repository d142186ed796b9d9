package org.tspec.dsl.internal.validation;

import java.util.List;
import java.util.Objects;
import org.tspec.core.table.UnitNames;
import org.tspec.core.trace.Times;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Grammars;
import org.tspec.dsl.internal.semantics.Patterns;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.semantics.SearchOptions;
import org.tspec.dsl.internal.semantics.Systems;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.fmi.Variable;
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

/** Grammars by themselves, and searches with their grammar and system. */
record SearchChecks(Reporter reporter) {
    /** Rows times channels of one test. A search holds the traces of some thousand tests. */
    private static final long MOST_SAMPLES = 500_000;

    void check(RelationGrammar grammar) {
        reporter.requireUnique(grammar.getRules().stream(), rule -> "the rule '" + rule.getName() + "'", "rename one");
        reporter.attempt(() -> {
            if (Grammars.rules(grammar).isEmpty()) {
                throw Problem.incomplete(
                        grammar, "'" + grammar.getName() + "' has no rule", "add one, or extend Linearity");
            }
        });
        grammar.getRules().forEach(this::check);
    }

    private void check(Rule rule) {
        reporter.requireUnique(
                rule.getParameters().stream(),
                parameter -> "the parameter '" + parameter.getName() + "'",
                "rename one");
        reporter.attempt(() -> {
            if (rule.getParameters().stream().allMatch(parameter -> parameter.getRange() != null)) {
                throw Problem.incomplete(
                        rule, "'" + rule.getName() + "' has no operand", "add a parameter without a range");
            }
        });
        rule.getParameters().stream()
                .map(Parameter::getRange)
                .filter(Objects::nonNull)
                .forEach(range -> reporter.attempt(() -> Values.interval(range)));
        reporter.attempt(() -> Grammars.check(rule.getInput()));
        reporter.attempt(() -> Grammars.check(rule.getExpected()));
    }

    void check(Search search) {
        new BlockChecks(reporter).checkJob(search);
        new BlockChecks(reporter).checkOptions(search);
        Blocks.all(search, Expect.class)
                .forEach(expect -> reporter.attempt(
                        () -> new Elaborator(Place.SEARCH_EXPECTATION, search).formula(expect.getCondition())));
        reporter.attempt(() -> requireShares(search));
        reporter.attempt(() -> {
            List<Systems.Channel> channels = Systems.channels(Problem.resolved(search.getSystem()));
            requireSearchable(search, channels);
            reporter.attempt(() -> SearchOptions.amplitudes(search));
            Problem.quietly(() -> Grammars.rules(Grammars.of(search)))
                    .forEach(rule -> reporter.attempt(() -> requireFit(rule, search)));
            BlockChecks.requireRows(
                    search,
                    Problem.quietly(() -> Times.nanos(SearchOptions.WARMUP.number(search))),
                    MOST_SAMPLES / channels.size());
            reporter.requireUnique(
                    Blocks.all(search, InitialPattern.class),
                    pattern -> "the pattern '" + pattern.getName() + "'",
                    "rename one");
            Blocks.all(search, InitialPattern.class)
                    .forEach(pattern -> reporter.attempt(() -> Patterns.sample(pattern, search)));
        });
    }

    private static void requireShares(Search search) {
        if (Problem.quietly(() -> SearchOptions.CROSSOVER.number(search) + SearchOptions.MUTATION.number(search))
                > 1 + 1e-12) {
            Option given = SearchOptions.MUTATION
                    .in(search)
                    .or(() -> SearchOptions.CROSSOVER.in(search))
                    .orElseThrow();
            throw new Problem(
                    given,
                    "out-of-range",
                    "crossover and mutation add up to more than 1",
                    "lower one; each is a share of the same offspring");
        }
    }

    private static void requireSearchable(Search search, List<Systems.Channel> channels) {
        SystemDeclaration system = search.getSystem();
        for (Output output : Blocks.all(system, Output.class)
                .filter(output -> output.getTracks() != null)
                .toList()) {
            Input tracked = Problem.resolved(output.getTracks());
            if (tracked.getRange() == null) {
                throw unsearchable(
                        search,
                        "the tracked input '" + tracked.getName() + "' has no range",
                        "give it one, as in: input " + tracked.getName() + " = ... in [0, 1]");
            }
            if (Systems.trackers(system, tracked).count() > 1) {
                throw unsearchable(
                        search,
                        "more than one output tracks '" + tracked.getName() + "'",
                        "keep 'tracks' on one of them");
            }
            requireReal(search, output);
            requireSameUnit(search, output, tracked);
        }
        if (channels.stream().noneMatch(Systems.Channel::tracked)) {
            throw unsearchable(
                    search, "no output tracks an input", "say which should, as in: output y = plant.y tracks u");
        }
        channels.forEach(channel -> requireReal(search, channel.input()));
    }

    /** The control error subtracts the output from its reference. */
    private static void requireSameUnit(Search search, Output output, Input tracked) {
        Variable actual = Problem.quietly(() -> Fmus.variable(output.getBinding()));
        Variable reference = Problem.quietly(() -> Fmus.variable(tracked.getBinding()));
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
        if (Problem.quietly(() -> Fmus.variable(port.getBinding())).type() != Variable.Type.REAL) {
            throw unsearchable(
                    search, "'" + port.getName() + "' is not a real number", "take its range or its 'tracks' away");
        }
    }

    private static Problem unsearchable(Search search, String reason, String hint) {
        return new Problem(
                search,
                ModelPackage.Literals.SYSTEM_JOB__SYSTEM,
                "unsearchable",
                "'" + search.getSystem().getName() + "' cannot be searched: " + reason,
                hint);
    }

    /** A rule may be right by itself and wrong for this system, so the search takes the blame. */
    private static void requireFit(Rule rule, Search search) {
        Problem.quietly(() -> {
            Grammars.check(rule.getInput());
            Grammars.check(rule.getExpected());
            return Values.durationNanos(search);
        });
        try {
            Grammars.input(rule, search);
            Grammars.expected(rule, search);
        } catch (Problem problem) {
            throw problem.place() == null
                    ? problem
                    : new Problem(
                            search,
                            ModelPackage.Literals.SEARCH__GRAMMAR,
                            problem.code(),
                            "the rule '" + rule.getName() + "' does not fit '"
                                    + search.getSystem().getName() + "': " + problem.message(),
                            problem.hint());
        }
    }
}
