package org.tspec.semantics.audit;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.AuditKind;
import org.tspec.audit.AuditPlan;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;
import org.tspec.expression.Expr;
import org.tspec.fmi.Variable;
import org.tspec.model.Accept;
import org.tspec.model.Audit;
import org.tspec.model.Drive;
import org.tspec.model.Duration;
import org.tspec.model.Episode;
import org.tspec.model.Expect;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.search.GrammarRules;
import org.tspec.semantics.search.TrackingRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.test.InputSignals;

/** Translates an {@code audit}. */
public final class AuditTranslator extends JobTranslator<Audit> {
    /** An audit needs a few samples for each part of an experiment. */
    private static final int LEAST_SAMPLES = 50;

    private static final List<String> SYMPTOMS =
            Stream.of(Symptom.values()).map(Symptom::label).toList();

    public AuditTranslator() {
        super(Audit.class, new AuditKind());
    }

    @Override
    public void check(Audit audit, ProblemReporter reporter) {
        new BlockChecks(reporter).checkJob(audit);
        new BlockChecks(reporter).checkOptions(audit);
        reporter.attempt(() -> {
            var rules = new TrackingRules(audit, "audited");
            rules.check();
            if (!Body.has(audit.getSystem(), Output.class)) {
                throw rules.unfit("it has no output", "add one, as in: output y = plant.y tracks u");
            }
        });
        reporter.each(Body.all(audit, Duration.class), duration -> {
            if (SystemLookup.stepOf(audit).lastRow(StaticValue.durationOf(audit)) < LEAST_SAMPLES) {
                throw Problem.OUT_OF_RANGE.at(
                        duration.getValue(),
                        "an audit needs at least " + LEAST_SAMPLES + " timesteps",
                        "lengthen the duration, or leave it out");
            }
        });
        reporter.each(
                EcoreUtil2.eAllOfType(audit, Drive.class).stream(),
                drive -> FmuLookup.valueFor(
                        FmuLookup.variableOf(drive.getInput()),
                        drive.getValue(),
                        new Elaborator(ExpressionContext.DRIVE, audit)));
        reporter.each(
                Body.all(audit, Expect.class),
                expect -> new Elaborator(FigureFeature.EXPECTATION, audit).formula(expect.getCondition()));
        reporter.each(Body.all(audit, Drive.class), drive -> {
            signalOf(drive, audit);
            if (Body.all(audit.getSystem(), Output.class)
                    .anyMatch(output -> resolved(drive.getInput()).equals(output.getTracks()))) {
                throw Problem.DOUBLE_DRIVER.at(
                        drive,
                        "'" + drive.getInput().getName() + "' is a reference, which the audit moves itself",
                        "remove this statement");
            }
        });
        reporter.each(Body.all(audit, Accept.class), AuditTranslator::acceptance);
        reporter.requireUniqueNames(Body.all(audit, Episode.class), "episode");
        for (Episode episode : Body.all(audit, Episode.class).toList()) {
            reporter.requireUnique(
                    episode.getDrives().stream(),
                    drive -> "a drive for '" + resolved(drive.getInput()).getName() + "'",
                    "add the two signals up in one drive");
            reporter.attempt(() -> episode(episode, audit));
        }
    }

    /** An audit finds its own duration, up to the longest that it can hold. */
    @Override
    public Optional<Long> impliedDurationNanos(Job job) {
        if (!(job instanceof Audit audit)) {
            return Optional.empty();
        }
        double seconds =
                SystemLookup.stepOf(audit).secondsAt(SystemLookup.mostSamples(audit.getSystem(), mostValues()) - 2);
        return Optional.of(Times.nanos(Math.min(seconds, Times.MOST_SECONDS)));
    }

    @Override
    public long mostValues() {
        return AuditPlan.MOST_VALUES;
    }

    @Override
    public Optional<Words> words(EObject part) {
        return part instanceof Accept ? Optional.of(new Words(SYMPTOMS, "symptom", false)) : Optional.empty();
    }

    @Override
    public boolean findsTests() {
        return true;
    }

    @Override
    public FoundTests foundTests(Audit audit, JobDetails found, FoundTests.Destination destination)
            throws IOException, InputException {
        return found instanceof AuditDetails details
                ? new SymptomTestWriter(audit, details, destination).writeAll()
                : FoundTests.NONE;
    }

