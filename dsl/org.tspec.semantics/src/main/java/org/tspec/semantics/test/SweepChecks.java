package org.tspec.semantics.test;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.option.OptionDefinition;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Constant;
import org.tspec.model.Expect;
import org.tspec.model.RandomSample;
import org.tspec.model.SetFrom;
import org.tspec.model.Sweep;
import org.tspec.model.SweepFrom;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;
import org.tspec.model.VariableReference;
import org.tspec.model.Variation;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.RunChecks;
import org.tspec.semantics.check.SystemChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.DriveLookup;
import org.tspec.syntax.SourceText;
import org.tspec.test.SamplingPlan;

/** The sweeps of a test, and the test with each choice of its swept constants. */
record SweepChecks(ProblemReporter reporter) {

    void check(Test test) {
        List<Variation> statements = Body.all(test, Variation.class).toList();
        boolean sampled = Body.has(test, RandomSample.class);
        checkSamplingOptions(test, sampled);
        if (statements.isEmpty()) {
            return;
        }
        var varied = new HashSet<String>();
        reporter.each(statements.stream(), statement -> {
            if (sampled && !(statement instanceof RandomSample)) {
                throw Problem.MISPLACED.at(
                        statement,
                        "a test with 'sample' has one pass rate, and cannot have a sweep",
                        "write a test for each value");
            }
            check(test, statement, varied);
        });
        reporter.attempt(() -> {
            List<SweepExpander.Axis> axes = quietly(() -> SweepExpander.axes(test));
            if (SweepExpander.count(axes) > SweepExpander.MOST_CASES) {
                throw Problem.TOO_LARGE.at(
                        statements.getLast(),
                        "the sweeps multiply to more than " + SweepExpander.MOST_CASES + " cases",
                        "take fewer values, or split the test");
            }
            checkChoices(test, axes);
        });
    }

    void checkSamplingOptions(Test test, boolean sampled) {
        for (OptionDefinition option : List.of(SamplingPlan.SAMPLES, SamplingPlan.PASS_RATE)) {
            Options.on(test)
                    .in(option)
                    .filter(_ -> !sampled)
                    .ifPresent(given -> reporter.error(Problem.MISPLACED.at(
                            given,
                            "'" + option.key() + "' has no effect, as this test samples nothing",
                            "add a statement such as: sample plant.k from normal(1, 0.1)")));
        }
    }

