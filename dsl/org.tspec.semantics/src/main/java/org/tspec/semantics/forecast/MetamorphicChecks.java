package org.tspec.semantics.forecast;

import java.util.List;
import org.tspec.forecast.MetamorphicOptions;
import org.tspec.model.Change;
import org.tspec.model.DataSource;
import org.tspec.model.Metamorphic;
import org.tspec.model.ModelPackage;
import org.tspec.model.OwnRelation;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.BlockChecks;
import org.tspec.semantics.option.Options;

/** A {@code metamorphic}. Its table is read, but its program is not run. */
public record MetamorphicChecks(ProblemReporter reporter) {
    public void check(Metamorphic job) {
        reporter.attempt(() -> {
            Metamorphics.requireSuite(job);
            new BlockChecks(reporter).checkOptions(job);
            reporter.requireUnique(Blocks.all(job, DataSource.class), _ -> "the data", "remove one");
            reporter.attempt(() -> {
                SpecException.quietly(() -> Options.on(job).text(MetamorphicOptions.PROGRAM));
                Metamorphics.command(job);
            });
            checkSkips(job);
            reporter.requireUnique(
                    Blocks.all(job, OwnRelation.class),
                    relation -> "the relation '" + relation.getName() + "'",
                    "rename one");
            Blocks.all(job, OwnRelation.class).forEach(relation -> checkRelation(job, relation));
            var data = new MetamorphicData(job);
            reporter.attempt(data::read);
            Blocks.all(job, OwnRelation.class)
                    .flatMap(relation -> relation.getChanges().stream())
                    .forEach(change -> reporter.attempt(() -> data.column(change)));
        });
    }

    private void checkSkips(Metamorphic job) {
        List<String> known = Metamorphics.builtIn(job);
        reporter.requireUnique(
                Metamorphics.skipped(job), skipped -> "'" + Metamorphics.id(skipped) + "'", "remove one");
        Metamorphics.skipped(job)
                .forEach(skipped -> reporter.attempt(() -> {
                    if (!known.contains(Metamorphics.id(skipped))) {
                        throw new SpecException(
                                skipped,
                                "unknown-name",
                                job.getSuite() + " has no relation '" + Metamorphics.id(skipped) + "'",
                                "choose from " + known.getFirst() + " to " + known.getLast());
                    }
                }));
        reporter.attempt(() -> {
            if (Metamorphics.skipped(job).map(Metamorphics::id).toList().containsAll(Metamorphics.ids(job))) {
                throw SpecException.incomplete(
                        job, "'" + job.getName() + "' skips every relation", "keep one, or add one of your own");
            }
        });
    }

    private void checkRelation(Metamorphic job, OwnRelation relation) {
        reporter.attempt(() -> {
            if (Metamorphics.builtIn(job).contains(relation.getName())) {
                throw new SpecException(
                        relation,
                        ModelPackage.Literals.NAMED__NAME,
                        "duplicate",
                        "a built-in relation has this name",
                        "rename it");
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
