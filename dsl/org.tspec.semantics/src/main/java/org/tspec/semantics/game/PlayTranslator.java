package org.tspec.semantics.game;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.expression.Expr;
import org.tspec.game.GameOptions;
import org.tspec.game.PlayKind;
import org.tspec.game.PlayPlan;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.model.Observe;
import org.tspec.model.Option;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Update;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.FormulaChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SignalRules;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemTranslator;

/** Translates a {@code play}. */
public final class PlayTranslator extends JobTranslator<PlayDeclaration> {

    public PlayTranslator() {
        super(PlayDeclaration.class, new PlayKind());
    }

    @Override
    public void check(PlayDeclaration play, ProblemReporter reporter) {
        var blocks = new BlockChecks(reporter);
        blocks.checkJob(play);
        blocks.checkOptions(play);
        reporter.attempt(() -> checkTick(play));

        reporter.requireUnique(
                Body.all(play, Observe.class),
                observe ->
                        "an observation of '" + resolved(observe.getVariable()).getName() + "'",
                "remove one");
        reporter.each(Body.all(play, Drive.class), drive -> GameLookup.value(play, drive));
        reporter.each(Body.all(play, Observe.class), observe -> GameLookup.value(play, observe));
        Body.all(play, Expect.class).forEach(expect -> {
            new FormulaChecks(reporter).check(play, expect);
            reporter.attempt(() -> {
                Expression condition = expect.getCondition();
                TypedValue formula = quietly(() -> Elaborator.forSignals(play).formula(condition));
                GameLookup.requireOwnSignals(play, condition, formula.expr());
            });
        });
        reporter.attempt(() -> checkObserved(play));
    }

    @Override
    public List<Job> exportedJobs(PlayDeclaration job, Include include) {
        return List.of(job);
    }

    @Override
    public JobPlan plan(PlayDeclaration play, PlannedJob.Context context) {
        Map<String, Expr> observations = Body.all(play, Observe.class)
                .collect(Collectors.toMap(each -> each.getVariable().getName(), each -> GameLookup.value(play, each)));
        Map<String, Expr> drives = Body.all(play, Drive.class)
                .collect(Collectors.toMap(drive -> drive.getInput().getName(), drive -> GameLookup.value(play, drive)));
        return new PlayPlan(
                play.getName(),
                MergeTranslator.merge(play.getMerge()),
                StaticValue.durationNanos(play),
                Options.on(play).nanos(GameOptions.TICK),
                observations,
                drives,
                SignalRules.equations(play),
                RunTranslator.requirements(play),
                RunTranslator.requirementsOn(play.getSystem()),
                SystemTranslator.of(play, context.seed()));
    }

    private static void checkTick(PlayDeclaration play) {
        StepSize step = SystemLookup.stepOf(play);
        long tick = quietly(() -> Options.on(play).nanos(GameOptions.TICK));
        long duration = StaticValue.durationOf(play);
        if (!step.divides(tick) || tick > duration) {
            Optional<Option> given = Options.on(play).in(GameOptions.TICK);
            String message = "a tick of " + Times.format(tick)
                    + (tick > duration
                            ? " is longer than the duration"
                            : " is no multiple of the timestep of " + step.format());
            String hint = "give one that fits, as in: with tick = " + step.format();
            throw given.isPresent()
                    ? Problem.OFF_GRID.at(given.get(), message, hint)
                    : Problem.OFF_GRID.atName(play, message, hint);
        }
    }

    /** A play that does not watch its subject would pass on the testers' word alone. */
    private static void checkObserved(PlayDeclaration play) {
        GameDeclaration game = GameLookup.around(play).orElseThrow(SpecException::elsewhere);
        List<GameVariable> observed = Body.all(play, Observe.class)
                .map(observe -> resolved(observe.getVariable()))
                .toList();
        List<GameVariable> moved = GameLookup.players(game, GameLookup.SUBJECT)
                .flatMap(subject -> EcoreUtil2.eAllOfType(subject, Update.class).stream())
                .map(update -> resolved(update.getVariable()))
                .distinct()
                .toList();
        if (!moved.isEmpty() && moved.stream().noneMatch(observed::contains)) {
            throw Problem.MISSING_STATEMENT.atName(
                    play,
                    "'" + play.getName() + "' observes nothing that the subject moves",
                    "add: observe " + moved.getFirst().getName() + " = ...");
        }
    }
}