    /** {@code varied} has what the statements before this one vary. */
    private static void check(Test test, Variation statement, Set<String> varied) {
        List<Calibrations.ValueSet> choices = switch (statement) {
            case Sweep sweep -> {
                requireDistinct(sweep);
                yield List.of(SweepExpander.choice(
                        sweep, "", SweepExpander.points(sweep).getFirst()));
            }
            case RandomSample sample ->
                SampleDrawer.cases(new LinkedHashMap<>(Map.of(sample, SampleDrawer.draw(sample, 0, 1))));
            default -> Calibrations.cases((SweepFrom) statement);
        };
        Set<Constant> constants = choices.stream()
                .flatMap(choice -> choice.constants().keySet().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<VariableReference> variables = choices.stream()
                .flatMap(choice -> choice.variables().keySet().stream())
                .distinct()
                .toList();
        for (String subject : Stream.concat(
                        constants.stream().map(SweepChecks::subject),
                        variables.stream().map(BlockChecks::nameOf))
                .distinct()
                .toList()) {
            if (!varied.add(subject)) {
                throw statement instanceof RandomSample
                        ? Problem.DUPLICATE.at(statement, subject + " is sampled twice", "remove one")
                        : Problem.DUPLICATE.at(
                                statement, "a sweep of " + subject + " is given twice", "join their values in one");
            }
        }
        for (Constant used : ConstantRules.usedBy(Stream.of(statement))) {
            if (!constants.contains(used) && SweepExpander.variedConstants(test).contains(used)) {
                throw Problem.CYCLE.at(
                        statement,
                        "these values depend on " + subject(used) + ", which is " + participle(statement) + " too",
                        "sweep a factor instead, or a constant that is a record of both");
            }
        }
        constants.forEach(constant -> requireUsed(test, statement, constant));
        variables.forEach(variable -> requireFree(test, statement, variable));
    }

    private static String subject(Constant constant) {
        return "'" + resolved(constant).getName() + "'";
    }

    private static String participle(Variation statement) {
        return statement instanceof RandomSample ? "sampled" : "swept";
    }

    private static void requireDistinct(Sweep sweep) {
        var seen = new HashSet<String>();
        for (SweepExpander.Point point : SweepExpander.points(sweep)) {
            if (!seen.add(point.text())) {
                throw Problem.DUPLICATE.at(sweep, "the value " + point.text() + " is given twice", "remove one");
            }
        }
    }

    private static void requireUsed(Test test, Variation variation, Constant constant) {
        Stream<EObject> parts = Streams.concat(
                test.getStatements().stream().filter(statement -> !(statement instanceof Variation)),
                Body.all(test, Expect.class).map(ExpectLookup::condition),
                systems(test));
        if (!ConstantRules.usedBy(parts).contains(constant)) {
            throw Problem.UNUSED.at(
                    variation,
                    "neither this test nor its system uses " + subject(constant) + ", so it changes nothing",
                    "use it in a set, a drive or an expectation, or remove this statement");
        }
    }

    /** A value that something else replaces would make all cases the same. */
    private static void requireFree(Test test, Variation statement, VariableReference target) {
        Endpoint varied = Wiring.endpointOf(target);
        String subject = BlockChecks.nameOf(target);
        EObject place = statement instanceof SweepFrom ? statement : target;
        String verb = statement instanceof RandomSample ? "sample" : "sweep";
        if (Body.all(test, Assignment.class).anyMatch(set -> Wiring.isSame(set.getTarget(), varied))) {
            throw Problem.DUPLICATE.at(statement, subject + " is both set and " + participle(statement), "remove one");
        }
        if (Wiring.isConnected(varied, test.getSystem())) {
            throw Problem.DOUBLE_DRIVER.at(place, subject + " is connected", verb + " what feeds the connection");
        }
        if (DriveLookup.drives(test, varied)) {
            throw Problem.DOUBLE_DRIVER.at(
                    place,
                    subject + " is both driven and " + participle(statement),
                    "remove the drive, or " + verb + " a constant that it uses");
        }
    }

    /** The systems that a test compares with must have the variables that its files name. */
    void checkPeers(Test test) {
        reporter.each(test.getStatements().stream(), statement -> {
            Stream<VariableReference> named = quietly(() -> switch (statement) {
                case SetFrom file -> Calibrations.values(file).keySet().stream();
                case SweepFrom file ->
                    Calibrations.cases(file).stream().flatMap(choice -> choice.variables().keySet().stream());
                default -> Stream.<VariableReference>empty();
            });
            try {
                named.distinct()
                        .forEach(variable ->
                                BaselineLookup.peers(test).forEach(peer -> Wiring.counterpart(variable, peer)));
            } catch (SpecException problem) {
                throw problem.place() == null ? problem : problem.movedTo(statement, "");
            }
        });
    }

    private static Stream<SystemDeclaration> systems(Test test) {
        return Stream.concat(Stream.of(resolved(test.getSystem())), BaselineLookup.peers(test).stream());
    }

    /**
     * Stops at the first choice with an error, unless the test is wrong as it is declared: that is reported. A part of a
     * drive may be switched off in some cases, but not in all.
     */
    static void checkChoices(Test test, List<SweepExpander.Axis> all) {
        List<SweepExpander.Axis> axes =
                all.stream().filter(SweepExpander.Axis::changesConstants).toList();
        if (axes.isEmpty() || firstError(test, true, new HashMap<>()).isPresent()) {
            return;
        }
        boolean systemsChange = ConstantRules.dependOnSweep(systems(test), test);
        var neverOn = new LinkedHashMap<@Nullable EObject, SpecException>();
        for (int index = 0; index < SweepExpander.count(axes); index++) {
            Calibrations.ValueSet choice = SweepExpander.choice(axes, index);
            var off = new LinkedHashMap<@Nullable EObject, SpecException>();
            Environment.with(choice.constants(), () -> firstError(test, systemsChange, off))
                    .ifPresent(problem -> {
                        throw atSweep(axes, "with " + choice.name(), problem);
                    });
            if (index == 0) {
                neverOn.putAll(off);
            }
            neverOn.keySet().retainAll(off.keySet());
        }
        if (!neverOn.isEmpty()) {
            throw atSweep(axes, "in every case", neverOn.firstEntry().getValue());
        }
    }

    private static SpecException atSweep(List<SweepExpander.Axis> axes, String cases, SpecException problem) {
        EObject place = problem.place();
        String where = place == null || NodeModelUtils.getNode(place) == null
                ? ""
                : ", in: " + StringUtils.abbreviate(SourceText.text(place), 60);
        return new SpecException(
                axes.getFirst().statement(),
                null,
                problem.code(),
                cases + ": " + problem.message() + where,
                problem.hintAtAnotherPlace());
    }

    /** One that has a place, if there is such a one. {@code off} gets the parts of drives that never arrive. */
    private static Optional<SpecException> firstError(
            Test test, boolean withSystems, Map<@Nullable EObject, SpecException> off) {
        var errors = new ArrayList<SpecException>();
        // The declared values give the other warnings too, or else the verdict of the case says it.
        var collector = new ProblemReporter(errors::add, warning -> {
            if (warning.code().equals(Problem.LOST_STIMULUS.code())) {
                off.put(warning.place(), warning);
            }
        });
        if (withSystems) {
            systems(test).forEach(new SystemChecks(collector)::check);
        }
        new RunChecks(collector, test).check();
        return errors.stream().min(Comparator.comparing(problem -> problem.place() == null));
    }
}
