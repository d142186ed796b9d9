package org.tspec.search;

/** Takes from the falsification of a search what is already understood, so that it looks for something else. */
@FunctionalInterface
public interface DeviationFilter {
    /** Every departure from the relations counts. */
    DeviationFilter NONE = (_, expected, _) -> expected;

    /**
     * The outputs nearest to the actual ones that need no further explanation. All are by tracked channel, and not deviations.
     * It may be called on several threads at once, and must change no array.
     */
    double[][] explained(double[][] references, double[][] expected, double[][] actual);
}
