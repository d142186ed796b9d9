package org.tspec.semantics.falsify;

import static org.tspec.semantics.common.SpecException.resolved;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.Verdict;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.falsify.FalsifyDetails;
import org.tspec.falsify.FalsifyKind;
import org.tspec.falsify.FalsifyOptions;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.model.Assignment;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.VariableReference;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.RunChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.job.CaseTranslator;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.syntax.SourceText;
import org.tspec.test.CasePlan;

/** Translates a {@code falsify}. */
public final class FalsifyTranslator extends JobTranslator<Falsify> {

    public FalsifyTranslator() {
        super(Falsify.class, new FalsifyKind());
    }

    @Override
    public void check(Falsify falsify, ProblemReporter reporter) {
        new RunChecks(reporter, falsify).check();
        new BlockChecks(reporter).checkOptions(falsify);
        reporter.require(
                Body.has(falsify, VaryInput.class) || Body.has(falsify, VaryParameter.class),
                falsify,
                "varies nothing",
                "add a line such as: vary INPUT every 5 s");
        reporter.require(
                Body.has(falsify, Expect.class),
                falsify,
                "has no expectation to break",
                "add one, as in: expect always OUTPUT < 100");
        reporter.requireUnique(
                Body.all(falsify, VaryInput.class),
                vary -> "a 'vary' for '" + resolved(vary.getInput()).getName() + "'",
                "remove one");
        reporter.requireUnique(
                Body.all(falsify, VaryParameter.class),
                vary -> "a 'vary' for " + BlockChecks.nameOf(vary.getTarget()),
                "remove one");
        Body.all(falsify, VaryInput.class).forEach(vary -> VaryTranslator.check(falsify, vary, reporter));
        Body.all(falsify, VaryParameter.class).forEach(vary -> VaryTranslator.check(falsify, vary, reporter));
    }

    @Override
    public boolean findsTests() {
        return true;
    }

    @Override
    public Stream<String> variedParameters(Falsify falsify) {
        return Body.all(falsify, VaryParameter.class).map(VaryTranslator::name);
    }

    @Override
    public FoundTests foundTests(Falsify falsify, JobDetails found, FoundTests.Destination destination)
            throws IOException, InputException {
        if (!(found instanceof FalsifyDetails details)) {
            return FoundTests.NONE;
        }
        var tests = new ArrayList<FoundTests.Written>();
        for (int index = 0; index < details.inputs().size(); index++) {
            CaseResult result = details.cases().get(index);
            boolean needsFailure = destination.purpose() == FoundTests.Purpose.REPRODUCTION;
            if ((needsFailure && result.verdict() != Verdict.FAILED) || !destination.wants(index + 1)) {
                continue;
            }
            FalsifyDetails.Input input = details.inputs().get(index);
            if (!input.parameters().keySet().equals(variedParameters(falsify).collect(Collectors.toSet()))
                    || details.progress().size()
                            != Body.all(falsify, Expect.class).count()) {
                throw new InputException(
                        "save",
                        "the finding does not fit '" + falsify.getName()
                                + "', which has other parameters or expectations now",
                        "run it again, and save a finding of that run");
            }
            List<String> expectations = expectations(falsify, details, result, destination);
            String number = details.inputs().size() == 1 ? "" : String.valueOf(index + 1);
            String name = destination.claimName(falsify.getName() + "Replay" + number);
            FalsifyPlan.Replay replay = replay(falsify, name, expectations);
            // What only just fails would be mended by almost any mutant.
            FalsifyDetails.Shrinking from =
                    destination.purpose() == FoundTests.Purpose.MUTATION ? input.shrinking() : null;
            String text = from == null
                    ? replay.text(destination.table(input.trace()), input.parameters(), input.duration())
                    : replay.text(destination.table(from.found()), from.parameters(), null);
            tests.add(new FoundTests.Written(
                    name, falsify.getName() + " simulation " + input.simulation(), text, List.of()));
        }
        return new FoundTests(tests, List.of(), List.of());
    }

    /** Without those that only other inputs put to the test, which would leave this replay untested for good. */
    private static List<String> expectations(
            Falsify falsify, FalsifyDetails details, CaseResult replayed, FoundTests.Destination destination)
            throws IOException, InputException {
        List<String> kept =
                replayed.expectations().stream().map(ExpectationResult::name).toList();
        List<Expect> expects = Body.all(falsify, Expect.class).toList();
        var texts = new ArrayList<String>();
        for (int index = 0; index < expects.size(); index++) {
            // The name comes from the run, as one without a label holds the paths of the copied spec.
            if (kept.contains(details.progress().get(index).name())) {
                texts.add(destination.textOf(expects.get(index)));
            }
        }
        return texts;
    }

    @Override
    public JobPlan plan(Falsify falsify, PlannedJob.Context context) {
        return new FalsifyPlan(
                falsify.getName(),
                values -> run(falsify, values, context.seed()),
                Stream.concat(
                                Body.all(falsify, VaryInput.class).map(VaryTranslator::variation),
                                Body.all(falsify, VaryParameter.class).map(VaryTranslator::variation))
                        .toList(),
                RunTranslator.requirementsOn(falsify.getSystem()),
                Options.on(falsify).whole(FalsifyOptions.BUDGET),
                Options.on(falsify).whole(FalsifyOptions.SHRINK),
                Options.on(falsify).isOn(FalsifyOptions.UNIFORM),
                replay(falsify, falsify.getName() + "Replay", texts(falsify, List.of(Expect.class))));
    }

    private static CasePlan run(Falsify falsify, Map<String, Double> values, long seed) {
        var variables = new HashMap<VariableReference, TypedValue>();
        Body.all(falsify, VaryParameter.class)
                .forEach(vary ->
                        variables.put(vary.getTarget(), TypedValue.literal(ValueType.NUMBER, value(vary, values))));
        return new CaseTranslator(falsify, seed).translate(falsify.getName(), Map.of(), variables);
    }

    private static double value(VaryParameter vary, Map<String, Double> values) {
        return Objects.requireNonNull(values.get(VaryTranslator.name(vary)));
    }

    /** A test for the job's own spec. */
    private static FalsifyPlan.Replay replay(Falsify falsify, String name, List<String> expectations) {
        return (table, values, duration) -> {
            var statements = new ArrayList<>(
                    duration == null ? texts(falsify, List.of(Duration.class)) : List.of("duration " + duration));
            statements.addAll(texts(falsify, List.of(Assignment.class, Fault.class)));
            Body.all(falsify, VaryParameter.class)
                    .forEach(vary -> statements.add("set " + SourceText.text(vary.getTarget()) + " = "
                            + VaryTranslator.variation(vary).domain().spelling().apply(value(vary, values))));
            if (Body.has(falsify.getSystem(), Input.class)) {
                // Another system may have samples between the table's rows.
                statements.add(SpecPrinter.driveFrom(table)
                        + (BaselineLookup.peers(falsify).isEmpty() ? "" : " held"));
            }
            statements.addAll(expectations);
            return SpecPrinter.test(name, falsify.getSystem().getName(), statements);
        };
    }

    private static List<String> texts(Falsify falsify, List<Class<?>> kinds) {
        return falsify.getStatements().stream()
                .filter(statement -> kinds.stream().anyMatch(kind -> kind.isInstance(statement)))
                .map(SourceText::text)
                .toList();
    }
}
