package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;

/** The options of a {@code localize}. */
public final class LocalizeOptions {
    private static final Kind FORMULAS = Kind.oneOf("repair", "sbi1", "ochiai1", "sbi2", "ochiai2", "muse");

    public static final Options SYSTEM_FORMULA =
            new Options("formula", FORMULAS, Default.of("repair"), "The score that ranks a system's elements.");
    public static final Options NETWORK_FORMULA = new Options(
            "formula",
            Kind.oneOf("blame", "repair", "sbi1", "ochiai1", "sbi2", "ochiai2", "muse"),
            Default.of("blame"),
            "The score that ranks a network's layers.");
    public static final Options BREAK_TIES = new Options(
            "breakTies", Kind.SWITCH, Default.of(0, "false"), "Whether the repair score orders elements that tie.");
    public static final Options RELEASED_MUSE = new Options(
            "releasedMuse",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether MUSE is computed as deepmufl's code does, and not as its paper says.");
    public static final Options SHARE = new Options(
            "share",
            new Kind(Options.Form.NUMBER, "a number above 0, up to 1", Double.MIN_NORMAL, 1),
            Default.of(1, "1"),
            "The share of each element's mutants that is run, drawn by the seed.");

    public static final Options CASES = new Options(
            "cases",
            Kind.whole(2, 10_000),
            Default.of(20, "20"),
            "The most cases of one job that the mutants are run on.");
    public static final Options BUDGET = new Options(
            "budget",
            Kind.whole(1, 100_000_000),
            Default.of(100_000, "100000"),
            "The number of mutants times cases past which the job is refused.");
    public static final Options MARGIN_SHIFT = new Options(
            "marginShift",
            Kind.NOT_NEGATIVE,
            Default.of(0.1, "0.1"),
            "The share of its size by which a margin must move to count as changed.");
    public static final Options RESTORE = new Options(
            "restore",
            Kind.SWITCH,
            Default.of(1, "true"),
            "Whether mutants also undo what the spec does to a parameter or a connection.");

    public static final Options TASK = new Options(
            "task",
            Kind.oneOf("classification", "regression"),
            Default.of("classification"),
            "Whether a test passes by its class, or by its distance from the label.");
    public static final Options DELTA = new Options(
            "delta",
            Kind.NOT_NEGATIVE,
            Default.of(0.001, "0.001"),
            "In a regression, the largest distance at which two values count as equal.");
    public static final Options LABEL = new Options(
            "label", Kind.TEXT, Default.of("the last column"), "The column with the labels, if the data is one table.");

    static final List<Options> OF_SYSTEM =
            List.of(SYSTEM_FORMULA, BREAK_TIES, RELEASED_MUSE, SHARE, CASES, BUDGET, MARGIN_SHIFT, RESTORE);
    static final List<Options> OF_NETWORK =
            List.of(NETWORK_FORMULA, BREAK_TIES, RELEASED_MUSE, SHARE, TASK, DELTA, LABEL);

    private LocalizeOptions() {}
}
