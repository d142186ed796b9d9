package org.tspec.results.compare;

import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a comparison for programs, by the conventions of results.json. */
public final class ComparisonJson {
    private static final int FORMAT = 1;

    /** In ASCII the text survives any encoding of standard output. */
    private static final JsonMapper MAPPER =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private ComparisonJson() {}

    public static String render(RunComparison comparison) {
        ObjectNode root = MAPPER.createObjectNode().put("format", FORMAT);
        side(root.putObject("old"), comparison.before());
        side(root.putObject("new"), comparison.after());
        root.put("regression", comparison.hasRegression())
                .put("stillNotPassed", comparison.stillNotPassed())
                .put("withinThreshold", comparison.withinThreshold());
        ArrayNode changes = root.putArray("changes");
        for (RunDifference change : comparison.changes()) {
            ObjectNode node = changes.addObject()
                    .put("kind", change.kind().label())
                    .put("job", change.place().job());
            boolean finding =
                    change.kind() == RunDifference.Kind.NEW_FINDING || change.kind() == RunDifference.Kind.LOST_FINDING;
            text(node, "case", change.place().testCase());
            text(node, finding ? "finding" : "expectation", change.place().item());
            state(node, "old", change.before());
            state(node, "new", change.after());
        }
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(root);
    }

    private static void side(ObjectNode node, RunComparison.Side side) {
        node.put("seed", side.seed()).put("verdict", side.verdict().label());
    }

    private static void state(ObjectNode change, String field, RunDifference.@Nullable State state) {
        if (state != null) {
            ObjectNode node = change.putObject(field);
            text(
                    node,
                    "verdict",
                    state.verdict() == null ? null : state.verdict().label());
            number(node, "robustness", state.robustness());
            number(node, "violationTime", state.violationTime());
            text(node, "formula", state.formula());
            text(node, "message", state.message());
            text(node, "definition", state.definition());
        }
    }

    private static void text(ObjectNode node, String field, @Nullable String value) {
        if (value != null) {
            node.put(field, value);
        }
    }

    private static void number(ObjectNode node, String field, @Nullable Double value) {
        if (value != null && Double.isFinite(value)) {
            node.put(field, value);
        } else if (value != null) {
            node.put(field, Numbers.exact(value));
        }
    }
}
