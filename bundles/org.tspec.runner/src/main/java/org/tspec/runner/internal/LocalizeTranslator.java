package org.tspec.runner.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.job.Job;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.cosim.SystemModel;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.LocalizeOptions;
import org.tspec.dsl.internal.semantics.Wiring;
import org.tspec.localize.Part;
import org.tspec.localize.SystemLocalization;
import org.tspec.localize.SystemTask;
import org.tspec.model.From;
import org.tspec.model.LocalizeSystem;
import org.tspec.model.SystemJob;
import org.tspec.model.VaryParameter;

/** Translates a {@code localize} of a system. */
final class LocalizeTranslator implements Translator<LocalizeSystem> {
    @Override
    public String keyword() {
        return "localize";
    }

    @Override
    public Class<LocalizeSystem> declarationType() {
        return LocalizeSystem.class;
    }

    @Override
    public Job translate(LocalizeSystem localize, Stage stage) throws IOException {
        List<SystemJob> jobs = Blocks.all(localize, From.class)
                .flatMap(from -> from.getJobs().stream())
                .map(SystemJob.class::cast)
                .toList();
        SystemModel system = SystemTranslation.of(localize, stage.seed());
        Set<String> conditions =
                jobs.stream().flatMap(job -> varied(job, stage)).collect(Collectors.toCollection(TreeSet::new));
        List<Part> parts = SystemParts.of(
                localize,
                jobs.stream()
                        .map(job -> SystemTranslation.of(job, stage.seed()))
                        .toList(),
                conditions::contains);
        parts.forEach(part -> conditions.remove(part.name()));
        Simulator tapped = stage.workers().simulator(SystemParts.tapped(system));
        var limits = new SystemTask.Limits(
                (int) LocalizeOptions.CASES.number(localize),
                (long) LocalizeOptions.BUDGET.number(localize),
                LocalizeOptions.MARGIN_SHIFT.number(localize),
                LocalizeOptions.RESTORE.isOn(localize));
        return context -> {
            var sources = new TestSources(stage, context);
            for (SystemJob job : jobs) {
                sources.add(job);
            }
            var notes = new ArrayList<>(sources.notes());
            if (!conditions.isEmpty()) {
                notes.add("not mutated, as conditions that the tests vary: " + String.join(", ", conditions));
            }
            Findings found = new SystemLocalization(new SystemTask(
                            parts,
                            sources.all(),
                            tapped,
                            Scorings.of(localize, LocalizeOptions.SYSTEM_FORMULA),
                            limits,
                            notes))
                    .run(context);
            return new Findings(
                    found.verdict(), found.message(), found.simulations() + sources.simulations(), found.details());
        };
    }

    /** The parameters that a job sweeps or varies. To make a test easier is no repair. */
    private static Stream<String> varied(SystemJob job, Stage stage) {
        if (!(job instanceof org.tspec.model.Test test)) {
            return Blocks.all(job, VaryParameter.class)
                    .map(vary -> Wiring.endpoint(vary.getTarget()).name());
        }
        var cases = new TestCases(test, stage::simulator, stage.seed());
        Map<String, Double> first = cases.valuesAt(0);
        return IntStream.range(1, cases.count())
                .mapToObj(cases::valuesAt)
                .flatMap(values ->
                        values.keySet().stream().filter(name -> !Objects.equals(values.get(name), first.get(name))))
                .distinct();
    }
}
