package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.resolved;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.Variable;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.SetFrom;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SignalRules;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemOptions;
import org.tspec.semantics.system.Wiring;

/** The statements that systems and jobs have in common. */
public record BlockChecks(ProblemReporter reporter) {

    public void checkOptions(Block block) {
        checkKeys(block);
        for (OptionDefinition option : Options.knownTo(block)) {
            switch (option.kind().form()) {
                case PER_CHANNEL -> {}
                case TEXT, WORD -> reporter.attempt(() -> Options.on(block).text(option));
                case SWITCH, TIME, NUMBER, WHOLE ->
                    reporter.attempt(() -> Options.on(block).number(option));
            }
        }
    }

    /** The names of the options of a block or of a {@code matches}. */
    void checkKeys(EObject block) {
        List<String> keys =
                Options.knownTo(block).stream().map(OptionDefinition::key).toList();
        reporter.requireUnique(Options.givenIn(block), option -> "the option '" + option.getKey() + "'", "remove one");
        reporter.each(Options.givenIn(block), option -> {
            if (!keys.contains(option.getKey())) {

                throw Problem.UNKNOWN_OPTION.at(
                        option,
                        ModelPackage.Literals.OPTION__KEY,
                        "unknown option '" + option.getKey() + "'",
                        hintForOption(block, option.getKey(), keys));
            }
        });
    }

    private static String hintForOption(EObject owner, String key, List<String> keys) {
        if (owner instanceof SystemJob && key.equals(SystemOptions.TIMEOUT.key())) {
            return "set it in the system";
        }
        Job job = EcoreUtil2.getContainerOfType(owner, Job.class);
        return job != null
                        && Options.knownTo(job).stream()
                                .anyMatch(option -> option.key().equals(key))
                ? "a 'with' right after 'matches' belongs to it; move this above the expectation"
                : Hints.forUnknown(key, keys, "");
    }

    void checkAssignments(Block block) {
        reporter.each(
                Body.all(block, SetFrom.class),
                file -> Calibrations.requireEffect(
                        file, Calibrations.values(file).keySet()));
        reporter.requireUnique(
                Body.all(block, Assignment.class),
                assignment -> "a value for " + nameOf(assignment.getTarget()),
                "remove one");
        reporter.each(Body.all(block, Assignment.class), assignment -> {
            Variable variable = FmuLookup.variable(
                    assignment.getTarget(), own -> own.settable() || own.isStructural(), "be set", "set one of");
            if (variable.isStructural()
                    && !block.equals(assignment.getTarget().getInstance().eContainer())) {
                throw Problem.MISPLACED.at(
                        assignment,
                        nameOf(assignment.getTarget())
                                + " is a structural parameter, which may change the sizes of arrays",
                        "set it in the system that has the 'fmu' statement");
            }
            FmuLookup.valueFor(variable, assignment.getValue(), Elaborator.forConstantsAt(assignment));
        });
    }

    public static String nameOf(VariableReference reference) {
        return "'" + Wiring.endpointOf(reference).name() + "'";
    }

    /** What any judged run has: its derived signals, one duration, and the names of its expectations. */
    public void checkExpectations(SystemJob job) {
        reporter.attempt(() -> SignalRules.check(job, reporter));
        reporter.requireUnique(Body.all(job, Duration.class), _ -> "the duration", "remove one");
        reporter.requireUnique(
                Body.withSteps(job, Expect.class)
                        .filter(expect -> ExpectLookup.name(expect).isPresent()),
                expect -> "the name \"" + ExpectLookup.name(expect).orElseThrow() + "\"",
                "rename one");
    }

    public void checkJob(SystemJob job) {
        checkAssignments(job);
        checkExpectations(job);
        reporter.attempt(() -> new ConnectionChecks(reporter).checkUses(job, resolved(job.getSystem())));
        reporter.requireUnique(
                Body.all(job, Drive.class),
                drive -> "a drive for '" + resolved(drive.getInput()).getName() + "'",
                "add the two signals up in one drive");
        reporter.attempt(() -> {
            StaticValue.durationNanos(job);
            requireSamples(
                    job,
                    0,
                    SystemLookup.mostSamples(
                            resolved(job.getSystem()), JobTranslator.of(job).mostValues()));
        });
    }

    /** Requires at least one step, and at most so many samples with the time that comes before the duration. */
    public static void requireSamples(SystemJob job, long leadNanos, long mostSamples) {
        long duration = StaticValue.durationOf(job);
        StepSize step = SystemLookup.stepOf(job);
        EObject place = Body.first(job, Duration.class)
                .<EObject>map(Duration::getValue)
                .or(() -> Body.first(job, DriveFrom.class))
                .orElse(job);
        if (step.lastRow(duration) < 1 && Body.first(job, Duration.class).isEmpty()) {
            throw Problem.OUT_OF_RANGE.at(
                    place,
                    "the tables of '" + job.getName() + "' end before its first timestep does, at " + step.format(),
                    "add a duration, as in: duration 10 s");
        }
        if (step.lastRow(duration) < 1) {
            throw Problem.OUT_OF_RANGE.at(
                    place,
                    "this is shorter than one timestep of " + step.format(),
                    "lengthen the duration or shorten the timestep");
        }
        long samples = step.lastRow(leadNanos + duration) + 1;
        if (samples > mostSamples) {
            throw Problem.TOO_LARGE.at(
                    place,
                    "this makes " + samples + " samples, and the limit for this job is " + mostSamples,
                    "shorten the duration or lengthen the timestep");
        }
    }
}
