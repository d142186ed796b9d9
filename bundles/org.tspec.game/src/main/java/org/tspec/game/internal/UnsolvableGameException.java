package org.tspec.game.internal;

import java.util.Comparator;
import java.util.stream.Collectors;
import org.tspec.game.Game;

/** A game that cannot be solved as it is written. The message gives the cause and a hint. */
final class UnsolvableGameException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int NAMED_VARIABLES = 4;

    private final boolean tooLarge;

    UnsolvableGameException(String message) {
        this(message, false);
    }

    private UnsolvableGameException(String message, boolean tooLarge) {
        super(message, null, false, false);
        this.tooLarge = tooLarge;
    }

    /** {@code excess} is what there is too much of, as in "more than 100 positions". */
    static UnsolvableGameException tooLarge(Game game, String excess, String hint) {
        String largest = game.variables().stream()
                .sorted(Comparator.comparingLong(Game.Variable::size).reversed())
                .limit(NAMED_VARIABLES)
                .map(variable -> variable.name() + " (" + GamePhrases.count(variable.size(), "value") + ")")
                .collect(Collectors.joining(", "));
        return new UnsolvableGameException(
                "the game " + game.name() + " is too large: it has " + excess + ". Its largest variables are " + largest
                        + "; narrow their ranges, " + hint,
                true);
    }

    boolean isTooLarge() {
        return tooLarge;
    }

    String message() {
        return String.valueOf(getMessage());
    }
}
