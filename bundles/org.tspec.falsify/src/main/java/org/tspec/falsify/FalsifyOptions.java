package org.tspec.falsify;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Default;
import org.tspec.core.option.OptionDefinition.Kind;

/** The options of a {@code falsify}. */
public final class FalsifyOptions {
    public static final OptionDefinition BUDGET = new OptionDefinition(
            "budget", Kind.whole(1, 1_000_000), Default.of(300, "300"), "The most simulations that are run.");

    public static final OptionDefinition UNIFORM = new OptionDefinition(
            "uniform",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Draws every value at random instead of searching, for comparison.");

    public static final List<OptionDefinition> ALL = List.of(BUDGET, UNIFORM);

    private FalsifyOptions() {}
}
