package org.tspec.core.result;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One judged run: what CI systems list as a test case.
 *
 * @param message what went wrong beyond the expectations, such as a crash
 * @param trace its CSV, relative to the output folder; only the inputs if the simulation was aborted
 * @param parameters what is swept or sampled, each value with its unit, as in "1500 kg"; null if nothing is
 */
public record CaseResult(
        String name,
        Verdict verdict,
        @Nullable String message,
        @Nullable String trace,
        List<ExpectationResult> expectations,
        @Nullable Map<String, String> parameters)
        implements ResultItem {
    public CaseResult {
        expectations = List.copyOf(expectations);
    }

    /** A case that is no point of a sweep. */
    public CaseResult(
            String name,
            Verdict verdict,
            @Nullable String message,
            @Nullable String trace,
            List<ExpectationResult> expectations) {
        this(name, verdict, message, trace, expectations, null);
    }

    public CaseResult withParameters(Map<String, String> values) {
        return new CaseResult(name, verdict, message, trace, expectations, values.isEmpty() ? null : values);
    }

    /** The least robustness of its expectations, if any was judged. */
    public OptionalDouble margin() {
        return expectations.stream()
                .flatMap(expectation -> Stream.ofNullable(expectation.robustness()))
                .mapToDouble(Double::doubleValue)
                .min();
    }

    /** The expectations that passed, and have a message on what was left open. */
    public List<ExpectationResult> qualifiedPasses() {
        return expectations.stream()
                .filter(expectation -> expectation.verdict() == Verdict.PASSED && expectation.message() != null)
                .toList();
    }

    /** Its own message, then a sentence on each expectation that failed or was untested. */
    public List<String> reasons() {
        return Stream.concat(
                        Stream.ofNullable(message),
                        expectations.stream()
                                .filter(expectation -> expectation.verdict() == Verdict.FAILED
                                        || expectation.verdict() == Verdict.UNTESTED)
                                .map(ExpectationResult::sentence))
                .toList();
    }
}
