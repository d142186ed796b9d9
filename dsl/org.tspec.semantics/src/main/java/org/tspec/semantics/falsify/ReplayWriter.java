package org.tspec.semantics.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Times;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.model.Assignment;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.Sequence;
import org.tspec.model.Statement;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.DriveLookup;
import org.tspec.syntax.SourceText;

/**
 * Writes the test that repeats a simulation of a job.
 *
 * @param expectations those of the job that the test keeps
 * @param textOf gives a statement or a step of the job as it must be where the test will stand
 */
record ReplayWriter(Falsify job, String name, List<Expect> expectations, Function<Statement, String> textOf)
        implements FalsifyPlan.Replay {

    /** Whether a test keeps the job's drives as they are written, since they react or show what a constant does. */
    static boolean keepsDrives(Falsify job) {
        return Body.has(job, Sequence.class) || !VariedConstant.in(job).isEmpty() || keepsTables(job);
    }

    /** Whether it keeps them with the job's tables, since an FMU follows both between the samples of a trace. */
    static boolean keepsTables(Falsify job) {
        return (Body.has(job, Drive.class) || Body.has(job, DriveFrom.class))
                && FoundTests.takesWaveforms(job.getSystem());
    }

    @Override
    public boolean canBeShorter() {
        // A fault that would begin after the end is a mistake in a spec.
        return !keepsDrives(job)
                && Stream.concat(Stream.of(job, job.getSystem()), BaselineLookup.peers(job).stream())
                        .flatMap(block -> Body.all(block, Fault.class))
                        .allMatch(fault -> fault.getWindow() == null);
    }

    @Override
    public String text(String table, Map<String, Double> values, @Nullable String duration) {
        List<Statement> setup = ofKinds(Assignment.class, Fault.class, DerivedSignal.class);
        List<Statement> drives = keepsTables(job)
                ? ofKinds(Drive.class, DriveFrom.class, Sequence.class)
                : keepsDrives(job) ? ofKinds(Drive.class, Sequence.class) : List.of();
        List<Statement> kept = Stream.of(setup, drives, expectations)
                .<Statement>flatMap(List::stream)
                .toList();
        var lines = new ArrayList<String>();
        lines.add(
                duration != null
                        ? "duration " + duration
                        : Body.first(job, Duration.class)
                                .map(SourceText::text)
                                .orElseGet(() -> "duration " + Times.format(StaticValue.durationNanos(job))));
        VariedConstant.in(job).stream()
                .filter(varied -> varied.isUsedBy(kept))
                .forEach(varied -> lines.add(varied.statement(Objects.requireNonNull(values.get(varied.name())))));
        setup.forEach(statement -> lines.add(textOf.apply(statement)));
        Body.all(job, VaryParameter.class).forEach(vary -> {
            double value = Objects.requireNonNull(values.get(VaryTranslator.name(vary)));
            lines.add("set " + SourceText.text(vary.getTarget()) + " = "
                    + VaryTranslator.variation(vary).domain().spelling().apply(value));
        });
        lines.addAll(fromTable(table));
        drives.forEach(drive -> lines.add(drive instanceof Sequence sequence ? text(sequence) : textOf.apply(drive)));
        expectations.forEach(expect -> lines.add(textOf.apply(expect)));
        return SpecPrinter.test(name, job.getSystem().getName(), lines);
    }

    private String text(Sequence sequence) {
        return sequence.getSteps().stream()
                .map(step -> "        " + textOf.apply(step) + "\n")
                .collect(Collectors.joining("", "sequence {\n", "    }"));
    }

    private List<String> fromTable(String table) {
        // Another system may have samples between the table's rows, and an FMU may follow a table there.
        boolean held = !BaselineLookup.peers(job).isEmpty() || FoundTests.takesWaveforms(job.getSystem());
        String source = SpecPrinter.string(table) + (held ? " held" : "");
        if (!keepsDrives(job)) {
            return Body.has(job.getSystem(), Input.class) ? List.of("drive from " + source) : List.of();
        }
        return (keepsTables(job) ? ofKinds(VaryInput.class) : ofKinds(VaryInput.class, DriveFrom.class))
                .stream()
                        .flatMap(DriveLookup::inputsOf)
                        .map(input -> "drive " + SpecPrinter.name(input.getName()) + " from " + source)
                        .toList();
    }

    private List<Statement> ofKinds(Class<?>... kinds) {
        return job.getStatements().stream()
                .filter(statement -> Stream.of(kinds).anyMatch(kind -> kind.isInstance(statement)))
                .toList();
    }
}
