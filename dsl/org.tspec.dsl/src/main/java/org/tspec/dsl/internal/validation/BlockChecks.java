package org.tspec.dsl.internal.validation;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.trace.StepSize;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Expectations;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Options;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.semantics.SystemOptions;
import org.tspec.dsl.internal.semantics.Systems;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.dsl.internal.semantics.Wiring;
import org.tspec.fmi.Variable;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.DriveFrom;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;

/** The statements that systems and jobs have in common. */
record BlockChecks(Reporter reporter) {
    /** Rows times signals in one simulation: 400 MB of trace. */
    static final long MOST_SAMPLES = 50_000_000;

    void checkOptions(Block block) {
        checkKeys(block);
        for (Options option : Options.of(block)) {
            switch (option.kind().form()) {
                case PER_CHANNEL -> {}
                case TEXT, WORD -> reporter.attempt(() -> option.text(block));
                default -> reporter.attempt(() -> option.number(block));
            }
        }
    }

    /** The names of the options of a block or of a {@code matches}. */
    void checkKeys(EObject block) {
        List<String> keys = Options.of(block).stream().map(Options::key).toList();
        reporter.requireUnique(Options.given(block), option -> "the option '" + option.getKey() + "'", "remove one");
        Options.given(block)
                .forEach(option -> reporter.attempt(() -> {
                    if (!keys.contains(option.getKey())) {
                        boolean ofSystem =
                                block instanceof SystemJob && option.getKey().equals(SystemOptions.TIMEOUT.key());
                        throw new Problem(
                                option,
                                ModelPackage.Literals.OPTION__KEY,
                                "unknown-option",
                                "unknown option '" + option.getKey() + "'",
                                ofSystem ? "set it in the system" : hintForOption(block, option.getKey(), keys));
                    }
                }));
    }

    private static String hintForOption(EObject owner, String key, List<String> keys) {
        Job job = EcoreUtil2.getContainerOfType(owner, Job.class);
        return job != null
                        && Options.of(job).stream()
                                .anyMatch(option -> option.key().equals(key))
                ? "a 'with' right after 'matches' belongs to it; move this above the expectation"
                : Hints.forUnknown(key, keys, "");
    }

    void checkAssignments(Block block) {
        reporter.requireUnique(
                Blocks.all(block, Assignment.class),
                assignment -> "a value for " + nameOf(assignment.getTarget()),
                "remove one");
        Blocks.all(block, Assignment.class)
                .forEach(assignment -> reporter.attempt(() -> {
                    Variable variable =
                            Fmus.variable(assignment.getTarget(), Variable::settable, "be set", "set one of");
                    Fmus.valueFor(variable, assignment.getValue(), Elaborator.forConstantsAt(assignment));
                }));
    }

    static String nameOf(VariableReference reference) {
        return "'" + Problem.quietly(() -> Wiring.endpoint(reference)).name() + "'";
    }

    void checkJob(SystemJob job) {
        checkAssignments(job);
        reporter.attempt(() -> new ConnectionChecks(reporter).checkUses(job, Problem.resolved(job.getSystem())));
        reporter.requireUnique(Blocks.all(job, Duration.class), _ -> "the duration", "remove one");
        reporter.requireUnique(
                Blocks.all(job, Expect.class)
                        .filter(expect -> Expectations.name(expect).isPresent()),
                expect -> "the name \"" + Expectations.name(expect).orElseThrow() + "\"",
                "rename one");
        reporter.attempt(() -> {
            Values.durationNanos(job);
            requireRows(
                    job,
                    0,
                    MOST_SAMPLES
                            / Math.max(
                                    1,
                                    Blocks.all(Problem.resolved(job.getSystem()), Port.class)
                                            .count()));
        });
    }

    /** Requires at least one step, and at most so many rows with the time that comes before the duration. */
    static void requireRows(SystemJob job, long leadNanos, long mostRows) {
        long duration = Problem.quietly(() -> Values.durationNanos(job));
        StepSize step = Problem.quietly(() -> Systems.step(job.getSystem()));
        EObject place = Blocks.first(job, Duration.class)
                .<EObject>map(Duration::getValue)
                .or(() -> Blocks.first(job, DriveFrom.class))
                .orElse(job);
        if (step.lastRow(duration) < 1 && Blocks.first(job, Duration.class).isEmpty()) {
            throw new Problem(
                    place,
                    "out-of-range",
                    "the tables of '" + job.getName() + "' end before its first timestep does, at " + step.format(),
                    "add a duration, as in: duration 10 s");
        }
        if (step.lastRow(duration) < 1) {
            throw new Problem(
                    place,
                    "out-of-range",
                    "this is shorter than one timestep of " + step.format(),
                    "lengthen the duration or shorten the timestep");
        }
        long rows = step.lastRow(leadNanos + duration) + 1;
        if (rows > mostRows) {
            throw new Problem(
                    place,
                    "too-large",
                    "this makes " + rows + " rows, and the limit for this job is " + mostRows,
                    "shorten the duration or lengthen the timestep");
        }
    }
}
