package org.tspec.results.compare;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Verdict;
import org.tspec.results.JobHeader;
import org.tspec.results.StoredJob;
import org.tspec.results.compare.RunDifference.State;

/**
 * What is compared of a job.
 *
 * @param definition null in results of TSpec 0.1
 */
record ComparedJob(
        ResultPart root, @Nullable JobDefinition definition, long crashes, List<? extends ResultItem> findings) {
    static ComparedJob of(StoredJob stored) throws InputException {
        JobHeader job = stored.header();
        JobDetails details = stored.details();
        // The cases of a search for inputs are named by their rank, so only their expectations can be paired.
        Stream<? extends ResultItem> cases =
                details.isOneTest() && !details.cases().isEmpty()
                        ? Stream.of(new Findings(job.verdict(), job.message(), 0, details).asOneCase(job.name()))
                        : details.cases().stream();
        List<ResultPart> parts = Stream.<ResultItem>concat(
                        cases, details.groups().stream().flatMap(group -> group.items().stream()))
                .filter(item -> item.verdict() != null)
                .map(item -> part(item, job.definition()))
                .toList();
        var root = new ResultPart(job.name(), job.file(), State.of(job.verdict(), job.message()), false, parts);
        return new ComparedJob(
                job.definition() == null ? completedIfNothingJudged(root) : root,
                job.definition(),
                details.crashes(),
                details.findings());
    }

    private static ResultPart part(ResultItem item, @Nullable JobDefinition definition) {
        if (item instanceof ExpectationResult result) {
            var state = new State(
                    result.verdict(),
                    comparable(result.robustness()),
                    result.unit(),
                    comparable(result.violationTime()),
                    result.formula(),
                    result.message(),
                    definition == null ? null : definition.expectations().get(result.name()));
            return new ResultPart(result.name(), result.formula(), state, false, List.of());
        }
        boolean selfJudged = !(item instanceof CaseResult);
        var part = new ResultPart(
                item.name(),
                "",
                State.of(item.verdict(), item.message()),
                selfJudged,
                item.expectations().stream()
                        .map(expectation -> part(expectation, definition))
                        .toList());
        return definition == null && !selfJudged ? completedIfNothingJudged(part) : part;
    }

    /** Adding 0 turns -0 into 0, which is the same margin. */
    private static @Nullable Double comparable(@Nullable Double value) {
        return value == null || value.isNaN() ? null : value + 0.0;
    }

    /** TSpec 0.1 wrote "passed" for what is now completed. */
    private static ResultPart completedIfNothingJudged(ResultPart part) {
        return part.verdict() == Verdict.PASSED && part.worstOfParts() == Verdict.COMPLETED
                ? new ResultPart(
                        part.name(),
                        part.qualifier(),
                        State.of(Verdict.COMPLETED, part.state().message()),
                        false,
                        part.parts())
                : part;
    }
}
