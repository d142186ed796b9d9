package org.tspec.ui.internal.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.ui.internal.results.ResultNode.SourceLine;
import tools.jackson.databind.JsonNode;

/**
 * Makes a tree of a job in results.json by its shape alone. Beside the cases, each list of objects that have a name or
 * a trace becomes a group, and every plain field a fact. So a new kind of job needs nothing here.
 */
final class JobReader {
    private static final String CASES = "cases";
    private static final String TRACE = "trace";
    private static final List<String> NAMING_FIELDS = List.of("name", "id", "program", "scenario");
    private static final List<String> MEASURES = List.of("robustness", "falsification", "rank", "objective");
    private static final Set<String> SHOWN_ELSEWHERE = Set.of(
            "name",
            "kind",
            "verdict",
            "message",
            "file",
            "line",
            "violationTime",
            "violationEnd",
            "signals",
            "steps",
            "cause",
            "replay",
            "definition",
            // Those of the system, for the report's matrix. Below a verdict they would seem to have been checked.
            "requirements");

    private final JsonNode job;
    private final @Nullable Path spec;
    private final List<PlotRequest.Signal> signals;

    /** {@code spec} is the file that declares the job, if it is known. */
    JobReader(JsonNode job, @Nullable Path spec) {
        this.job = job;
        this.spec = spec;
        signals = job.path("signals")
                .valueStream()
                .map(signal -> new PlotRequest.Signal(
                        text(signal, "name"),
                        text(signal, "role").equals("output"),
                        text(signal, "unit"),
                        text(signal, "tracks")))
                .toList();
    }

    ResultNode read() {
        List<ResultNode> cases = items(job, CASES, List.of());
        PlotRequest evidence = cases.isEmpty() ? null : cases.getFirst().evidence();
        // A lone case is the job itself.
        boolean lone = cases.size() == 1 && cases.getFirst().name().equals(text(job, "name"));
        var children = new ArrayList<>(lone ? cases.getFirst().children() : cases);
        job.propertyNames().stream().filter(this::isGroup).map(this::group).forEach(children::add);
        String message = Stream.of(text(job, "message"), lone ? cases.getFirst().message() : "")
                .distinct()
                .collect(Collectors.joining("\n"))
                .strip();
        long simulations = job.path("simulations").asLong(0);
        ResultStatus standing = ResultStatus.ofVerdict(text(job, "verdict"));
        return new ResultNode(
                text(job, "kind"),
                text(job, "name"),
                standing == ResultStatus.UNJUDGED ? ResultStatus.ERROR : standing,
                standing == ResultStatus.COMPLETED && !message.isEmpty()
                        ? message.lines().findFirst().orElseThrow()
                        : simulations + (simulations == 1 ? " simulation" : " simulations"),
                message,
                facts(job),
                source(job),
                evidence != null
                        ? evidence
                        : children.stream()
                                .flatMap(ResultNode::all)
                                .map(ResultNode::evidence)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null),
                List.copyOf(children));
    }

    private boolean isGroup(String field) {
        JsonNode first = job.path(field).path(0);
        return !field.equals(CASES)
                && !SHOWN_ELSEWHERE.contains(field)
                && (first.has(TRACE) || NAMING_FIELDS.stream().anyMatch(first::has));
    }

    private ResultNode group(String field) {
        List<ResultNode> items = items(job, field, List.of());
        ResultStatus worst = items.stream()
                .map(ResultNode::standing)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new ResultNode(
                "group",
                field,
                worst,
                String.valueOf(items.size()),
                "",
                List.of(),
                source(job),
                items.getFirst().evidence(),
                items);
    }

    private List<ResultNode> items(JsonNode owner, String field, List<String> ownersTraces) {
        return IntStream.range(0, owner.path(field).size())
                .mapToObj(index -> item(field, index, owner.path(field).path(index), ownersTraces))
                .toList();
    }

    private ResultNode item(String category, int index, JsonNode item, List<String> ownersTraces) {
        List<String> traces = Stream.concat(
                        ownersTraces.stream(), Stream.of(text(item, TRACE)).filter(path -> !path.isEmpty()))
                .toList();
        List<PlotRequest.Violation> violations = Stream.concat(
                        Stream.of(item), item.path(ResultNode.EXPECTATION).valueStream())
                .filter(judged -> judged.path("violationTime").isNumber())
                .map(JobReader::violation)
                .toList();
        return new ResultNode(
                category,
                NAMING_FIELDS.stream()
                        .filter(item::has)
                        .map(field -> text(item, field))
                        .findFirst()
                        .orElse(String.valueOf(index + 1)),
                ResultStatus.ofVerdict(text(item, "verdict")),
                MEASURES.stream()
                        .filter(item::has)
                        .map(field -> field + " " + value(item.path(field)))
                        .findFirst()
                        .orElse(""),
                (text(item, "message") + "\n" + cause(item.path("cause"))).strip(),
                facts(item),
                source(item.has("line") ? item : job),
                traces.isEmpty() ? null : new PlotRequest(traces, signals, violations, replay(item)),
                items(item, ResultNode.EXPECTATION, traces));
    }

    private static String cause(JsonNode cause) {
        return cause.isObject() ? "'" + text(cause, "formula") + "' " + text(cause, "message") : "";
    }

    private PlotRequest.Replay replay(JsonNode item) {
        JsonNode board = job.path("board");
        return new PlotRequest.Replay(
                item.path("steps").valueStream().map(step -> step.asString("")).toList(),
                cells(board.path("columns")),
                cells(board.path("rows")),
                board.path("pieces")
                        .valueStream()
                        .map(piece -> new PlotRequest.Piece(text(piece, "name"), text(piece, "x"), text(piece, "y")))
                        .toList());
    }

    private static PlotRequest.Cells cells(JsonNode ends) {
        return new PlotRequest.Cells(ends.path(0).asLong(0), ends.path(1).asLong(0));
    }

    private static PlotRequest.Violation violation(JsonNode judged) {
        double from = judged.path("violationTime").asDouble();
        return new PlotRequest.Violation(from, judged.path("violationEnd").asDouble(from));
    }

    private @Nullable SourceLine source(JsonNode holder) {
        return spec == null ? null : new SourceLine(spec, holder.path("line").asInt(1));
    }

    private static List<String> facts(JsonNode holder) {
        return holder.propertyStream()
                .filter(field -> !SHOWN_ELSEWHERE.contains(field.getKey()) && isPlain(field.getValue()))
                .map(field -> field.getKey() + ": " + value(field.getValue()))
                .toList();
    }

    private static boolean isPlain(JsonNode value) {
        return value.isValueNode() || (!value.isEmpty() && value.valueStream().allMatch(JsonNode::isValueNode));
    }

    private static String value(JsonNode value) {
        if (value.isObject()) {
            return String.join(
                    ", ",
                    value.propertyStream()
                            .map(field -> field.getKey() + " " + value(field.getValue()))
                            .toList());
        }
        if (value.isArray()) {
            return value.valueStream().map(JobReader::value).collect(Collectors.joining(", "));
        }
        return value.isFloatingPointNumber() ? Numbers.brief(value.asDouble()) : value.asString("");
    }

    private static String text(JsonNode holder, String field) {
        return holder.path(field).asString("");
    }
}
