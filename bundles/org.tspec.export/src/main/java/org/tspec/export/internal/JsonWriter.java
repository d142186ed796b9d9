package org.tspec.export.internal;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.tspec.core.trace.Numbers;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON documents whose bytes are the same on every system. */
final class JsonWriter {
    private JsonWriter() {}

    static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }

    /** JSON has no infinity and no NaN, so those are the strings {@code inf}, {@code -inf} and {@code nan}. */
    static void putNumber(ObjectNode object, String field, double value) {
        if (Numbers.isLargeInteger(value)) {
            object.put(field, new BigDecimal(value).toBigInteger());
        } else if (Double.isFinite(value)) {
            object.put(field, value);
        } else {
            object.put(field, Numbers.exact(value));
        }
    }

    static byte[] bytes(JsonNode root) {
        var indenter = new DefaultIndenter("  ", "\n");
        var printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator("")
                        .withObjectEmptySeparator(""))
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
        return (JsonMapper.shared().writer().with(printer).writeValueAsString(root) + "\n")
                .getBytes(StandardCharsets.UTF_8);
    }
}
