package org.tspec.runner.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import org.tspec.assess.Inputs;
import org.tspec.assess.TestCase;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.table.Dataset;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.MetamorphicData;
import org.tspec.dsl.internal.semantics.MetamorphicOptions;
import org.tspec.dsl.internal.semantics.Metamorphics;
import org.tspec.dsl.internal.semantics.Overrides;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.forecast.MetamorphicJob;
import org.tspec.forecast.Study;
import org.tspec.forecast.UserRelation;
import org.tspec.model.Metamorphic;
import org.tspec.model.OwnRelation;
import org.tspec.model.Test;

/** Translates a {@code metamorphic}. */
final class MetamorphicTranslator implements Translator<Metamorphic> {
    @Override
    public String keyword() {
        return "metamorphic";
    }

    @Override
    public Class<Metamorphic> declarationType() {
        return Metamorphic.class;
    }

    @Override
    public List<String> parts(Metamorphic job) {
        return Metamorphics.ids(job);
    }

    @Override
    public Job translate(Metamorphic job, Stage stage) {
        return context -> {
            try {
                var data = new MetamorphicData(job);
                Study study = study(job, data, stage);
                return data.read()
                        .map(table -> new MetamorphicJob(study, table).run(context))
                        .orElseGet(() -> onSimulation(study, data, stage, context));
            } catch (Problem problem) {
                // What a simulation gives cannot be checked before the run.
                return Findings.error(problem.message() + "; " + problem.hint());
            }
        };
    }

    /** The test gives its signals. Its expectations are not judged here. */
    private static Findings onSimulation(Study study, MetamorphicData data, Stage stage, JobContext context) {
        Test test = data.test().orElseThrow();
        TestCase.Setup setup =
                new TestCases(test, stage::simulator, stage.seed()).at(0).setup();
        Trace inputs = Inputs.of(setup.simulator().ports(), setup.durationNanos(), setup.drives());
        String failure = "'" + test.getName() + "' gave no data: ";
        Optional<String> unusable = Inputs.unusable(setup.simulator().ports(), inputs);
        if (unusable.isPresent()) {
            return Findings.error(failure + unusable.get());
        }
        Outcome outcome = setup.simulator()
                .simulate(List.of(new Stimulus(inputs, setup.parameters())))
                .getFirst();
        if (!(outcome instanceof Outcome.Completed(Trace outputs))) {
            return Findings.error(failure + ((Outcome.Aborted) outcome).message());
        }
        Dataset sampled = data.sampled(inputs.with(outputs));
        Findings found = new MetamorphicJob(study, sampled).run(context);
        return new Findings(found.verdict(), found.message(), 1, found.details());
    }

    private static Study study(Metamorphic job, MetamorphicData data, Stage stage) {
        boolean correlation = Metamorphics.isCorrelation(job);
        var arguments = new ArrayList<>(
                List.of(String.valueOf(Sources.file(job.eResource()).getFileName())));
        var overrides = new TreeMap<>(stage.overrides());
        overrides.keySet().retainAll(Overrides.namesFor(job.eResource()));
        overrides.forEach((name, value) -> arguments.addAll(List.of("--set", name + "=" + value)));
        return new Study(
                job.getName(),
                correlation ? new Study.Correlation() : forecasting(job),
                Metamorphics.command(job)
                        .map(words -> new Study.Command(words, Metamorphics.folder(job)))
                        .orElse(null),
                Duration.ofNanos(Times.nanos(MetamorphicOptions.TIMEOUT.number(job))),
                (int) (correlation ? MetamorphicOptions.SAMPLE_ROWS : MetamorphicOptions.SERIES_ROWS).number(job),
                (correlation ? MetamorphicOptions.COEFFICIENT_TOLERANCE : MetamorphicOptions.FORECAST_TOLERANCE)
                        .number(job),
                Blocks.all(job, OwnRelation.class)
                        .map(relation -> relation(relation, data))
                        .toList(),
                new Study.Selection(
                        Metamorphics.skipped(job).map(Metamorphics::id).toList(),
                        stage.only().contains(job.getName())
                                ? List.of()
                                : Metamorphics.ids(job).stream()
                                        .filter(id -> stage.only().contains(job.getName() + ":" + id))
                                        .toList(),
                        arguments));
    }

    private static Study.Forecasting forecasting(Metamorphic job) {
        return new Study.Forecasting(
                (int) MetamorphicOptions.WINDOW.number(job),
                (int) MetamorphicOptions.HORIZON.number(job),
                (int) MetamorphicOptions.BATCH.number(job),
                (int) MetamorphicOptions.RUNS.number(job),
                MetamorphicOptions.FALSE_ALARMS.number(job),
                (int) MetamorphicOptions.SEARCH_STEPS.number(job),
                MetamorphicOptions.STRICT.isOn(job));
    }

    private static UserRelation relation(OwnRelation relation, MetamorphicData data) {
        Metamorphics.Claim claim = Metamorphics.claim(relation);
        return new UserRelation(
                relation.getName(),
                relation.getChanges().stream()
                        .map(change -> new UserRelation.Change(
                                change.getPart() == null
                                        ? UserRelation.Part.ALL
                                        : UserRelation.Part.valueOf(
                                                change.getPart().toUpperCase(Locale.ROOT)),
                                data.column(change),
                                Metamorphics.value(change),
                                "'" + data.column(change) + "'"
                                        + (change.getPart() == null ? "" : " of the " + change.getPart() + " data")
                                        + " changed to " + Sources.text(change.getValue())))
                        .toList(),
                claim.operator(),
                claim.expected(),
                Sources.text(relation.getClaim()));
    }
}
