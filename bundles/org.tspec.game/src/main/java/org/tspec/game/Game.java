package org.tspec.game;

import java.util.List;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;

/**
 * A turn-based game between a subject and testers, who move together. A position is the value of each variable, and
 * whose turn it is. Expressions read a variable as the signal that {@link GameSignals} names.
 *
 * @param invariants a move that breaks one is not allowed
 * @param ends the game is over where one of them holds
 * @param assumptions conditions that the subject is assumed to meet again and again
 * @param pieces what a replay shows
 */
public record Game(
        String name,
        List<Variable> variables,
        List<Player> testers,
        Player subject,
        boolean subjectStarts,
        List<Clause> invariants,
        List<Clause> ends,
        List<Clause> assumptions,
        List<Piece> pieces) {

    /** A whole number from {@code low} to {@code high}, inclusive. A Boolean is 0 for false and 1 for true. */
    public record Variable(String name, int low, int high, int start, boolean isBoolean) {

        /** How many values it has. */
        public long size() {
            return (long) high - low + 1;
        }
    }

    /** The subject, or one tester. */
    public record Player(String name, List<Move> moves) {}

    /**
     * One thing that a player can do. The guard and the values read the position before the turn.
     *
     * @param stalls whether the subject is assumed not to go on with such moves for ever
     */
    public record Move(String name, Clause guard, List<Update> updates, boolean stalls) {}

    /** A new value for the variable at an index. */
    public record Update(int variable, Expr value) {}

    /** A column and a row of a grid. */
    public record Piece(String name, Expr x, Expr y) {}
}
