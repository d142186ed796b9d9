package org.tspec.semantics.log;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.test.TraceOptions;

/** The options of a system that is a log. */
public final class LogOptions {
    public static final OptionDefinition LONGEST_GAP = new OptionDefinition(
            "longestGap",
            OptionDefinition.Kind.POSITIVE_TIME,
            OptionDefinition.Default.of("3.5 times the usual interval of each column"),
            "The longest time without a sample that is bridged. A longer one is untested.");

    public static final List<OptionDefinition> ALL = List.of(TraceOptions.TIME_COLUMN, LONGEST_GAP);

    private LogOptions() {}
}
