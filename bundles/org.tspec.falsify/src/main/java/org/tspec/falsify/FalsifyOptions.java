package org.tspec.falsify;

import static org.tspec.core.option.OptionDefinition.flag;
import static org.tspec.core.option.OptionDefinition.number;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Kind;

/** The options of a {@code falsify}. */
public final class FalsifyOptions {
    public static final OptionDefinition BUDGET =
            number("budget", Kind.whole(1, 1_000_000), 300, "The most simulations of the search.");

    public static final OptionDefinition SHRINK = number(
            "shrink", Kind.whole(0, 10_000), 50, "The most further simulations to simplify each counterexample.");

    public static final OptionDefinition UNIFORM =
            flag("uniform", false, "Draws every value at random instead of searching, for comparison.");

    public static final List<OptionDefinition> ALL = List.of(BUDGET, SHRINK, UNIFORM);

    private FalsifyOptions() {}
}
