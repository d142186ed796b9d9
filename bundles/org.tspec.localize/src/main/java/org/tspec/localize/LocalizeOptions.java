package org.tspec.localize;

import static org.tspec.core.option.OptionDefinition.flag;
import static org.tspec.core.option.OptionDefinition.number;

import java.util.List;
import java.util.Locale;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Default;
import org.tspec.core.option.OptionDefinition.Kind;

/** The options of a {@code localize} of a system. */
public final class LocalizeOptions {
    private static final Kind FORMULAS = Kind.oneOf("repair", "sbi1", "ochiai1", "sbi2", "ochiai2", "muse");

    public static final OptionDefinition FORMULA = new OptionDefinition(
            "formula", FORMULAS, Default.of("repair"), "The score that ranks a system's elements.");
    public static final OptionDefinition BREAK_TIES =
            flag("breakTies", false, "Whether the repair score orders elements that tie.");
    public static final OptionDefinition RELEASED_MUSE =
            flag("releasedMuse", false, "Whether MUSE is computed as deepmufl's code does, and not as its paper says.");
    public static final OptionDefinition SHARE = new OptionDefinition(
            "share",
            Kind.of(OptionDefinition.Form.NUMBER, "a number above 0, up to 1", Double.MIN_NORMAL, 1),
            Default.of(1, "1"),
            "The share of each element's mutants that is run, drawn by the seed.");

    public static final OptionDefinition CASES =
            number("cases", Kind.whole(2, 10_000), 20, "The most cases of one job that the mutants are run on.");
    public static final OptionDefinition BUDGET = number(
            "budget",
            Kind.whole(1, 100_000_000),
            100_000,
            "The number of mutants times cases past which the job is refused.");
    public static final OptionDefinition MARGIN_SHIFT = number(
            "marginShift",
            Kind.NOT_NEGATIVE,
            0.1,
            "The share of its size by which a margin must move to count as changed.");
    public static final OptionDefinition RESTORE =
            flag("restore", true, "Whether mutants also undo what the spec does to a parameter or a connection.");

    public static final List<OptionDefinition> ALL =
            List.of(FORMULA, BREAK_TIES, RELEASED_MUSE, SHARE, CASES, BUDGET, MARGIN_SHIFT, RESTORE);

    private LocalizeOptions() {}

    /** The options that a localization has in a system and in a network alike, each with its own {@code formula}. */
    public static Scoring scoring(OptionDefinition.Values options, OptionDefinition formula) {
        return new Scoring(
                ScoreFormula.valueOf(options.word(formula).toUpperCase(Locale.ROOT)),
                options.isOn(BREAK_TIES),
                options.isOn(RELEASED_MUSE),
                options.number(SHARE));
    }

    public static LocalizePlan.Limits limits(OptionDefinition.Values options) {
        return new LocalizePlan.Limits(
                options.whole(CASES), options.whole(BUDGET), options.number(MARGIN_SHIFT), options.isOn(RESTORE));
    }
}
