package org.tspec.semantics.game;

import java.util.List;
import java.util.stream.Collectors;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.trace.Times;
import org.tspec.game.CoupledMerge;
import org.tspec.game.GameOptions;
import org.tspec.game.PlayKind;
import org.tspec.game.PlayPlan;
import org.tspec.model.Drive;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.model.Observe;
import org.tspec.model.PlayDeclaration;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.ExpressionContext;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.Requirements;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemTranslator;

/** Translates a {@code play}. */
public final class PlayTranslator implements JobTranslator<PlayDeclaration> {
    @Override
    public JobKind<?> kind() {
        return new PlayKind();
    }

    @Override
    public void check(PlayDeclaration job, ProblemReporter reporter) {
        new MergeChecks(reporter).check(job);
    }

    @Override
    public List<Job> exportedJobs(PlayDeclaration job, Include include) {
        return List.of(job);
    }

    @Override
    public Class<PlayDeclaration> declarationType() {
        return PlayDeclaration.class;
    }

    @Override
    public JobPlan plan(PlayDeclaration play, PlannedJob.Context context) {
        return new PlayPlan(
                new CoupledMerge(
                        play.getName(),
                        MergeTranslator.merge(play.getMerge()),
                        Values.durationNanos(play),
                        Times.nanos(Options.on(play).number(GameOptions.TICK)),
                        Blocks.all(play, Observe.class)
                                .collect(Collectors.toMap(
                                        observe -> observe.getVariable().getName(),
                                        observe -> Games.value(play, observe))),
                        Blocks.all(play, Drive.class)
                                .collect(Collectors.toMap(
                                        drive -> drive.getInput().getName(), drive -> Games.value(play, drive))),
                        Requirements.of(play, ExpressionContext.TEST_EXPECTATION),
                        Requirements.declaredOn(play.getSystem())),
                SystemTranslator.of(play, context.seed()));
    }
}
