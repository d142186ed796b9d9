package org.tspec.results.compare;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.Verdict;
import org.tspec.results.OutputFolder;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The verdicts and margins in a results.json. Fields that it does not know are passed over. */
public final class StoredRun {
    private static final int FORMAT = 1;
    private static final String CODE = "results";
    private static final String CURE = "name the output folder of a run, or its results.json";
    private static final Set<String> JUDGED_BY_EXPECTATIONS = Set.of("test", "search", "localize");

    private static final Comparator<ResultPart> WORST_FIRST = Comparator.comparing(ResultPart::verdict)
            .reversed()
            .thenComparing(part -> part.state().robustness(), Comparator.nullsLast(Comparator.naturalOrder()));

    private final Path file;
    private final long seed;
    private final List<StoredJob> jobs = new ArrayList<>();
    private final List<String> overrides = new ArrayList<>();

    private StoredRun(Path file, JsonNode root) throws InputException {
        this.file = file;
        JsonNode format = root.path("format");
        if (!format.isInt() || format.intValue() < 1) {
            throw damaged("it has no 'format'");
        }
        if (format.intValue() > FORMAT) {
            throw new InputException(
                    CODE,
                    "'" + file + "' has format " + format.intValue() + ", and this TSpec reads only format " + FORMAT,
                    "use the newer TSpec that wrote it");
        }
        if (!root.path("seed").canConvertToLong() || !root.path("jobs").isArray()) {
            throw damaged("it lacks its 'seed' or its 'jobs'");
        }
        seed = root.path("seed").longValue();
        texts(root, "set").forEach((name, value) -> overrides.add("--set " + name + "=" + value));
        for (JsonNode job : root.path("jobs")) {
            jobs.add(job(job));
        }
    }

    /** Reads an output folder's results, or a file of results. */
    public static StoredRun read(Path place) throws InputException {
        Path file = Files.isDirectory(place) ? place.resolve("results.json") : place;
        if (!Files.exists(file)) {
            throw new InputException(CODE, "there is no '" + file + "'", CURE);
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (OutputFolder.isUnfinished(file)) {
                throw new InputException(
                        CODE,
                        "'" + file + "' has no results: its run was refused or stopped, or is still going",
                        "repeat that run; the results of an earlier one are in '"
                                + file.resolveSibling(OutputFolder.PREVIOUS_RESULTS) + "'");
            }
            return new StoredRun(file, JsonMapper.shared().readTree(in));
        } catch (IOException failure) {
            throw new InputException(CODE, "cannot read '" + file + "': " + Hints.cause(failure), CURE);
        } catch (JacksonException _) {
            throw new InputException(CODE, "'" + file + "' is not JSON, or is cut short", CURE);
        }
    }

    List<StoredJob> jobs() {
        return jobs;
    }

    /** Each as in "--set load=35". */
    List<String> overrides() {
        return overrides;
    }

    RunComparison.Side side() {
        return new RunComparison.Side(
                seed,
                Verdict.worst(jobs.stream().map(job -> job.root().verdict())),
                jobs.stream().allMatch(job -> job.definition() != null));
    }

    private StoredJob job(JsonNode job) throws InputException {
        String name = name(job, "name");
        String kind = Objects.requireNonNullElse(text(job, "kind"), "");
        JobDefinition definition = definition(job.path("definition"));
        Map<String, String> formulas = definition == null ? Map.of() : definition.expectations();
        boolean needsExpectations = definition == null && JUDGED_BY_EXPECTATIONS.contains(kind);
        var cases = new ArrayList<ResultPart>();
        for (JsonNode judged : list(job, "cases")) {
            var expectations = new ArrayList<ResultPart>();
            for (JsonNode expectation : list(judged, "expectations")) {
                String label = name(expectation, "name");
                expectations.add(part(expectation, label, List.of(), formulas.get(label)));
            }
            ResultPart read = part(judged, name(judged, "name"), expectations, null);
            cases.add(needsExpectations ? completedIfNothingJudged(read) : read);
        }
        for (JsonNode relation : list(job, "relations")) {
            cases.add(part(relation, name(relation, "id"), List.of(), null));
        }
        for (JsonNode run : list(job, "runs")) {
            cases.add(part(run, name(run, "name"), List.of(), null));
        }
        var findings = new ArrayList<StoredJob.Finding>();
        for (JsonNode finding : list(job, "findings")) {
            findings.add(new StoredJob.Finding(name(finding, "name"), state(finding, null, null)));
        }
        boolean ranked = kind.equals("falsify") && !cases.isEmpty();
        ResultPart root = part(job, name, ranked ? List.of(part(job, name, worstOfEach(cases), null)) : cases, null);
        Double crashes = number(job, "crashes");
        return new StoredJob(
                needsExpectations ? completedIfNothingJudged(root) : root,
                kind,
                definition,
                crashes == null ? 0 : crashes.longValue(),
                findings);
    }

