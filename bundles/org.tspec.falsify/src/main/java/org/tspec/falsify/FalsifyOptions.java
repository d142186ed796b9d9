package org.tspec.falsify;

import static org.tspec.core.option.OptionDefinition.flag;
import static org.tspec.core.option.OptionDefinition.number;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Kind;

/** The options of a {@code falsify}. */
public final class FalsifyOptions {
    public static final OptionDefinition BUDGET =
            number("budget", Kind.whole(1, 1_000_000), 300, "The most simulations that are run.");

    public static final OptionDefinition UNIFORM =
            flag("uniform", false, "Draws every value at random instead of searching, for comparison.");

    public static final List<OptionDefinition> ALL = List.of(BUDGET, UNIFORM);

    private FalsifyOptions() {}
}
