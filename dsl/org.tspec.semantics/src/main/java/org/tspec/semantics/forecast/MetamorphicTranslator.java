package org.tspec.semantics.forecast;

import static org.tspec.semantics.common.SpecException.quietly;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.option.OptionDefinition;
import org.tspec.forecast.MetamorphicKind;
import org.tspec.forecast.MetamorphicOptions;
import org.tspec.forecast.MetamorphicPlan;
import org.tspec.forecast.MetamorphicStudy;
import org.tspec.model.Change;
import org.tspec.model.DataSource;
import org.tspec.model.Metamorphic;
import org.tspec.model.ModelPackage;
import org.tspec.model.Option;
import org.tspec.model.OwnRelation;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.ConstantSetter;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.JobTags;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/** Translates a {@code metamorphic}. */
public final class MetamorphicTranslator extends JobTranslator<Metamorphic> {

    public MetamorphicTranslator() {
        super(Metamorphic.class, new MetamorphicKind());
    }

    @Override
    public void check(Metamorphic job, ProblemReporter reporter) {
        reporter.attempt(() -> {
            SuiteLookup.requireSuite(job);
            new BlockChecks(reporter).checkOptions(job);
            reporter.requireUnique(Body.all(job, DataSource.class), _ -> "the data", "remove one");
            reporter.attempt(() -> {
                quietly(() -> Options.on(job).text(MetamorphicOptions.PROGRAM));
                SuiteLookup.command(job);
            });
            checkSkips(job, reporter);
            reporter.requireUniqueNames(Body.all(job, OwnRelation.class), "relation");
            Body.all(job, OwnRelation.class).forEach(relation -> checkRelation(job, relation, reporter));
            var data = new MetamorphicData(job);
            reporter.attempt(data::read);
            reporter.each(
                    Body.all(job, OwnRelation.class).flatMap(relation -> relation.getChanges().stream()),
                    change -> data.column(change));
        });
    }

    @Override
    public Optional<List<OptionDefinition>> optionsOf(EObject owner) {
        return owner instanceof Metamorphic job
                ? Optional.of(
                        SuiteLookup.isCorrelation(job)
                                ? MetamorphicOptions.OF_CORRELATION
                                : MetamorphicOptions.OF_FORECASTING)
                : Optional.empty();
    }

    @Override
    public boolean isUnderTest(EObject part) {
        return part instanceof Option option && option.getKey().equals(MetamorphicOptions.PROGRAM.key());
    }

    @Override
    public List<Path> otherFiles(Metamorphic job) {
        var files = new ArrayList<Path>();
        for (String word : SuiteLookup.command(job).orElse(List.of())) {
            try {
                files.add(SourceText.resolve(job, word));
            } catch (InputException _) {
                // This argument of the program is no path.
            }
        }
        return files;
    }

    @Override
    public List<String> parts(Metamorphic job) {
        return SuiteLookup.ids(job);
    }

    @Override
    public JobPlan plan(Metamorphic job, PlannedJob.Context context) {
        var data = new MetamorphicData(job);
        return new MetamorphicPlan(study(job, data, context), data.source(context.seed()));
    }

    private static MetamorphicStudy study(Metamorphic job, MetamorphicData data, PlannedJob.Context context) {
        boolean correlation = SuiteLookup.isCorrelation(job);
        var arguments = new ArrayList<>(
                List.of(String.valueOf(SourceText.file(job.eResource()).getFileName())));
        var overrides = new TreeMap<>(context.overrides());
        overrides.keySet().retainAll(ConstantSetter.namesFor(job.eResource()));
        overrides.forEach((name, value) -> arguments.addAll(List.of("--set", name + "=" + value)));
        Options options = Options.on(job);
        boolean whole = context.only().contains(job.getName())
                || JobTags.of(job).stream()
                        .anyMatch(tag ->
                                context.only().contains(tag) || context.only().contains(JobTags.PREFIX + tag));
        List<String> only = SuiteLookup.ids(job).stream()
                .filter(id -> !whole && context.only().contains(job.getName() + ":" + id))
                .toList();
        return new MetamorphicStudy(
                job.getName(),
                correlation ? new MetamorphicStudy.Correlation() : MetamorphicOptions.forecasting(options),
                SuiteLookup.command(job)
                        .map(words -> new MetamorphicStudy.Command(words, SuiteLookup.folder(job)))
                        .orElse(null),
                Duration.ofNanos(options.nanos(MetamorphicOptions.TIMEOUT)),
                options.whole(correlation ? MetamorphicOptions.SAMPLE_ROWS : MetamorphicOptions.SERIES_ROWS),
                options.number(
                        correlation ? MetamorphicOptions.COEFFICIENT_TOLERANCE : MetamorphicOptions.FORECAST_TOLERANCE),
                Body.all(job, OwnRelation.class)
                        .map(relation -> SuiteLookup.relation(relation, data::column))
                        .toList(),
                new MetamorphicStudy.Selection(
                        SuiteLookup.skipped(job).map(SuiteLookup::id).toList(), only, arguments));
    }

    private static void checkSkips(Metamorphic job, ProblemReporter reporter) {
        List<String> known = SuiteLookup.builtIn(job);
        reporter.requireUnique(SuiteLookup.skipped(job), skipped -> "'" + SuiteLookup.id(skipped) + "'", "remove one");
        reporter.each(SuiteLookup.skipped(job), skipped -> {
            if (!known.contains(SuiteLookup.id(skipped))) {
                throw Problem.UNKNOWN_NAME.at(
                        skipped,
                        job.getSuite() + " has no relation '" + SuiteLookup.id(skipped) + "'",
                        "choose from " + known.getFirst() + " to " + known.getLast());
            }
        });
        reporter.require(
                !SuiteLookup.skipped(job).map(SuiteLookup::id).toList().containsAll(SuiteLookup.ids(job)),
                job,
                "skips every relation",
                "keep one, or add one of your own");
    }

    private static void checkRelation(Metamorphic job, OwnRelation relation, ProblemReporter reporter) {
        if (SuiteLookup.builtIn(job).contains(relation.getName())) {
            reporter.error(Problem.DUPLICATE.atName(relation, "a built-in relation has this name", "rename it"));
        } else {
            reporter.require(
                    !relation.getChanges().isEmpty(),
                    relation,
                    "changes nothing",
                    "add a change, as in: change to 2 * cell");
        }
        for (Change change : relation.getChanges()) {
            reporter.attempt(() -> {
                if (change.getPart() != null && SuiteLookup.isCorrelation(job)) {
                    throw Problem.MISPLACED.at(
                            change,
                            ModelPackage.Literals.CHANGE__PART,
                            "a correlation has no " + change.getPart() + " data",
                            "leave this word out");
                }
                SuiteLookup.value(change);
            });
        }
        reporter.attempt(() -> SuiteLookup.claim(relation));
    }
}
