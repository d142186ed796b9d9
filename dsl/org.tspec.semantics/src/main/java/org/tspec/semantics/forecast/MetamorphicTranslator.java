package org.tspec.semantics.forecast;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EObject;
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
import org.tspec.model.Change;
import org.tspec.model.DataSource;
import org.tspec.model.Metamorphic;
import org.tspec.model.ModelPackage;
import org.tspec.model.Option;
import org.tspec.model.OwnRelation;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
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
        reporter.attempt(() -> {
            Metamorphics.requireSuite(job);
            new BlockChecks(reporter).checkOptions(job);
            reporter.requireUnique(Blocks.all(job, DataSource.class), _ -> "the data", "remove one");
            reporter.attempt(() -> {
                SpecException.quietly(() -> Options.on(job).text(MetamorphicOptions.PROGRAM));
                Metamorphics.command(job);
            });
            checkSkips(job, reporter);
            reporter.requireUnique(
                    Blocks.all(job, OwnRelation.class),
                    relation -> "the relation '" + relation.getName() + "'",
                    "rename one");
            Blocks.all(job, OwnRelation.class).forEach(relation -> checkRelation(job, relation, reporter));
            var data = new MetamorphicData(job);
            reporter.attempt(data::read);
            reporter.each(
                    Blocks.all(job, OwnRelation.class).flatMap(relation -> relation.getChanges().stream()),
                    change -> data.column(change));
        });
    }

    @Override
    public List<OptionDefinition> options(Metamorphic job) {
        return Metamorphics.isCorrelation(job) ? MetamorphicOptions.OF_CORRELATION : MetamorphicOptions.OF_FORECASTING;
    }

    @Override
    public boolean isUnderTest(EObject part) {
        return part instanceof Option option && option.getKey().equals(MetamorphicOptions.PROGRAM.key());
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

    private static void checkSkips(Metamorphic job, ProblemReporter reporter) {
        List<String> known = Metamorphics.builtIn(job);
        reporter.requireUnique(
                Metamorphics.skipped(job), skipped -> "'" + Metamorphics.id(skipped) + "'", "remove one");
        reporter.each(Metamorphics.skipped(job), skipped -> {
            if (!known.contains(Metamorphics.id(skipped))) {
                throw new SpecException(
                        skipped,
                        "unknown-name",
                        job.getSuite() + " has no relation '" + Metamorphics.id(skipped) + "'",
                        "choose from " + known.getFirst() + " to " + known.getLast());
            }
        });
        reporter.require(
                !Metamorphics.skipped(job).map(Metamorphics::id).toList().containsAll(Metamorphics.ids(job)),
                job,
                "skips every relation",
                "keep one, or add one of your own");
    }

    private static void checkRelation(Metamorphic job, OwnRelation relation, ProblemReporter reporter) {
        reporter.attempt(() -> {
            if (Metamorphics.builtIn(job).contains(relation.getName())) {
                throw SpecException.atName(relation, "duplicate", "a built-in relation has this name", "rename it");
            }
            if (relation.getChanges().isEmpty()) {
                throw SpecException.incomplete(
                        relation,
                        "'" + relation.getName() + "' changes nothing",
                        "add a change, as in: change to 2 * cell");
            }
        });
        for (Change change : relation.getChanges()) {
            reporter.attempt(() -> {
                if (change.getPart() != null && Metamorphics.isCorrelation(job)) {
                    throw new SpecException(
                            change,
                            ModelPackage.Literals.CHANGE__PART,
                            "misplaced",
                            "a correlation has no " + change.getPart() + " data",
                            "leave this word out");
                }
                Metamorphics.value(change);
            });
        }
        reporter.attempt(() -> Metamorphics.claim(relation));
    }
}
