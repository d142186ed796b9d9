package org.tspec.semantics.game;

import java.util.List;
import java.util.stream.Stream;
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
import org.tspec.model.Declaration;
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
import org.tspec.model.ScenarioDeclaration;
import org.tspec.semantics.campaign.Campaigns;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/** Translates a {@code merge}, with its game and its scenarios. */
public final class MergeTranslator implements JobTranslator<MergeDeclaration> {
    @Override
    public JobKind<?> kind() {
        return new MergeKind();
    }

    @Override
    public void check(MergeDeclaration job, ProblemReporter reporter) {
        new MergeChecks(reporter).check(job);
    }

    @Override
    public void checkAuxiliary(Declaration declaration, ProblemReporter reporter) {
        if (declaration instanceof GameDeclaration game) {
            new GameChecks(reporter).check(game);
        } else if (declaration instanceof ScenarioDeclaration scenario) {
            new GameChecks(reporter).check(scenario);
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
}
