package org.tspec.localize;

import java.util.Locale;

/** A way to score how suspicious an element is. */
public enum ScoreFormula {
    /** Metallaxis with SBI, on flipped verdicts. */
    SBI1,
    /** Metallaxis with Ochiai, on flipped verdicts. */
    OCHIAI1,
    /** Metallaxis with SBI, on changed outputs. */
    SBI2,
    /** Metallaxis with Ochiai, on changed outputs. */
    OCHIAI2,
    MUSE,
    /** What the element's best mutant fixes less what it breaks, as a share of the failing tests. */
    REPAIR,
    /** For a network only: the design rules that a layer breaks, plus the most that its mutants and probes show. */
    BLAME;

    /** Its name in specs and results. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
