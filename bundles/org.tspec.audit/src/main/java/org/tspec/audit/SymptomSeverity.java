package org.tspec.audit;

import java.util.Locale;

/** What a symptom means for the verdict, in the order in which an audit lists them. */
public enum SymptomSeverity {
    /** It makes the audit fail. */
    DEFECT,
    /** The spec declares it as designed. */
    ACCEPTED,
    /** It is design, too small to be sure, or rests on a guess. */
    NOTE;

    /** The word for it in results.json and on the terminal. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
