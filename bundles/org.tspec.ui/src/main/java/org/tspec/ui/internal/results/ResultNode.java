package org.tspec.ui.internal.results;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of the results tree.
 *
 * @param category the kind of a job, or the field of the job that holds this, such as {@code cases}
 * @param summary a few words beside the name
 * @param message why it did not pass, or what a pass left open; may be empty
 * @param facts its other fields, as text
 */
public record ResultNode(
        String category,
        String name,
        ResultStatus status,
        String summary,
        String message,
        List<String> facts,
        @Nullable SourceLine source,
        @Nullable PlotRequest plot,
        List<ResultNode> children) {
    /** The category of an expectation. */
    public static final String EXPECTATION = "expectations";

    /** The category of a finding, and the name of the group that holds them. */
    public static final String FINDING = "findings";

    /** The category of a row that stands for wrong input, in place of the jobs. */
    static final String INPUT_ERROR = "input error";

    /** A line of a spec, from 1. */
    public record SourceLine(Path file, int line) {}

    /** A job that has no result, or an error in the input. */
    static ResultNode leaf(
            String category, String name, ResultStatus status, String message, @Nullable SourceLine source) {
        return new ResultNode(category, name, status, "", message, List.of(), source, null, List.of());
    }

    ResultNode with(ResultStatus changed) {
        return new ResultNode(category, name, changed, summary, message, facts, source, plot, children);
    }

    /** A row equals only itself: two cases may have equal results, and comparing whole trees is slow. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /** This and all below it. */
    public Stream<ResultNode> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(ResultNode::all));
    }
}
