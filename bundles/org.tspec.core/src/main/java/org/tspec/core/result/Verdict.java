package org.tspec.core.result;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** The judgement on an expectation, a case or a job, from best to worst. */
public enum Verdict {
    PASSED,
    /** The run could not decide. */
    UNTESTED,
    FAILED,
    /** The run could not be completed. */
    ERROR;

    /** The worst of the verdicts, or passed if there is none. */
    public static Verdict worst(Stream<Verdict> verdicts) {
        return verdicts.max(Comparator.naturalOrder()).orElse(PASSED);
    }

    /** The word for it in result files and on the terminal. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
