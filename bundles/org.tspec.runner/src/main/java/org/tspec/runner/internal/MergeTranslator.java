package org.tspec.runner.internal;

import java.util.List;
import org.tspec.core.job.Job;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.GameOptions;
import org.tspec.dsl.internal.semantics.Games;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.game.Clause;
import org.tspec.game.Game;
import org.tspec.game.Merge;
import org.tspec.game.MergeJob;
import org.tspec.game.Scenario;
import org.tspec.model.Against;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.Move;
import org.tspec.model.Objective;
import org.tspec.model.Piece;
import org.tspec.model.Player;

/** Translates a {@code merge}, with its game and its scenarios. */
final class MergeTranslator implements Translator<MergeDeclaration> {
    @Override
    public String keyword() {
        return "merge";
    }

    @Override
    public Class<MergeDeclaration> declarationType() {
        return MergeDeclaration.class;
    }

    @Override
    public Job translate(MergeDeclaration merge, Stage stage) {
        return new MergeJob(merge(merge));
    }

    static Merge merge(MergeDeclaration merge) {
        List<Merge.Subject> subjects =
                Blocks.all(merge, Against.class).map(MergeTranslator::subject).toList();
        return new Merge(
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
                        .map(objective -> new Merge.Objective(
                                new Clause(Sources.text(objective.getValue()), Games.objective(objective)),
                                objective.getKind().equals("maximize")))
                        .orElse(null),
                subjects.isEmpty() ? List.of(new Merge.RandomSubject()) : subjects,
                new Merge.Settings(
                        GameOptions.APART.isOn(merge),
                        GameOptions.SPLIT.isOn(merge),
                        (int) GameOptions.HORIZON.number(merge),
                        GameOptions.HOLD_OPTIMUM.isOn(merge),
                        (int) GameOptions.ROLLOUTS.number(merge),
                        (int) GameOptions.REPEATS.number(merge),
                        (int) GameOptions.LAPS.number(merge),
                        (int) GameOptions.MAX_POSITIONS.number(merge)));
    }

    private static Merge.Subject subject(Against against) {
        return switch (against.getKind()) {
            case "random" -> new Merge.RandomSubject();
            case "adversarial" -> new Merge.Adversary();
            default ->
                new Merge.Script(against.getMoves().stream().map(Move::getName).toList());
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
        return new Clause(Sources.text(condition), Games.condition(condition));
    }
}
