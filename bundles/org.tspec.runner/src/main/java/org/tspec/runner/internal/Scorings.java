package org.tspec.runner.internal;

import java.util.Locale;
import org.tspec.dsl.internal.semantics.LocalizeOptions;
import org.tspec.dsl.internal.semantics.Options;
import org.tspec.localize.Formula;
import org.tspec.localize.Scoring;
import org.tspec.model.Block;

/** The options that a {@code localize} has for a network and for a system alike. */
final class Scorings {
    private Scorings() {}

    static Scoring of(Block localize, Options formula) {
        return new Scoring(
                Formula.valueOf(formula.word(localize).toUpperCase(Locale.ROOT)),
                LocalizeOptions.BREAK_TIES.isOn(localize),
                LocalizeOptions.RELEASED_MUSE.isOn(localize),
                LocalizeOptions.SHARE.number(localize));
    }
}
