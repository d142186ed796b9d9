package org.tspec.semantics.expression;

import static org.tspec.core.option.OptionDefinition.number;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Default;
import org.tspec.core.option.OptionDefinition.Kind;

/** The tolerances of {@code matches}. */
public final class MatchOptions {
    public static final OptionDefinition ABSOLUTE =
            number("absolute", Kind.NOT_NEGATIVE, 0, "The difference that is allowed, in the signal's unit.");
    public static final OptionDefinition RELATIVE = number(
            "relative",
            Kind.NOT_NEGATIVE,
            0,
            "The difference that is allowed, as a share of the baseline's magnitude.");
    public static final OptionDefinition LEADING = new OptionDefinition(
            "leading", Kind.TIME, Default.of(0, "0 s"), "How much earlier than the baseline the signal may be.");
    public static final OptionDefinition LAGGING = new OptionDefinition(
            "lagging", Kind.TIME, Default.of(0, "0 s"), "How much later than the baseline the signal may be.");

    public static final List<OptionDefinition> ALL = List.of(ABSOLUTE, RELATIVE, LEADING, LAGGING);

    private MatchOptions() {}
}
