package org.tspec.benchmark;

import java.util.Locale;

/** A way to search a subject. */
enum SearchVariant {
    /** The paper's algorithm, with its settings. */
    PAPER,
    /** 320 random programs, each with initial tests of its own. Ten seeds make the paper's 3,200. */
    RANDOM,
    /** The default algorithm, with the paper's settings. */
    DEFAULT,
    /** With the paper's error threshold and no other option. */
    UNTUNED,
    /** As the default, on the model without its known flaw. */
    FIXED,
    /** With no option. */
    BARE,
    /** The paper's algorithm with one idea added, as are the next two. */
    REUSE,
    SKIP,
    BREEDING;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    String options(SearchSubject subject) {
        String tuned = subject.paperOptions();
        return switch (this) {
            case PAPER -> tuned + ", findings = 0, paper = true";
            case RANDOM ->
                tuned.replaceFirst("similarity = .*", "similarity = 1e9")
                        + ", findings = 0, paper = true, population = 320, generations = 0";
            case DEFAULT, FIXED -> tuned;
            case UNTUNED -> "errorThreshold = " + subject.threshold() + ", findings = 0";
            case BARE -> "findings = 0";
            case REUSE -> PAPER.options(subject) + ", reuseInitial = true";
            case SKIP -> PAPER.options(subject) + ", skipTried = true";
            case BREEDING -> tuned + ", findings = 0, reuseInitial = false, skipTried = false, snapshots = false";
        };
    }
}
