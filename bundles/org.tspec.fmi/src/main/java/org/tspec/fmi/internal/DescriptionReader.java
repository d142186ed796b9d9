package org.tspec.fmi.internal;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.TextFiles;
import org.tspec.core.trace.Times;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;

/**
 * Reads modelDescription.xml. It takes what it needs and forgives the rest, because FMUs that break the schema
 * often run well. It never resolves an entity.
 */
public final class DescriptionReader {
    private static final String EXPORT_AGAIN = "export the model as an FMI 2.0 co-simulation FMU";

    private final XMLStreamReader xml;
    private final String fmuName;
    private final Map<String, String> unitsByType = new HashMap<>();
    private final Map<String, Variable> variables = new LinkedHashMap<>();
    private final Map<String, Set<String>> dependencies = new HashMap<>();

    /** The variables' names by the index, from 1, with which the model structure refers to them. */
    private final Map<String, String> namesByIndex = new HashMap<>();

    /** The attributes of the ScalarVariable or SimpleType that the next type element belongs to. */
    private Map<String, String> owner = Map.of();

    private String guid = "";
    private String modelIdentifier = "";
    private OptionalLong stepNanos = OptionalLong.empty();

    private DescriptionReader(XMLStreamReader xml, String fmuName) {
        this.xml = xml;
        this.fmuName = fmuName;
    }

    /** {@code fmuName} is how messages name the FMU. */
    public static ModelDescription read(byte[] contents, String fmuName) throws InputException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        try {
            var text = new StringReader(TextFiles.decode(contents).stripLeading());
            return new DescriptionReader(factory.createXMLStreamReader(text), fmuName).readAll();
        } catch (XMLStreamException failure) {
            String cause = String.valueOf(failure.getMessage()).replaceFirst("(?s).*Message: ", "");
            String line = failure.getLocation() == null
                    ? ""
                    : " at line " + failure.getLocation().getLineNumber();
            throw new InputException(
                    "bad-fmu",
                    "the model description of " + fmuName + " is broken" + line + ": " + cause,
                    EXPORT_AGAIN);
        }
    }

    private ModelDescription readAll() throws XMLStreamException, InputException {
        Deque<String> open = new ArrayDeque<>();
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                open.addLast(xml.getLocalName());
                readElement(String.join("/", open.stream().skip(1).limit(4).toList()));
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.removeLast();
            }
        }
        if (modelIdentifier.isEmpty()) {
            throw new InputException("unsupported-fmu", fmuName + " does not offer co-simulation", EXPORT_AGAIN);
        }
        return new ModelDescription(modelIdentifier, guid, stepNanos, variables, dependencies);
    }

    private void readElement(String path) throws XMLStreamException, InputException {
        Map<String, String> attributes = new HashMap<>();
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            attributes.put(xml.getAttributeLocalName(index), xml.getAttributeValue(index));
        }
        switch (path) {
            case "" -> readRoot(attributes);
            case "CoSimulation" -> modelIdentifier = attributes.getOrDefault("modelIdentifier", "");
            case "DefaultExperiment" -> {
                double step = number(attributes.get("stepSize"));
                boolean usable = Times.nanos(step) > 0 && step <= Times.MOST_SECONDS;
                stepNanos = usable ? OptionalLong.of(Times.nanos(step)) : OptionalLong.empty();
            }
            case "TypeDefinitions/SimpleType" -> owner = attributes;
            case "ModelVariables/ScalarVariable" -> {
                owner = attributes;
                namesByIndex.put(String.valueOf(namesByIndex.size() + 1), attributes.getOrDefault("name", ""));
            }
            case "ModelStructure/Outputs/Unknown" -> addDependencies(attributes);
            case "TypeDefinitions/SimpleType/Real" ->
                unitsByType.put(owner.getOrDefault("name", ""), attributes.getOrDefault("unit", ""));
            case "ModelVariables/ScalarVariable/Real" -> addVariable(Variable.Type.REAL, attributes);
            case "ModelVariables/ScalarVariable/Integer", "ModelVariables/ScalarVariable/Enumeration" ->
                addVariable(Variable.Type.INTEGER, attributes);
            case "ModelVariables/ScalarVariable/Boolean" -> addVariable(Variable.Type.BOOLEAN, attributes);
            case "ModelVariables/ScalarVariable/String" -> addVariable(Variable.Type.STRING, attributes);
            default -> {}
        }
    }

    private void readRoot(Map<String, String> attributes) throws InputException {
        String version = attributes.getOrDefault("fmiVersion", "");
        if (!version.startsWith("2.")) {
            String found = version.isEmpty() ? "names no FMI version" : "is an FMI " + version + " FMU";
            throw new InputException("unsupported-fmu", fmuName + " " + found + "; TSpec runs FMI 2.0", EXPORT_AGAIN);
        }
        guid = attributes.getOrDefault("guid", "");
    }

    private void addVariable(Variable.Type type, Map<String, String> typed) throws XMLStreamException {
        String name = owner.getOrDefault("name", "");
        String reference = owner.getOrDefault("valueReference", "").strip();
        if (!reference.matches("[+-]?\\d{1,10}")) {
            throw new XMLStreamException("the variable '" + name + "' has no valueReference", xml.getLocation());
        }
        Variable.Causality causality = switch (owner.getOrDefault("causality", "local")) {
            case "parameter" -> Variable.Causality.PARAMETER;
            case "calculatedParameter" -> Variable.Causality.CALCULATED_PARAMETER;
            case "input" -> Variable.Causality.INPUT;
            case "output" -> Variable.Causality.OUTPUT;
            case "independent" -> Variable.Causality.INDEPENDENT;
            default -> Variable.Causality.LOCAL;
        };
        boolean settable = !"constant".equals(owner.get("variability"))
                && (causality == Variable.Causality.PARAMETER
                        || causality == Variable.Causality.INPUT
                        || "exact".equals(owner.get("initial")));
        String unit = typed.getOrDefault("unit", unitsByType.getOrDefault(typed.get("declaredType"), ""));
        double start = "true".equals(typed.get("start")) ? 1 : number(typed.get("start"));
        variables.putIfAbsent(
                name,
                new Variable(
                        name,
                        (int) Long.parseLong(reference),
                        type,
                        causality,
                        settable,
                        unit,
                        owner.getOrDefault("description", ""),
                        start));
    }

    private void addDependencies(Map<String, String> unknown) {
        String output = namesByIndex.get(unknown.get("index"));
        String indices = unknown.get("dependencies");
        if (output != null && indices != null) {
            dependencies.put(
                    output,
                    Arrays.stream(indices.split("\\s+"))
                            .flatMap(index -> Stream.ofNullable(namesByIndex.get(index)))
                            .collect(Collectors.toSet()));
        }
    }

    /** The number in an optional attribute, or 0. Exporters in some locales write a decimal comma. */
    private static double number(@Nullable String text) {
        try {
            return text == null ? 0 : Double.parseDouble(text.replace(',', '.').replace("INF", "Infinity"));
        } catch (NumberFormatException _) {
            return 0;
        }
    }
}
