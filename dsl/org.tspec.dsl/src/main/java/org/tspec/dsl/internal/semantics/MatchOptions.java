package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;

/** The tolerances of {@code matches}. */
public final class MatchOptions {
    public static final Options ABSOLUTE = new Options(
            "absolute", Kind.NOT_NEGATIVE, Default.of(0, "0"), "The difference that is allowed, in the signal's unit.");
    public static final Options RELATIVE = new Options(
            "relative",
            Kind.NOT_NEGATIVE,
            Default.of(0, "0"),
            "The difference that is allowed, as a share of the baseline's magnitude.");
    public static final Options LEADING = new Options(
            "leading", Kind.TIME, Default.of(0, "0 s"), "How much earlier than the baseline the signal may be.");
    public static final Options LAGGING = new Options(
            "lagging", Kind.TIME, Default.of(0, "0 s"), "How much later than the baseline the signal may be.");

    static final List<Options> ALL = List.of(ABSOLUTE, RELATIVE, LEADING, LAGGING);

    private MatchOptions() {}
}
