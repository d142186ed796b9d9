package org.tspec.core.result;

import java.util.Comparator;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The judgement on an expectation, a case or a job, in the order in which they prevail in a roll-up. */
public enum Verdict {
    /** It ran and had nothing to judge. That is no fault, and no pass. */
    COMPLETED,
    PASSED,
    /** The run could not decide. */
    UNTESTED,
    FAILED,
    /** The run could not be completed. */
    ERROR;

    /** The worst of the verdicts, or completed if there is none. */
    public static Verdict worst(Stream<Verdict> verdicts) {
        return verdicts.max(Comparator.naturalOrder()).orElse(COMPLETED);
    }

    /** How many there are of each, as in "3 passed, 1 failed". */
    public static String tally(Stream<Verdict> verdicts) {
        return verdicts
                .collect(Collectors.groupingBy(verdict -> verdict, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> entry.getValue() + " " + entry.getKey().label())
                .collect(Collectors.joining(", "));
    }

    /** Whether it is untested, failed or an error, and so makes the run fail. */
    public boolean isProblem() {
        return compareTo(PASSED) > 0;
    }

    /** The word for it in result files and on the terminal. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
