package org.tspec.fmi.internal.description;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuInterface;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.ModelDescription;
import org.tspec.io.archive.XmlElement;

/** Reads modelDescription.xml. It takes what it needs and forgives the rest. */
public final class DescriptionReader {

    private final XmlElement root;
    private final DescriptionProblems problems;
    private final int version;

    private DescriptionReader(XmlElement root, DescriptionProblems problems) throws InputException {
        this.root = root;
        this.problems = problems;
        String written = root.get("fmiVersion").strip();
        if (!written.matches("[123](\\.[\\d.]*)?")) {
            throw problems.unsupported(
                    (written.isEmpty() ? "names no FMI version" : "is an FMI " + written + " FMU")
                            + "; TSpec runs FMI 1.0, 2.0 and 3.0",
                    "export the model as an FMI 2.0 or 3.0 FMU");
        }
        version = written.charAt(0) - '0';
    }

    /** {@code fmuName} is how messages name the FMU. */
    public static ModelDescription read(byte[] contents, String fmuName) throws InputException {
        return read(contents, fmuName, Map.of());
    }

    /** Likewise with other values of structural parameters, by their names. */
    public static ModelDescription read(byte[] contents, String fmuName, Map<String, Double> configuration)
            throws InputException {
        var problems = new DescriptionProblems(fmuName);
        try {
            return new DescriptionReader(XmlElement.parse(contents, fmuName), problems).readAll(configuration);
        } catch (XMLStreamException failure) {
            throw problems.broken(XmlElement.explain(failure));
        }
    }

    private ModelDescription readAll(Map<String, Double> configuration) throws InputException {
        Map<InterfaceType, FmuInterface> interfaces = readInterfaces();
        var variables = new VariableReader(root, version, configuration, problems);
        var structure = new ModelStructureReader(root, version, variables, problems);
        XmlElement experiment = root.child("DefaultExperiment");
        Optional<StepSize> step = step(experiment, "stepSize");
        String token = version == 3 ? "instantiationToken" : "guid";
        if (!root.has(token)) {
            problems.warn(root, "the attribute " + token + " is missing");
        }

        return new ModelDescription(
                root.get("fmiVersion").strip(),
                root.get("modelName"),
                root.get("description"),
                root.get("version"),
                root.get("generationTool"),
                root.get("generationDateAndTime"),
                root.get(token),
                interfaces,
                problems.number(experiment, "startTime"),
                problems.number(experiment, "stopTime"),
                problems.number(experiment, "tolerance").stream()
                        .filter(value -> value > 0 && value < 1)
                        .findFirst(),
                step.isPresent() ? step : step(root.child("CoSimulation"), "fixedInternalStepSize"),
                variables.byName(),
                structure.dependencies(),
                structure.read(),
                problems.warnings());
    }

    private Map<InterfaceType, FmuInterface> readInterfaces() throws InputException {
        if (version == 1) {
            List<XmlElement> kinds = root.items("Implementation");
            return kinds.isEmpty()
                    ? Map.of(InterfaceType.MODEL_EXCHANGE, readInterface(root, XmlElement.NONE))
                    : Map.of(
                            InterfaceType.CO_SIMULATION,
                            readInterface(root, kinds.getFirst().child("Capabilities")));
        }
        var interfaces = new TreeMap<InterfaceType, FmuInterface>();
        for (InterfaceType type : InterfaceType.values()) {
            XmlElement element = root.child(type.xmlName());
            if (element.isPresent()) {
                interfaces.put(type, readInterface(element, element));
            }
        }
        if (interfaces.isEmpty()) {
            throw problems.unsupported(
                    "offers neither co-simulation nor model exchange", "export it for co-simulation");
        }
        return interfaces;
    }

    private FmuInterface readInterface(XmlElement identified, XmlElement flags) throws InputException {
        String identifier = identified.get("modelIdentifier");
        // It becomes part of a path.
        if (!identifier.matches("[^/\\\\:]+")) {
            throw problems.broken(identified, "the modelIdentifier '" + identifier + "' cannot name a library");
        }
        return new FmuInterface(
                identifier,
                flags.attributeNames().stream()
                        .filter(name -> flags.get(name).equals("true")
                                || (flags.get(name).equals("1") && name.matches("(can|has|needs|provides|might).*")))
                        .toList(),
                step(flags, "fixedInternalStepSize"),
                flags.child("SourceFiles").children("File").stream()
                        .map(file -> file.get("name"))
                        .toList());
    }

    private Optional<StepSize> step(XmlElement element, String attribute) {
        double step = problems.number(element, attribute).orElse(0);
        boolean usable = Times.nanos(step) > 0 && step <= Times.MOST_SECONDS;
        return usable ? Optional.of(StepSize.of(step)) : Optional.empty();
    }
}
