package org.tspec.results.internal;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/**
 * Makes records of the parts of a results.json. A field that a record lacks is passed over, and one that the file lacks
 * is null, or else empty or 0, so that releases can add fields. Only names, verdicts and nested records must be there.
 */
public final class RecordBinder {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .annotationIntrospector(new MissingFields())
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .addModule(new SimpleModule()
                    .addDeserializer(Double.class, new DoubleReader())
                    .addDeserializer(double.class, new DoubleReader())
                    .addDeserializer(Verdict.class, new VerdictReader()))
            .build();

    private RecordBinder() {}

    /** {@code source} names the file in a message. */
    public static <T> T bind(JsonNode node, Class<T> type, String source) throws InputException {
        if (!node.isObject()) {
            throw damaged(source, "an entry has no 'name'");
        }
        try {
            return MAPPER.treeToValue(node, type);
        } catch (JacksonException failure) {
            throw damaged(source, cause(node, failure));
        }
    }

    public static InputException damaged(String source, String cause) {
        return refusal("'" + source + "' is not as TSpec writes results: " + cause);
    }

    /** For a file that is not the results of a run. */
    public static InputException refusal(String message) {
        return new InputException("results", message, "name the output folder of a run, or its results.json");
    }

    private static String cause(JsonNode root, JacksonException failure) {
        JsonNode owner = root;
        JsonNode value = root;
        String field = "";
        for (JacksonException.Reference step : failure.getPath()) {
            if (step.getPropertyName() == null) {
                value = value.path(step.getIndex());
            } else {
                owner = value;
                field = step.getPropertyName();
                value = owner.path(field);
            }
        }
        if (field.equals("verdict")) {
            return "'" + owner.path(owner.has("name") ? "name" : "id").asString("") + "' has no known verdict";
        }
        if (!owner.hasNonNull(field)) {
            return "an entry has no '" + field + "'";
        }
        Class<?> wanted = failure instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
        if (wanted != null
                && Collection.class.isAssignableFrom(wanted)
                && !owner.path(field).isArray()) {
            return "'" + field + "' is no list";
        }
        if (wanted != null && Map.class.isAssignableFrom(wanted)) {
            return "'" + field + "' is of the wrong type";
        }
        if (field.equals("conditions")) {
            return "a condition is no text";
        }
        boolean number = wanted != null && (wanted == Double.class || wanted == long.class || wanted == int.class);
        return "a '" + field + (number ? "' is no number" : "' is of the wrong type");
    }

    /** Holds the components of records to their declared nullness. */
    private static final class MissingFields extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            if (!(member instanceof AnnotatedParameter parameter)
                    || !parameter.getDeclaringClass().isRecord()) {
                return JsonSetter.Value.empty();
            }
            RecordComponent component = parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
            if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                return JsonSetter.Value.construct(Nulls.SET, Nulls.FAIL);
            }
            boolean required = component.getType().isRecord()
                    || List.of("name", "id", "verdict").contains(component.getName());
            return JsonSetter.Value.construct(required ? Nulls.FAIL : Nulls.AS_EMPTY, Nulls.FAIL);
        }
    }

    private static final class DoubleReader extends ValueDeserializer<Double> {
        @Override
        public Double deserialize(JsonParser json, DeserializationContext context) {
            if (json.currentToken().isNumeric()) {
                return json.getNumberValue().doubleValue();
            }
            return switch (json.getString()) {
                case "nan" -> Double.NaN;
                case "inf" -> Double.POSITIVE_INFINITY;
                case "-inf" -> Double.NEGATIVE_INFINITY;
                default -> context.<Double>reportInputMismatch(Double.class, "no number");
            };
        }

        @Override
        public Double getEmptyValue(DeserializationContext context) {
            return 0.0;
        }
    }

    private static final class VerdictReader extends ValueDeserializer<Verdict> {
        @Override
        public Verdict deserialize(JsonParser json, DeserializationContext context) {
            return Arrays.stream(Verdict.values())
                    .filter(verdict -> verdict.label().equals(json.getString()))
                    .findFirst()
                    .orElseGet(() -> context.reportInputMismatch(Verdict.class, "no verdict"));
        }
    }
}
