package org.tspec.semantics.falsify;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.Verdict;
import org.tspec.falsify.FalsifyDetails;
import org.tspec.falsify.FalsifyKind;
import org.tspec.falsify.FalsifyOptions;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.model.Constant;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.ModelPackage;
import org.tspec.model.Statement;
import org.tspec.model.VariableReference;
import org.tspec.model.VaryParameter;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.job.CaseTranslator;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;
import org.tspec.test.CasePlan;

/** Translates a {@code falsify}. */
public final class FalsifyTranslator extends JobTranslator<Falsify> {

    public FalsifyTranslator() {
        super(Falsify.class, new FalsifyKind());
    }

    @Override
    public void check(Falsify falsify, ProblemReporter reporter) {
        new FalsifyChecks(falsify, reporter).check();
    }

    @Override
    public Optional<String> noun(EClass kind) {
        return Optional.of("input or constant").filter(_ -> kind.equals(ModelPackage.Literals.INPUT_OR_CONSTANT));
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
            Stream<String> varied = Stream.concat(
                    variedParameters(falsify),
                    VariedConstant.in(falsify).stream().map(VariedConstant::name));
            if (!input.parameters().keySet().equals(varied.collect(Collectors.toSet()))
                    || details.progress().size()
                            != RunTranslator.requirements(falsify).size()) {
                throw new InputException(
                        "save",
                        "the finding does not fit '" + falsify.getName()
                                + "', which has other parameters or expectations now",
                        "run it again, and save a finding of that run");
            }
            String number = details.inputs().size() == 1 ? "" : String.valueOf(index + 1);
            String name = destination.claimName(falsify.getName() + "Replay" + number);
            List<Expect> kept = expectations(falsify, details, result);
            var replay = new ReplayWriter(falsify, name, kept, texts(falsify, kept, destination));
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
    private static List<Expect> expectations(Falsify falsify, FalsifyDetails details, CaseResult replayed) {
        List<String> kept =
                replayed.expectations().stream().map(ExpectationResult::name).toList();
        List<Expect> expects = Body.all(falsify, Expect.class).toList();
        int ofSequence = details.progress().size() - expects.size();
        // The name comes from the run, as one without a label holds the paths of the copied spec.
        return IntStream.range(0, expects.size())
                .filter(index ->
                        kept.contains(details.progress().get(ofSequence + index).name()))
                .mapToObj(expects::get)
                .toList();
    }

    /** The statements that a test copies, with the paths that they need there. */
    private static Function<Statement, String> texts(
            Falsify falsify, List<Expect> kept, FoundTests.Destination destination) throws IOException, InputException {
        var texts = new HashMap<Statement, String>();
        for (Statement statement : Body.withSteps(falsify, Statement.class).toList()) {
            boolean isStep = !statement.eContainer().equals(falsify);
            if (isStep
                    || kept.contains(statement)
                    || statement instanceof DerivedSignal
                    || (statement instanceof DriveFrom && ReplayWriter.keepsTables(falsify))
                    || (statement instanceof Drive && ReplayWriter.keepsDrives(falsify))) {
                texts.put(statement, destination.textOf(statement));
            }
        }
        return statement -> texts.getOrDefault(statement, SourceText.text(statement));
    }

    @Override
    public JobPlan plan(Falsify falsify, PlannedJob.Context context) {
        var cases = new CaseTranslator(falsify, context.seed());
        return new FalsifyPlan(
                falsify.getName(),
                values -> run(falsify, cases, values),
                Streams.concat(
                                VaryTranslator.ofInputs(falsify).map(VaryTranslator::variation),
                                Body.all(falsify, VaryParameter.class).map(VaryTranslator::variation),
                                VariedConstant.in(falsify).stream().map(VariedConstant::variation))
                        .toList(),
                RunTranslator.requirementsOn(falsify.getSystem()),
                Options.on(falsify).whole(FalsifyOptions.BUDGET),
                Options.on(falsify).whole(FalsifyOptions.SHRINK),
                Options.on(falsify).isOn(FalsifyOptions.UNIFORM),
                new ReplayWriter(
                        falsify,
                        falsify.getName() + "Replay",
                        Body.all(falsify, Expect.class).toList(),
                        SourceText::text));
    }

    private static CasePlan run(Falsify falsify, CaseTranslator cases, Map<String, Double> values) {
        var variables = new HashMap<VariableReference, TypedValue>();
        for (VaryParameter vary : Body.all(falsify, VaryParameter.class).toList()) {
            Optional.ofNullable(values.get(VaryTranslator.name(vary)))
                    .ifPresent(value -> variables.put(vary.getTarget(), TypedValue.literal(ValueType.NUMBER, value)));
        }
        var constants = new HashMap<Constant, Map<String, TypedValue>>();
        for (VariedConstant varied : VariedConstant.in(falsify)) {
            Optional.ofNullable(values.get(varied.name()))
                    .ifPresent(value -> constants.put(varied.constant(), varied.at(value)));
        }
        try {
            return cases.translate(falsify.getName(), constants, variables);
        } catch (SpecException problem) {
            throw new FalsifyPlan.InvalidValuesException(
                    "the spec is not valid with these values: " + problem.message(), problem);
        }
    }
}