    /** TSpec 0.1 wrote "passed" for what is now completed. */
    private static ResultPart completedIfNothingJudged(ResultPart part) {
        if (part.verdict() != Verdict.PASSED
                || Verdict.worst(part.parts().stream().map(ResultPart::verdict)) != Verdict.COMPLETED) {
            return part;
        }
        var state = new RunDifference.State(
                Verdict.COMPLETED, null, null, null, part.state().message(), null);
        return new ResultPart(part.name(), part.qualifier(), Verdict.COMPLETED, state, part.parts());
    }

    private @Nullable JobDefinition definition(JsonNode node) throws InputException {
        if (!node.isObject()) {
            return null;
        }
        if (!list(node, "conditions").valueStream().allMatch(JsonNode::isString)) {
            throw damaged("a condition is no text");
        }
        return new JobDefinition(
                list(node, "conditions")
                        .valueStream()
                        .map(JsonNode::stringValue)
                        .toList(),
                texts(node, "expectations"));
    }

    private Map<String, String> texts(JsonNode node, String field) throws InputException {
        if (node.hasNonNull(field) && !node.path(field).isObject()) {
            throw damaged("'" + field + "' is of the wrong type");
        }
        var texts = new LinkedHashMap<String, String>();
        for (String key : node.path(field).propertyNames()) {
            texts.put(key, name(node.path(field), key));
        }
        return texts;
    }

    /** The cases of a falsification are named by their rank, so only its expectations can be paired. */
    private static List<ResultPart> worstOfEach(List<ResultPart> cases) {
        var worst = new LinkedHashMap<List<String>, ResultPart>();
        cases.stream()
                .flatMap(judged -> judged.parts().stream())
                .forEach(part ->
                        worst.merge(List.of(part.name(), part.qualifier()), part, BinaryOperator.minBy(WORST_FIRST)));
        return List.copyOf(worst.values());
    }

    private ResultPart part(JsonNode node, String name, List<ResultPart> parts, @Nullable String definition)
            throws InputException {
        String word = text(node, "verdict");
        Verdict verdict = Arrays.stream(Verdict.values())
                .filter(candidate -> candidate.label().equals(word))
                .findFirst()
                .orElseThrow(() -> damaged("'" + name + "' has no known verdict"));
        RunDifference.State state = state(node, verdict, definition);
        // A crash makes an error of every part, and is one change.
        boolean crashed = verdict == Verdict.ERROR
                && state.message() != null
                && parts.stream()
                        .allMatch(part ->
                                part.verdict() == Verdict.ERROR && part.parts().isEmpty());
        return new ResultPart(
                name,
                Objects.requireNonNullElse(state.formula(), Objects.requireNonNullElse(text(node, "file"), "")),
                verdict,
                state,
                crashed ? List.of() : parts);
    }

    private RunDifference.State state(JsonNode node, @Nullable Verdict verdict, @Nullable String definition)
            throws InputException {
        return new RunDifference.State(
                verdict,
                number(node, "robustness"),
                number(node, "violationTime"),
                text(node, "formula"),
                text(node, "message"),
                definition);
    }

    private @Nullable Double number(JsonNode node, String field) throws InputException {
        JsonNode value = node.path(field);
        if (value.isNumber()) {
            // Adding 0 turns -0 into 0, which is the same margin.
            return value.numberValue().doubleValue() + 0.0;
        }
        return switch (text(node, field)) {
            case null -> null;
            case "nan" -> null;
            case "inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            default -> throw damaged("a '" + field + "' is no number");
        };
    }

    private String name(JsonNode node, String field) throws InputException {
        String name = text(node, field);
        if (name == null) {
            throw damaged("an entry has no '" + field + "'");
        }
        return name;
    }

    private @Nullable String text(JsonNode node, String field) throws InputException {
        if (node.hasNonNull(field) && !node.path(field).isString()) {
            throw damaged("a '" + field + "' is of the wrong type");
        }
        return node.path(field).stringValue(null);
    }

    private JsonNode list(JsonNode node, String field) throws InputException {
        if (node.hasNonNull(field) && !node.path(field).isArray()) {
            throw damaged("'" + field + "' is no list");
        }
        return node.path(field);
    }

    private InputException damaged(String cause) {
        return new InputException(CODE, "'" + file + "' is not as TSpec writes results: " + cause, CURE);
    }
}
