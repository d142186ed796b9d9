package org.tspec.semantics.game;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.game.Clause;
import org.tspec.game.Game;
import org.tspec.game.GameOptions;
import org.tspec.game.MergeKind;
import org.tspec.game.MergePlan;
import org.tspec.game.Scenario;
import org.tspec.model.Against;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.Move;
import org.tspec.model.Objective;
import org.tspec.model.Piece;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Player;
import org.tspec.model.Reference;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.semantics.campaign.Campaigns;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/** Translates a {@code merge}, with its game and its scenarios. */
public final class MergeTranslator implements JobTranslator<MergeDeclaration> {
    /** Sets of scenarios and of goals are masks of a long. */
    private static final int MOST_GOALS = 60;

    @Override
    public JobKind<?> kind() {
        return new MergeKind();
    }

    @Override
    public void check(MergeDeclaration merge, ProblemReporter reporter) {
        new BlockChecks(reporter).checkOptions(merge);
        reporter.requireUnique(
                Blocks.all(merge, Objective.class), _ -> "the objective", "remove one, or weigh the two in one sum");
        reporter.each(Blocks.all(merge, Objective.class), objective -> Games.objective(objective));
        reporter.attempt(() -> checkScenarios(merge));
        reporter.attempt(() -> checkEnd(merge, reporter));
        for (Reference use : EcoreUtil2.eAllOfType(merge, Reference.class)) {
            reporter.attempt(() -> {
                if (Builtins.DURATION.isUsedBy(use)) {
                    throw new SpecException(
                            use, "misplaced", "'duration' cannot be used here", "a merge has turns, and no time");
                }
            });
        }
    }

    /** A merge brings along its plays that the campaign's file declares or imports. */
    @Override
    public List<Job> exportedJobs(MergeDeclaration merge, Include include) {
        List<PlayDeclaration> plays = Campaigns.visibleIn(include.eResource(), PlayDeclaration.class)
                .filter(play -> merge.equals(play.getMerge()))
                .toList();
        if (plays.isEmpty()) {
            throw new SpecException(
                    include,
                    "misplaced",
                    "the merge '" + merge.getName()
                            + "' is played on no system, so a tester would have nothing to drive",
                    "add a play of it, as in: play OnRoad of " + merge.getName() + " on System { ... }");
        }
        return Stream.<Job>concat(Stream.of(merge), plays.stream()).toList();
    }

    @Override
    public Class<MergeDeclaration> declarationType() {
        return MergeDeclaration.class;
    }

    @Override
    public JobPlan plan(MergeDeclaration merge, PlannedJob.Context context) {
        return merge(merge);
    }

    static MergePlan merge(MergeDeclaration merge) {
        List<MergePlan.Subject> subjects =
                Blocks.all(merge, Against.class).map(MergeTranslator::subject).toList();
        return new MergePlan(
                merge.getName(),
                game(Games.around(merge).orElseThrow()),
                merge.getScenarios().stream()
                        .map(scenario -> new Scenario(
                                scenario.getName(),
                                clauses(scenario, "reach"),
                                clauses(scenario, "recur"),
                                clauses(scenario, "keep"),
                                clauses(scenario, "assume")))
                        .toList(),
                Blocks.first(merge, Objective.class)
                        .map(objective -> new MergePlan.Objective(
                                new Clause(SourceText.text(objective.getValue()), Games.objective(objective)),
                                objective.getKind().equals("maximize")))
                        .orElse(null),
                subjects.isEmpty() ? List.of(new MergePlan.RandomSubject()) : subjects,
                GameOptions.settings(Options.on(merge)));
    }

    private static MergePlan.Subject subject(Against against) {
        return switch (against.getKind()) {
            case "random" -> new MergePlan.RandomSubject();
            case "adversarial" -> new MergePlan.Adversary();
            default ->
                new MergePlan.Script(
                        against.getMoves().stream().map(Move::getName).toList());
        };
    }

    private static Game game(GameDeclaration game) {
        List<GameVariable> variables = Blocks.all(game, GameVariable.class).toList();
        return new Game(
                game.getName(),
                variables.stream().map(MergeTranslator::variable).toList(),
                Games.players(game, Games.TESTER)
                        .map(tester -> player(tester, variables))
                        .toList(),
                player(Games.players(game, Games.SUBJECT).findFirst().orElseThrow(), variables),
                Blocks.first(game, Player.class).orElseThrow().getRole().equals(Games.SUBJECT),
                clauses(game, "invariant"),
                clauses(game, "ends"),
                clauses(game, "assume"),
                Blocks.all(game, Piece.class)
                        .map(piece ->
                                new Game.Piece(piece.getName(), Games.number(piece.getX()), Games.number(piece.getY())))
                        .toList());
    }

    private static Game.Variable variable(GameVariable variable) {
        Games.Domain domain = Games.domain(variable);
        return new Game.Variable(
                variable.getName(), domain.low(), domain.high(), domain.start(), variable.getLow() == null);
    }

    private static Game.Player player(Player player, List<GameVariable> variables) {
        return new Game.Player(
                player.getName(),
                player.getMoves().stream()
                        .map(move -> new Game.Move(
                                move.getName(),
                                move.getGuard() == null ? Clause.TRUE : clause(move.getGuard()),
                                move.getUpdates().stream()
                                        .map(update -> new Game.Update(
                                                variables.indexOf(update.getVariable()), Games.value(update)))
                                        .toList(),
                                move.isStalls()))
                        .toList());
    }

    private static List<Clause> clauses(Block block, String keyword) {
        return Games.conditions(block, keyword).stream()
                .map(MergeTranslator::clause)
                .toList();
    }

    private static Clause clause(Expression condition) {
        return new Clause(SourceText.text(condition), Games.condition(condition));
    }

    private static void checkScenarios(MergeDeclaration merge) {
        ScenarioDeclaration first = SpecException.resolved(merge.getScenarios().getFirst());
        var seen = new HashSet<ScenarioDeclaration>();
        int goals = 0;
        for (ScenarioDeclaration scenario : merge.getScenarios()) {
            GameDeclaration game =
                    SpecException.resolved(SpecException.resolved(scenario).getGame());
            if (!game.equals(first.getGame())) {
                throw SpecException.atName(
                        merge,
                        "other-game",
                        "'" + scenario.getName() + "' is in the game " + game.getName() + ", but '" + first.getName()
                                + "' is in " + first.getGame().getName(),
                        "merge only the scenarios of one game");
            }
            if (!seen.add(scenario)) {
                throw SpecException.atName(
                        merge, "duplicate", "the scenario '" + scenario.getName() + "' is given twice", "remove one");
            }
            goals += Math.max(
                    1,
                    Games.conditions(scenario, "reach").size()
                            + Games.conditions(scenario, "recur").size());
        }
        if (goals > MOST_GOALS) {
            throw SpecException.atName(
                    merge,
                    "too-large",
                    "this has " + goals + " goals, and the limit is " + MOST_GOALS,
                    "make several merges of it");
        }
    }

    private static void checkEnd(MergeDeclaration merge, ProblemReporter reporter) {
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
            reporter.warn(SpecException.atName(
                    merge,
                    "no-end",
                    "the testers cannot win, as '" + game.getName() + "' never ends",
                    "add 'ends when' to the game, or state a goal with 'recur'"));
        }
    }
}
