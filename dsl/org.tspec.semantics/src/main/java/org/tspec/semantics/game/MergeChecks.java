package org.tspec.semantics.game;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.game.GameOptions;
import org.tspec.model.Block;
import org.tspec.model.Builtin;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.ModelPackage;
import org.tspec.model.Objective;
import org.tspec.model.Observe;
import org.tspec.model.Option;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Reference;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Update;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpressionContext;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.formula.FormulaChecks;
import org.tspec.semantics.job.BlockChecks;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Systems;

/** Merges and their plays. */
public record MergeChecks(ProblemReporter reporter) {
    /** Sets of scenarios and of goals are masks of a long. */
    private static final int MOST_GOALS = 60;

    void check(MergeDeclaration merge) {
        new BlockChecks(reporter).checkOptions(merge);
        reporter.requireUnique(
                Blocks.all(merge, Objective.class), _ -> "the objective", "remove one, or weigh the two in one sum");
        Blocks.all(merge, Objective.class).forEach(objective -> reporter.attempt(() -> Games.objective(objective)));
        reporter.attempt(() -> checkScenarios(merge));
        reporter.attempt(() -> checkEnd(merge));
        for (Reference use : EcoreUtil2.eAllOfType(merge, Reference.class)) {
            reporter.attempt(() -> {
                if (use.getTarget() instanceof Builtin builtin && Builtins.of(builtin) == Builtins.DURATION) {
                    throw new SpecException(
                            use, "misplaced", "'duration' cannot be used here", "a merge has turns, and no time");
                }
            });
        }
    }

    private static SpecException at(Block block, String code, String message, String hint) {
        return new SpecException(block, ModelPackage.Literals.NAMED__NAME, code, message, hint);
    }

    private static void checkScenarios(MergeDeclaration merge) {
        ScenarioDeclaration first = SpecException.resolved(merge.getScenarios().getFirst());
        var seen = new HashSet<ScenarioDeclaration>();
        int goals = 0;
        for (ScenarioDeclaration scenario : merge.getScenarios()) {
            GameDeclaration game =
                    SpecException.resolved(SpecException.resolved(scenario).getGame());
            if (!game.equals(first.getGame())) {
                throw at(
                        merge,
                        "other-game",
                        "'" + scenario.getName() + "' is in the game " + game.getName() + ", but '" + first.getName()
                                + "' is in " + first.getGame().getName(),
                        "merge only the scenarios of one game");
            }
            if (!seen.add(scenario)) {
                throw at(merge, "duplicate", "the scenario '" + scenario.getName() + "' is given twice", "remove one");
            }
            goals += Math.max(
                    1,
                    Games.conditions(scenario, "reach").size()
                            + Games.conditions(scenario, "recur").size());
        }
        if (goals > MOST_GOALS) {
            throw at(
                    merge,
                    "too-large",
                    "this has " + goals + " goals, and the limit is " + MOST_GOALS,
                    "make several merges of it");
        }
    }

    private void checkEnd(MergeDeclaration merge) {
        GameDeclaration game = Games.around(merge).orElseThrow(SpecException::elsewhere);
        boolean recurs = merge.getScenarios().stream()
                .anyMatch(scenario -> !Games.conditions(scenario, "recur").isEmpty());
        Optional<Objective> objective = Blocks.first(merge, Objective.class);
        if (recurs && objective.isPresent()) {
            throw new SpecException(
                    objective.get(),
                    "misplaced",
                    "an objective is judged at the final position, and a run with recurring goals has none",
                    "remove it");
        }
        if (!recurs && Games.conditions(game, "ends").isEmpty()) {
            reporter.warn(at(
                    merge,
                    "no-end",
                    "the testers cannot win, as '" + game.getName() + "' never ends",
                    "add 'ends when' to the game, or state a goal with 'recur'"));
        }
    }

    void check(PlayDeclaration play) {
        var blocks = new BlockChecks(reporter);
        blocks.checkJob(play);
        blocks.checkOptions(play);
        reporter.attempt(() -> checkTick(play));
        reporter.requireUnique(
                Blocks.all(play, Drive.class),
                drive -> "a drive for '"
                        + SpecException.resolved(drive.getInput()).getName() + "'",
                "add the two signals up in one drive");
        reporter.requireUnique(
                Blocks.all(play, Observe.class),
                observe -> "an observation of '"
                        + SpecException.resolved(observe.getVariable()).getName() + "'",
                "remove one");
        Blocks.all(play, Drive.class).forEach(drive -> reporter.attempt(() -> Games.value(play, drive)));
        Blocks.all(play, Observe.class).forEach(observe -> reporter.attempt(() -> Games.value(play, observe)));
        Blocks.all(play, Expect.class).forEach(expect -> {
            new FormulaChecks(reporter).check(play, expect);
            reporter.attempt(() -> Games.requireOwnSignals(
                    play,
                    expect.getCondition(),
                    SpecException.quietly(() -> new Elaborator(ExpressionContext.TEST_EXPECTATION, play)
                                    .formula(expect.getCondition()))
                            .expr()));
        });
        reporter.attempt(() -> checkObserved(play));
    }

    private static void checkTick(PlayDeclaration play) {
        StepSize step = Systems.stepOf(play);
        long tick = Times.nanos(SpecException.quietly(() -> Options.on(play).number(GameOptions.TICK)));
        long duration = SpecException.quietly(() -> Values.durationNanos(play));
        if (!step.divides(tick) || tick > duration) {
            Optional<Option> given = Options.on(play).in(GameOptions.TICK);
            String message = "a tick of " + Times.format(tick)
                    + (tick > duration
                            ? " is longer than the duration"
                            : " is no multiple of the timestep of " + step.format());
            String hint = "give one that fits, as in: with tick = " + step.format();
            throw given.isPresent()
                    ? new SpecException(given.get(), "off-grid", message, hint)
                    : at(play, "off-grid", message, hint);
        }
    }

    /** A play that does not watch its subject would pass on the testers' word alone. */
    private void checkObserved(PlayDeclaration play) {
        GameDeclaration game = Games.around(play).orElseThrow(SpecException::elsewhere);
        List<GameVariable> observed = Blocks.all(play, Observe.class)
                .map(observe -> SpecException.resolved(observe.getVariable()))
                .toList();
        List<GameVariable> moved = Games.players(game, Games.SUBJECT)
                .flatMap(subject -> EcoreUtil2.eAllOfType(subject, Update.class).stream())
                .map(update -> SpecException.resolved(update.getVariable()))
                .distinct()
                .toList();
        if (!moved.isEmpty() && moved.stream().noneMatch(observed::contains)) {
            throw SpecException.incomplete(
                    play,
                    "'" + play.getName() + "' observes nothing that the subject moves",
                    "add: observe " + moved.getFirst().getName() + " = ...");
        }
    }
}