    @Override
    public JobPlan plan(Audit audit, PlannedJob.Context context) {
        SystemModel system = SystemTranslator.of(audit, context.seed());
        LoopBreaks breaks = LoopBreaks.of(system, FigureFeature.connections(audit));
        return new AuditPlan(
                audit.getName(),
                breaks.system(),
                system.ports(),
                names(audit, port -> FmuLookup.variableOf(port).type() != Variable.Type.REAL),
                names(audit, Port::isGuessed),
                Body.has(audit, Duration.class)
                        ? OptionalLong.of(StaticValue.durationNanos(audit))
                        : OptionalLong.empty(),
                system.instances().stream()
                        .flatMapToDouble(instance -> instance.fmu().description().stopTime().stream())
                        .map(stop -> stop - Times.seconds(system.ports().startNanos()))
                        .filter(seconds -> seconds > 0 && seconds <= Times.MOST_SECONDS)
                        .mapToLong(Times::nanos)
                        .max(),
                Options.on(audit).given(AuditKind.BUDGET).stream()
                        .mapToInt(budget -> (int) budget)
                        .findFirst(),
                RunTranslator.drives(audit),
                Body.all(audit, Episode.class)
                        .map(episode -> episode(episode, audit))
                        .toList(),
                Body.all(audit, Accept.class).map(AuditTranslator::acceptance).toList(),
                breaks.loops(),
                GrammarRules.relations(audit),
                RunTranslator.requirements(audit));
    }

    private static Set<String> names(Audit audit, Predicate<Port> chosen) {
        return Body.all(audit.getSystem(), Port.class)
                .filter(chosen)
                .map(Port::getName)
                .collect(Collectors.toSet());
    }

    private static AuditPlan.Acceptance acceptance(Accept accept) {
        Symptom symptom = Symptom.labelled(accept.getSymptom())
                .orElseThrow(() -> Problem.UNKNOWN_NAME.at(
                        accept,
                        ModelPackage.Literals.ACCEPT__SYMPTOM,
                        "unknown symptom '" + accept.getSymptom() + "'",
                        Hints.nearest(accept.getSymptom(), SYMPTOMS)
                                .map(near -> "did you mean '" + near + "'?")
                                .orElse("the symptoms are " + String.join(", ", SYMPTOMS))));
        double limit = StaticValue.plainNumberOr(accept.getLimit(), Double.POSITIVE_INFINITY);
        if (limit <= 0 || (symptom == Symptom.CRASH && accept.getLimit() != null)) {
            throw Problem.OUT_OF_RANGE.at(
                    accept.getLimit(),
                    symptom == Symptom.CRASH ? "a crash has no size" : "this size must be above 0",
                    symptom == Symptom.CRASH ? "leave out 'up to'" : "give it in the unit of the output");
        }
        if (accept.getReason().isBlank()) {
            throw Problem.MISSING_STATEMENT.at(
                    accept,
                    ModelPackage.Literals.ACCEPT__REASON,
                    "this gives no reason",
                    "say why the symptom is as designed");
        }
        return new AuditPlan.Acceptance(
                symptom,
                accept.getOutput() == null ? null : resolved(accept.getOutput()).getName(),
                limit,
                accept.getReason());
    }

    private static Expr signalOf(Drive drive, Audit audit) {
        return FmuLookup.valueFor(
                        FmuLookup.variableOf(drive.getInput()),
                        drive.getValue(),
                        new Elaborator(ExpressionContext.DRIVE, audit))
                .expr();
    }

    private static AuditPlan.Episode episode(Episode episode, Audit audit) {
        long nanos = StaticValue.positiveNanos(episode.getLength());
        if (nanos > StaticValue.durationOf(audit) / 2) {
            throw Problem.OUT_OF_RANGE.at(
                    episode.getLength(),
                    "this is more than half of the audit's longest experiment",
                    "shorten the episode, or lengthen the duration");
        }
        Ports ports = quietly(() -> SystemTranslator.portsOf(audit));
        var drives = new LinkedHashMap<String, Expr>();
        episode.getDrives()
                .forEach(drive -> drives.put(resolved(drive.getInput()).getName(), signalOf(drive, audit)));
        Trace inputs = InputSignals.of(ports, nanos, drives);
        InputSignals.unusable(ports, inputs).ifPresent(cause -> {
            throw Problem.OUT_OF_RANGE.atName(episode, "'" + episode.getName() + "' cannot be played", cause);
        });
        for (Drive drive : episode.getDrives()) {
            Ports.In input = ports.inputs().stream()
                    .filter(one -> one.name().equals(drive.getInput().getName()))
                    .findFirst()
                    .orElseThrow();
            boolean rests = input.range() == null
                    && Body.all(audit, Drive.class)
                            .noneMatch(other -> drive.getInput().equals(other.getInput()));
            if (rests && Arrays.stream(inputs.column(input.name())).allMatch(value -> value == input.restValue())) {
                throw Problem.LOST_STIMULUS.at(
                        drive,
                        "this keeps '" + input.name() + "' at its start value throughout the episode",
                        "its times count from the start of the episode; move them, or lengthen it");
            }
        }
        if (drives.isEmpty()) {
            throw Problem.MISSING_STATEMENT.atName(
                    episode,
                    "'" + episode.getName() + "' drives nothing",
                    "add a line such as: drive brake = time < 1 s");
        }
        return new AuditPlan.Episode(
                episode.getName(), Trace.of(inputs.grid(), List.copyOf(drives.keySet()), inputs::column));
    }
}
