package org.tspec.semantics.search;

import static org.tspec.semantics.common.SpecException.resolved;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.tspec.core.diagnostic.Hints;
import org.tspec.expression.Expr;
import org.tspec.model.Expression;
import org.tspec.model.ModelPackage;
import org.tspec.model.Parameter;
import org.tspec.model.RelationGrammar;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.model.SystemJob;
import org.tspec.search.MetamorphicRelation;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.RecordShape;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.syntax.SpecFiles;

/** What a {@code grammar} amounts to for one job. */
public final class GrammarRules {
    static final ExpressionContext CLAUSE =
            new ExpressionContext(ExpressionContext.Reach.TIME, "a rule works on its parameters, time and duration");

    private GrammarRules() {}

    /** The relations of a job, on the channels of its system. */
    public static List<MetamorphicRelation> relations(SystemJob job) {
        return rules(of(job)).stream().map(rule -> relation(rule, job)).toList();
    }

    private static MetamorphicRelation relation(Rule rule, SystemJob job) {
        List<String> operands = rule.getParameters().stream()
                .filter(parameter -> parameter.getRange() == null)
                .map(Parameter::getName)
                .toList();
        List<MetamorphicRelation.Evolved> numbers = rule.getParameters().stream()
                .filter(parameter -> parameter.getRange() != null)
                .map(parameter -> new MetamorphicRelation.Evolved(
                        parameter.getName(), StaticValue.interval(parameter.getRange())))
                .toList();
        return new MetamorphicRelation(
                rule.getName(),
                operands,
                numbers,
                input(rule, job),
                expected(rule, job),
                rule.eResource().equals(SpecFiles.library(job.eResource())));
    }

    /** The grammar that a job uses: the one it names, or else the built-in Linearity. */
    static RelationGrammar of(SystemJob job) {
        if (job instanceof Search search && search.getGrammar() != null) {
            return resolved(search.getGrammar());
        }
        return SpecFiles.declarations(SpecFiles.library(job.eResource()), RelationGrammar.class)
                .findFirst()
                .orElseThrow();
    }

    /** A grammar's rules, the inherited ones first. A rule replaces an inherited one of its name. */
    static List<Rule> rules(RelationGrammar grammar) {
        var lineage = new ArrayList<RelationGrammar>();
        for (RelationGrammar next = grammar; next != null; next = next.getParent()) {
            if (lineage.contains(resolved(next))) {
                throw next.equals(grammar)
                        ? Problem.CYCLE.at(
                                grammar,
                                ModelPackage.Literals.RELATION_GRAMMAR__PARENT,
                                "'" + grammar.getName() + "' extends itself",
                                "remove one 'extends' of the cycle")
                        : SpecException.elsewhere();
            }
            lineage.add(next);
        }
        var rules = new LinkedHashMap<String, Rule>();
        lineage.reversed().forEach(ancestor -> ancestor.getRules().forEach(rule -> rules.put(rule.getName(), rule)));
        return List.copyOf(rules.values());
    }

    /** Checks a clause as far as can be done without knowing the channels. */
    static void check(Expression clause) {
        List<String> named = RecordShape.fields(clause).stream()
                .filter(field -> !field.equals(RecordShape.ANY_FIELD))
                .toList();
        for (String channel : named.isEmpty() ? List.of(RecordShape.ANY_FIELD) : named) {
            Expr lowered = new Elaborator(CLAUSE, null).number(clause, channel).expr();
            if (lowered.flatten().stream()
                    .anyMatch(part -> part instanceof Expr.TemporalFormula
                            || part instanceof Expr.Lookup
                            || (part instanceof Expr.Call call
                                    && call.function().readsHistory()))) {
                throw Problem.MISPLACED.at(
                        clause,
                        "a rule can neither use a table nor look back, but by 'delay' and 'rate'",
                        "write it with those");
            }
        }
    }

    /** The {@code input} clause, for each channel of the search's system. */
    static Map<String, Expr> input(Rule rule, SystemJob job) {
        return lower(rule.getInput(), job, _ -> true);
    }

    /** The {@code expect} clause, for each channel that has an output. */
    static Map<String, Expr> expected(Rule rule, SystemJob job) {
        return lower(rule.getExpected(), job, Channel::tracked);
    }

    /** Only a search knows the length of its tests beforehand. For another job, {@code duration} stays a signal. */
    private static Map<String, Expr> lower(Expression clause, SystemJob job, Predicate<Channel> wanted) {
        List<Channel> all = Channel.of(job.getSystem());
        List<String> channels = all.stream().filter(wanted).map(Channel::name).toList();
        for (String field : RecordShape.fields(clause)) {
            if (!field.equals(RecordShape.ANY_FIELD)) {
                requireChannel(clause, field, Channel.names(all));
            }
        }
        var lowered = new LinkedHashMap<String, Expr>();
        for (String channel : channels) {
            Expr expr = new Elaborator(CLAUSE, job instanceof Search ? job : null)
                    .number(clause, channel)
                    .expr();
            for (Expr part : expr.flatten()) {
                if (part instanceof Expr.Channel read) {
                    requireChannel(clause, read.channel(), channels);
                }
            }
            lowered.put(channel, expr);
        }
        return lowered;
    }

    static void requireChannel(Expression place, String name, List<String> channels) {
        if (!channels.contains(name)) {
            throw Problem.UNKNOWN_FIELD.at(
                    place,
                    "there is no channel '" + name + "' here",
                    "a channel is named after its tracking output; there are " + Hints.list(channels));
        }
    }

    static void check(RelationGrammar grammar, ProblemReporter reporter) {
        reporter.requireUniqueNames(grammar.getRules().stream(), "rule");
        reporter.attempt(() ->
                reporter.require(!rules(grammar).isEmpty(), grammar, "has no rule", "add one, or extend Linearity"));
        grammar.getRules().forEach(rule -> check(rule, reporter));
    }

    private static void check(Rule rule, ProblemReporter reporter) {
        reporter.requireUniqueNames(rule.getParameters().stream(), "parameter");
        reporter.require(
                rule.getParameters().stream().anyMatch(parameter -> parameter.getRange() == null),
                rule,
                "has no operand",
                "add a parameter without a range");
        reporter.each(
                rule.getParameters().stream().map(Parameter::getRange).filter(Objects::nonNull),
                range -> StaticValue.interval(range));
        reporter.attempt(() -> check(rule.getInput()));
        reporter.attempt(() -> check(rule.getExpected()));
    }
}
