package org.tspec.results;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.ResultItem;
import org.tspec.core.trace.Numbers;
import org.tspec.results.internal.ResultsJson;
import tools.jackson.databind.JsonNode;

/** Spells the simple fields of a job's details or of an item, for a reader. */
public final class ResultFields {
    /** What a {@link ResultItem} or an {@link ExpectationResult} offers by itself. */
    private static final Set<String> OFFERED = Set.of(
            "name",
            "verdict",
            "message",
            "line",
            "violationTime",
            "violationEnd",
            "cause",
            "steps",
            // Those of the system, for the report's matrix. Below a verdict they would seem to have been checked.
            "requirements");

    private ResultFields() {}

    /** Each field of a record that is a value, or a list or a map of values, as in "turns: 12". */
    public static List<String> describe(Object record) {
        return ResultsJson.MAPPER
                .valueToTree(record)
                .propertyStream()
                .filter(field -> !OFFERED.contains(field.getKey()) && isSimple(field.getValue()))
                .map(field -> field.getKey() + ": " + spell(field.getValue()))
                .toList();
    }

    private static boolean isSimple(JsonNode value) {
        return value.isValueNode()
                ? !value.isNull()
                : !value.isEmpty() && value.valueStream().allMatch(JsonNode::isValueNode);
    }

    private static String spell(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .map(field -> field.getKey() + " " + spell(field.getValue()))
                    .collect(Collectors.joining(", "));
        }
        if (value.isArray()) {
            return value.valueStream().map(ResultFields::spell).collect(Collectors.joining(", "));
        }
        return value.isFloatingPointNumber() ? Numbers.brief(value.asDouble()) : value.asString("");
    }
}
