package org.tspec.game;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;

/**
 * A player, as the results name it.
 *
 * @param role "subject" or "tester"
 * @param pieces those that its moves can move
 */
public record GamePlayer(String name, String role, List<String> pieces) {
    /** The subject, and then the testers. */
    public static List<GamePlayer> of(Game game) {
        return Stream.concat(
                        Stream.of(of(game, game.subject(), "subject")),
                        game.testers().stream().map(tester -> of(game, tester, "tester")))
                .toList();
    }

    private static GamePlayer of(Game game, Game.Player player, String role) {
        Set<String> changed = player.moves().stream()
                .flatMap(move -> move.updates().stream())
                .map(update -> GameSignals.variable(
                        game.variables().get(update.variable()).name()))
                .collect(Collectors.toSet());
        List<String> moved = game.pieces().stream()
                .filter(piece -> Stream.of(piece.x(), piece.y())
                        .flatMap(place -> place.parts(Expr.Signal.class).stream())
                        .anyMatch(signal -> changed.contains(signal.name())))
                .map(Game.Piece::name)
                .toList();
        return new GamePlayer(player.name(), role, moved);
    }
}
