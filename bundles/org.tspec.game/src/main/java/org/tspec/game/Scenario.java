package org.tspec.game;

import java.util.List;
import java.util.stream.Stream;

/**
 * A unit test, as a contract: if the subject meets the assumptions, the testers bring about the rest.
 *
 * @param reach each must hold once, when the subject is about to move or at the final position
 * @param recur each must hold again and again when the subject is about to move, in a game that does not end
 * @param keep each must hold at every position
 * @param assumptions conditions that the subject is assumed to meet again and again, beyond those of the game
 */
public record Scenario(
        String name, List<Clause> reach, List<Clause> recur, List<Clause> keep, List<Clause> assumptions) {

    /** What is to be reached, then what is to recur. */
    public List<Clause> goals() {
        return Stream.concat(reach.stream(), recur.stream()).toList();
    }
}
