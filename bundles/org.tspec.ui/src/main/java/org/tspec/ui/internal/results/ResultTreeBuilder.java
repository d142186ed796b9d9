package org.tspec.ui.internal.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.SignalDescription;
import org.tspec.core.result.Verdict;
import org.tspec.results.JobHeader;
import org.tspec.results.ResultFields;
import org.tspec.results.StoredJob;
import org.tspec.ui.internal.results.ResultNode.SourceLine;

/** Makes the tree of one job. Its {@link JobDetails} say what to list, so a new kind of job needs nothing here. */
final class ResultTreeBuilder {
    private final JobHeader job;
    private final JobDetails details;
    private final @Nullable Path spec;

    /** {@code spec} is the file that declares the job, if it is known. */
    ResultTreeBuilder(StoredJob stored, @Nullable Path spec) throws InputException {
        job = stored.header();
        details = stored.details();
        this.spec = spec;
    }

    ResultNode build() {
        List<ResultNode> cases = nodes("cases", details.cases(), List.of());
        // A lone case is the job itself.
        boolean lone = cases.size() == 1 && cases.getFirst().name().equals(job.name());
        var children = new ArrayList<>(lone ? cases.getFirst().children() : cases);
        Stream.concat(
                        details.groups().stream(),
                        Stream.of(new JobDetails.Group(ResultNode.FINDING, details.findings())))
                .filter(group -> !group.items().isEmpty())
                .map(this::node)
                .forEach(children::add);
        String message = Stream.of(
                        job.message(),
                        lone ? cases.getFirst().message() : null,
                        details.noteOnPasses().orElse(null))
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining("\n"))
                .strip();
        return new ResultNode(
                job.kind(),
                job.name(),
                ResultStatus.of(job.verdict()),
                job.verdict() == Verdict.COMPLETED && !message.isEmpty()
                        ? message.lines().findFirst().orElseThrow()
                        : job.simulations() + (job.simulations() == 1 ? " simulation" : " simulations"),
                message,
                Stream.concat(Stream.of("simulations: " + job.simulations()), ResultFields.describe(details).stream())
                        .toList(),
                source(job.line()),
                Stream.concat(cases.stream().limit(1), children.stream().flatMap(ResultNode::all))
                        .map(ResultNode::plot)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                List.copyOf(children));
    }

    private ResultNode node(JobDetails.Group group) {
        List<ResultNode> items = nodes(group.name(), group.items(), List.of());
        return new ResultNode(
                "group",
                group.name(),
                Collections.max(items.stream().map(ResultNode::status).toList()),
                String.valueOf(items.size()),
                "",
                List.of(),
                source(job.line()),
                items.getFirst().plot(),
                items);
    }

    private List<ResultNode> nodes(String category, List<? extends ResultItem> items, List<String> ownersTraces) {
        return items.stream().map(item -> node(category, item, ownersTraces)).toList();
    }

    private ResultNode node(String category, ResultItem item, List<String> ownersTraces) {
        List<String> traces = Stream.concat(ownersTraces.stream(), Stream.ofNullable(item.trace()))
                .toList();
        String message = Objects.requireNonNullElse(item.message(), "");
        int line = job.line();
        if (item instanceof ExpectationResult expectation) {
            ExpectationResult.Cause cause = expectation.cause();
            message += cause == null ? "" : "\n'" + cause.formula() + "' " + cause.message();
            line = Objects.requireNonNullElse(expectation.line(), line);
        }
        return new ResultNode(
                category,
                item.name(),
                ResultStatus.of(item.verdict()),
                summary(item),
                message.strip(),
                ResultFields.describe(item),
                source(line),
                traces.isEmpty() ? null : plot(item, traces),
                nodes(ResultNode.EXPECTATION, item.expectations(), traces));
    }

    /** A pass with a message shows it in the tree, as nobody selects a row that has passed. */
    private static String summary(ResultItem item) {
        return item instanceof ExpectationResult && item.verdict() == Verdict.PASSED && item.message() != null
                ? item.measure() + "; " + item.message()
                : item.measure();
    }

    private PlotRequest plot(ResultItem item, List<String> traces) {
        var signals = new ArrayList<SignalDescription>(Objects.requireNonNullElse(job.signals(), List.of()));
        if (item instanceof ExpectationResult expectation) {
            String unit = Objects.requireNonNullElse(expectation.unit(), "");
            signals.add(new SignalDescription("margin", SignalDescription.DERIVED, unit, null, null));
        }
        return new PlotRequest(
                traces,
                signals,
                Stream.concat(Stream.of(item), item.expectations().stream())
                        .flatMap(judged -> judged.violation().stream())
                        .toList(),
                item instanceof ResultItem.Replayable play ? play.steps() : List.of(),
                details.board());
    }

    private @Nullable SourceLine source(int line) {
        return spec == null ? null : new SourceLine(spec, line);
    }
}
