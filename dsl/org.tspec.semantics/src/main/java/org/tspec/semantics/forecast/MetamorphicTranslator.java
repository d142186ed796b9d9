package org.tspec.semantics.forecast;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.Times;
import org.tspec.forecast.MetamorphicKind;
import org.tspec.forecast.MetamorphicOptions;
import org.tspec.forecast.MetamorphicPlan;
import org.tspec.forecast.MetamorphicStudy;
import org.tspec.forecast.UserRelation;
import org.tspec.model.Metamorphic;
import org.tspec.model.OwnRelation;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.Overrides;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/** Translates a {@code metamorphic}. */
public final class MetamorphicTranslator implements JobTranslator<Metamorphic> {
    @Override
    public JobKind<?> kind() {
        return new MetamorphicKind();
    }

    @Override
    public void check(Metamorphic job, ProblemReporter reporter) {
        new MetamorphicChecks(reporter).check(job);
    }

    @Override
    public List<OptionDefinition> options(Metamorphic job) {
        return Metamorphics.isCorrelation(job) ? MetamorphicOptions.OF_CORRELATION : MetamorphicOptions.OF_FORECASTING;
    }

    @Override
    public List<OptionDefinition> optionsUnderTest() {
        return List.of(MetamorphicOptions.PROGRAM);
    }

    @Override
    public List<Path> otherFiles(Metamorphic job) {
        var files = new ArrayList<Path>();
        for (String word : Metamorphics.command(job).orElse(List.of())) {
            try {
                files.add(SourceText.resolve(job, word));
            } catch (InputException _) {
                // This argument of the program is no path.
            }
        }
        return files;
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
    public JobPlan plan(Metamorphic job, PlannedJob.Context context) {
        var data = new MetamorphicData(job);
        return new MetamorphicPlan(study(job, data, context), data.source(context.seed()));
    }

    private static MetamorphicStudy study(Metamorphic job, MetamorphicData data, PlannedJob.Context context) {
        boolean correlation = Metamorphics.isCorrelation(job);
        var arguments = new ArrayList<>(
                List.of(String.valueOf(SourceText.file(job.eResource()).getFileName())));
        var overrides = new TreeMap<>(context.overrides());
        overrides.keySet().retainAll(Overrides.namesFor(job.eResource()));
        overrides.forEach((name, value) -> arguments.addAll(List.of("--set", name + "=" + value)));
        return new MetamorphicStudy(
                job.getName(),
                correlation ? new MetamorphicStudy.Correlation() : MetamorphicOptions.forecasting(Options.on(job)),
                Metamorphics.command(job)
                        .map(words -> new MetamorphicStudy.Command(words, Metamorphics.folder(job)))
                        .orElse(null),
                Duration.ofNanos(Times.nanos(Options.on(job).number(MetamorphicOptions.TIMEOUT))),
                Options.on(job).whole(correlation ? MetamorphicOptions.SAMPLE_ROWS : MetamorphicOptions.SERIES_ROWS),
                Options.on(job)
                        .number(
                                correlation
                                        ? MetamorphicOptions.COEFFICIENT_TOLERANCE
                                        : MetamorphicOptions.FORECAST_TOLERANCE),
                Blocks.all(job, OwnRelation.class)
                        .map(relation -> relation(relation, data))
                        .toList(),
                new MetamorphicStudy.Selection(
                        Metamorphics.skipped(job).map(Metamorphics::id).toList(),
                        context.only().contains(job.getName())
                                ? List.of()
                                : Metamorphics.ids(job).stream()
                                        .filter(id -> context.only().contains(job.getName() + ":" + id))
                                        .toList(),
                        arguments));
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
                                        + " changed to " + SourceText.text(change.getValue())))
                        .toList(),
                claim.operator(),
                claim.expected(),
                SourceText.text(relation.getClaim()));
    }
}
