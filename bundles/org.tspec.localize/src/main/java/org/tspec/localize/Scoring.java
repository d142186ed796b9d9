package org.tspec.localize;

/**
 * How mutants are chosen and elements ranked.
 *
 * @param breakTies whether elements with the same score are ordered by their repair scores
 * @param releasedMuse whether MUSE is computed as deepmufl's code does, and not as its paper says
 * @param share of the mutants that are run, above 0 and at most 1
 */
public record Scoring(ScoreFormula formula, boolean breakTies, boolean releasedMuse, double share) {
    public Scoring {
        if (!(share > 0 && share <= 1)) {
            throw new IllegalArgumentException("the share of mutants is " + share);
        }
    }
}
