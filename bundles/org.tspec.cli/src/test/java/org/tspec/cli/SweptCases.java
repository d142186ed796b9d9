package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** For tests that make their simulations the cases of one sweep, so that these share a worker. */
final class SweptCases {
    private SweptCases() {}

    /** The case of a job whose name starts so. */
    static JsonNode named(JsonNode job, String start) {
        return job.get("cases")
                .valueStream()
                .filter(one -> one.get("name").asString().startsWith(start))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no case " + start + " in " + job));
    }

    /** In linear time, unlike AssertJ's comparison of arrays. NaN if a value is. */
    static double largestDifference(double[] first, double[] second) {
        assertThat(first).hasSameSizeAs(second);
        return IntStream.range(0, first.length)
                .mapToDouble(row -> Math.abs(first[row] - second[row]))
                .max()
                .orElseThrow();
    }
}
