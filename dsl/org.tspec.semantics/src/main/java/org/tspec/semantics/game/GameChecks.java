package org.tspec.semantics.game;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.model.GameCondition;
import org.tspec.model.GameConstant;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.Let;
import org.tspec.model.ModelPackage;
import org.tspec.model.Move;
import org.tspec.model.Piece;
import org.tspec.model.Player;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Statement;
import org.tspec.model.Update;
import org.tspec.model.Value;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Constants;

/** Games and their scenarios. */
record GameChecks(ProblemReporter reporter) {
    private static final int MOST_JOINT_MOVES = 100_000;

    void check(GameDeclaration game) {
        reporter.requireUnique(
                Blocks.all(game, Value.class), value -> "the name '" + value.getName() + "'", "rename one");
        reporter.requireUnique(
                Blocks.all(game, Player.class), player -> "the player '" + player.getName() + "'", "rename one");
        reporter.requireUnique(
                Blocks.all(game, Piece.class), piece -> "the piece '" + piece.getName() + "'", "rename one");
        reporter.requireUnique(
                Games.players(game, Games.SUBJECT), _ -> "the subject", "a game has one; make the other a tester");
        reporter.each(game.getStatements().stream(), statement -> check(game, statement));
        reporter.require(
                Blocks.has(game, GameVariable.class), game, "has no variable", "add one, as in: var x in 1..5 = 1");
        reporter.require(
                Games.players(game, Games.SUBJECT).findAny().isPresent(),
                game,
                "has no subject",
                "add one, as in: subject ego { move wait }");
        reporter.require(
                Games.players(game, Games.TESTER).findAny().isPresent(),
                game,
                "has no tester",
                "add one, as in: tester other { move wait }");
        reporter.attempt(() -> checkJointMoves(game));
    }

    private void check(GameDeclaration game, Statement statement) {
        switch (statement) {
            case GameConstant constant -> Constants.check(constant);
            case GameVariable variable -> Games.domain(variable);
            case Let let -> GameValues.check(let);
            case Player player -> check(player);
            case Piece piece -> List.of(piece.getX(), piece.getY()).forEach(Games::number);
            case GameCondition rule -> {
                if (Games.failsAtStart(game, rule.getCondition())
                        && rule.getKind().equals("invariant")) {
                    reporter.warn(new SpecException(
                            rule.getCondition(),
                            "broken-invariant",
                            "this does not hold at the start",
                            "change it, or the first values of the variables"));
                }
            }
            default -> throw new IllegalArgumentException(statement.eClass().getName());
        }
    }

    private void check(Player player) {
        reporter.require(!player.getMoves().isEmpty(), player, "has no move", "add one, as in: move wait");
        reporter.requireUnique(player.getMoves().stream(), move -> "the move '" + move.getName() + "'", "rename one");
        for (Move move : player.getMoves()) {
            if (move.getGuard() != null) {
                reporter.attempt(() -> Games.condition(move.getGuard()));
            }
            reporter.requireUnique(
                    move.getUpdates().stream(),
                    update -> "a value for '"
                            + SpecException.resolved(update.getVariable()).getName() + "'",
                    "remove one; all values are computed from the position before the turn");
            reporter.each(move.getUpdates().stream(), update -> Games.value(update));
            if (move.isStalls() && player.getRole().equals(Games.TESTER)) {
                reporter.warn(new SpecException(
                        move,
                        ModelPackage.Literals.MOVE__STALLS,
                        "no-effect",
                        "'stalls' means nothing for a tester",
                        "only the subject is assumed not to stall; remove it"));
            }
        }
    }

    private void checkJointMoves(GameDeclaration game) {
        double jointMoves = 1;
        var writers = new HashMap<GameVariable, Player>();
        var shared = new HashSet<GameVariable>();
        for (Player tester : Games.players(game, Games.TESTER).toList()) {
            jointMoves *= tester.getMoves().size();
            if (jointMoves > MOST_JOINT_MOVES) {
                throw SpecException.atName(
                        tester,
                        "too-large",
                        "with this one, the testers have more than " + MOST_JOINT_MOVES + " joint moves",
                        "give them fewer moves, or have fewer testers");
            }
            for (Update update : EcoreUtil2.eAllOfType(tester, Update.class)) {
                GameVariable variable = SpecException.resolved(update.getVariable());
                Player first = writers.computeIfAbsent(variable, _ -> tester);
                if (!first.equals(tester) && shared.add(variable)) {
                    reporter.warn(new SpecException(
                            update,
                            "shared-variable",
                            "'" + first.getName() + "' sets '" + variable.getName()
                                    + "' too, and a joint move that gives it two values is not allowed",
                            "let one tester set it"));
                }
            }
        }
    }

    void check(ScenarioDeclaration scenario) {
        reporter.each(Blocks.all(scenario, GameCondition.class), statement -> {
            Games.condition(statement.getCondition());
            if (statement.getKind().equals("recur")
                    && !Games.conditions(SpecException.resolved(scenario.getGame()), "ends")
                            .isEmpty()) {
                throw new SpecException(
                        statement,
                        "misplaced",
                        "nothing can recur for ever in a game that ends",
                        "use 'reach', or remove the game's 'ends when'");
            }
        });
        reporter.require(
                Blocks.all(scenario, GameCondition.class)
                        .anyMatch(statement -> !statement.getKind().equals("assume")),
                scenario,
                "has no goal",
                "add one, as in: reach x == 3");
    }
}
