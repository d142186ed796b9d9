package org.tspec.export.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tspec.cosim.StartValue;
import org.tspec.export.Manifest;
import org.tspec.export.internal.TestHarness.End;
import org.tspec.export.internal.TestHarness.GeneratedFmu;
import org.tspec.export.internal.TestHarness.Link;
import org.tspec.export.internal.TestHarness.Part;
import org.tspec.export.internal.TestHarness.SystemFmu;
import org.tspec.export.tester.FmiVersion;
import org.tspec.export.tester.TesterFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Transformation;

/** A harness as an SSP: of version 1.0, which most tools read, unless it has what only 2.0 can say. */
public final class SspArchive {
    private static final String NAMESPACE = "http://ssp-standard.org/SSP1/";
    private static final String PARAMETERS = "resources/parameters.ssv";

    private final TestHarness harness;
    private final boolean isVersion2;
    private final Map<String, String> components = new LinkedHashMap<>();

    public SspArchive(TestHarness harness) {
        this.harness = harness;
        isVersion2 = harness.version() == FmiVersion.V3
                || harness.system().instances().stream()
                        .anyMatch(instance -> instance.fmu().description().majorVersion() >= 3)
                || harness.links().stream().anyMatch(link -> isLocal(link.from()));
        var taken = new HashSet<String>();
        for (Part part : harness.parts()) {
            // A dot would read as the border of a subsystem in the names of parameters.
            String name = XmlBuilder.fit(part.name()).replace('.', '_');
            while (!taken.add(name)) {
                name += "_";
            }
            components.put(part.name(), name);
        }
    }

    private static boolean isLocal(End end) {
        Variable variable = end.variable();
        return variable != null && variable.causality() != Variable.Causality.OUTPUT;
    }

    private String component(String part) {
        return Objects.requireNonNull(components.get(part));
    }

    /** The archive; without the system's FMUs if the export leaves those out. */
    public byte[] pack(Manifest.Test entry, CampaignFiles files) throws IOException {
        var zip = new ZipWriter();
        harness.parts(GeneratedFmu.class).forEach(part -> zip.add(source(part), part.content()));
        var added = new HashSet<String>();
        for (SystemFmu model : harness.parts(SystemFmu.class)) {
            if (files.withModels() && added.add(model.file())) {
                zip.add(source(model), Files.readAllBytes(files.staged(model.file())));
            }
        }
        Map<String, StartValue> starts = starts();
        if (!starts.isEmpty()) {
            zip.add(PARAMETERS, parameters(starts));
        }
        return zip.add("SystemStructure.ssd", description(entry, !starts.isEmpty()))
                .bytes();
    }

    /** The names are plain, so each is a URI too. */
    private static String source(Part part) {
        return switch (part) {
            case GeneratedFmu generated -> "resources/" + (generated.isTester() ? "tester.fmu" : generated.file());
            case SystemFmu supplied -> "resources/" + supplied.file();
        };
    }

    /** The start values of the spec, and the first values of the inputs, for masters that pass on no initial values. */
    private Map<String, StartValue> starts() {
        var starts = new LinkedHashMap<String, StartValue>();
        for (SystemFmu part : harness.parts(SystemFmu.class)) {
            for (StartValue start : part.instance().startValues()) {
                starts.put(component(part.name()) + "." + start.variable().name(), start);
            }
        }
        for (TestHarness.Signal input : harness.inputs()) {
            End end = input.end();
            Variable variable = Objects.requireNonNull(end.variable());
            double first =
                    harness.transformation(input).apply(harness.reference().column(input.name())[0]);
            boolean direct = harness.links().stream()
                    .anyMatch(
                            link -> link.to().equals(end) && link.from().part().equals(harness.tester()));
            String name = component(end.part()) + "." + end.name();
            if (direct && (first != variable.start() || starts.containsKey(name))) {
                starts.put(name, new StartValue.Numeric(variable, first));
            }
        }
        return starts;
    }

    private byte[] parameters(Map<String, StartValue> starts) {
        XmlBuilder set =
                root("ssv", "ParameterSet", "SystemStructureParameterValues").with("name", "start values");
        XmlBuilder list = set.child("ssv:Parameters");
        for (SystemFmu part : harness.parts(SystemFmu.class)) {
            String prefix = component(part.name()) + ".";
            var wholes = new LinkedHashMap<String, List<Variable>>();
            for (Variable variable :
                    part.instance().fmu().description().variables().values()) {
                wholes.computeIfAbsent(variable.arrayName(), _ -> new ArrayList<>())
                        .add(variable);
            }
            wholes.forEach((name, elements) -> {
                if (elements.stream().anyMatch(element -> starts.containsKey(prefix + element.name()))) {
                    SspValues.addParameter(
                            list,
                            prefix + name,
                            elements.stream()
                                    .map(element -> starts.getOrDefault(prefix + element.name(), declared(element)))
                                    .toList());
                }
            });
        }
        return set.bytes();
    }

    /** An SSP gives an array all its values. */
    private static StartValue declared(Variable element) {
        return element.type() == Variable.Type.STRING
                ? new StartValue.Text(element, "")
                : new StartValue.Numeric(element, element.start());
    }

    private XmlBuilder root(String prefix, String element, String schema) {
        return new XmlBuilder(prefix + ":" + element)
                .with("xmlns:" + prefix, NAMESPACE + schema)
                .with("xmlns:ssc", NAMESPACE + "SystemStructureCommon")
                .with("version", isVersion2 ? "2.0" : "1.0");
    }

    private byte[] description(Manifest.Test entry, boolean withParameters) {
        XmlBuilder root = root("ssd", "SystemStructureDescription", "SystemStructureDescription")
                .with("name", entry.name())
                .with(
                        "description",
                        "Run with a fixed step of "
                                + entry.timing().grid().step().format() + ".")
                .with("generationTool", "TSpec");
        XmlBuilder system = root.child("ssd:System").with("name", "test");
        List<End> results = List.of(
                new End(harness.tester(), TesterFmu.VERDICT, Variable.Storage.INT32, null),
                new End(harness.tester(), TesterFmu.ROBUSTNESS, Variable.Storage.FLOAT64, null));
        XmlBuilder connectors = system.child("ssd:Connectors");
        results.forEach(result -> connector(connectors, result, "output"));
        if (withParameters) {
            system.child("ssd:ParameterBindings").child("ssd:ParameterBinding").with("source", PARAMETERS);
        }
        XmlBuilder elements = system.child("ssd:Elements");
        List<Part> parts = harness.parts();
        // Masters that step in the order of the file and pass values on after each step need the tester last.
        parts.subList(1, parts.size()).forEach(part -> component(elements, part, List.of()));
        component(elements, parts.getFirst(), results);
        XmlBuilder connections = system.child("ssd:Connections");
        harness.links().forEach(link -> connection(connections, link));
        results.forEach(result -> connections
                .child("ssd:Connection")
                .with("startElement", component(result.part()))
                .with("startConnector", result.name())
                .with("endConnector", result.name()));
        root.child("ssd:DefaultExperiment")
                .withNumber("startTime", entry.timing().clockAt(0))
                .withNumber("stopTime", entry.timing().stopTime());
        return root.bytes();
    }

    private void component(XmlBuilder elements, Part part, List<End> furtherOutputs) {
        XmlBuilder component = elements.child("ssd:Component")
                .with("name", component(part.name()))
                .with("type", "application/x-fmu-sharedlibrary")
                .with("source", source(part));
        if (part instanceof SystemFmu model
                && model.instance().fmu().description().interfaces().size() > 1) {
            component.with(
                    "implementation", model.instance().fmu().interfaceType().xmlName());
        }
        var byName = new LinkedHashMap<String, Map.Entry<End, String>>();
        Stream.concat(
                        harness.links().stream().map(link -> Map.entry(link.to(), "input")),
                        Stream.concat(harness.links().stream().map(Link::from), furtherOutputs.stream())
                                .map(end -> Map.entry(end, "output")))
                .filter(use -> use.getKey().part().equals(part.name()))
                .forEach(use -> byName.putIfAbsent(connectorName(use.getKey()), use));
        if (!byName.isEmpty()) {
            XmlBuilder connectors = component.child("ssd:Connectors");
            byName.values().forEach(use -> connector(connectors, use.getKey(), use.getValue()));
        }
    }

    /** An array is one connector. */
    private static String connectorName(End end) {
        Variable variable = end.variable();
        return variable == null ? end.name() : variable.arrayName();
    }

    /** {@code direction} is the kind of a connector that is no variable of the system. */
    private static void connector(XmlBuilder connectors, End end, String direction) {
        Variable variable = end.variable();
        XmlBuilder connector = connectors
                .child("ssd:Connector")
                .with("name", connectorName(end))
                .with("kind", variable == null ? direction : kind(variable));
        // Without a type, importers take the FMU's enumeration.
        if (variable == null || !variable.enumeration().isPresent()) {
            connector.child("ssc:" + SspValues.typeName(end.storage()));
        }
        if (variable != null) {
            SspValues.addDimensions(connector, variable);
        }
    }

    private static String kind(Variable variable) {
        return switch (variable.causality()) {
            case INPUT -> "input";
            case OUTPUT -> "output";
            case PARAMETER -> "parameter";
            case CALCULATED_PARAMETER -> "calculatedParameter";
            case LOCAL, INDEPENDENT -> "local";
        };
    }

    /** The standard leaves open where indices start. These count from 1, as FMI's do. */
    private void end(XmlBuilder connection, String which, End end) {
        String name = connectorName(end);
        connection.with(which + "Element", component(end.part())).with(which + "Connector", name);
        if (!name.equals(end.name())) {
            String subscript =
                    end.name().substring(name.length() + 1, end.name().length() - 1);
            connection.with(which + "Indices", subscript.replace(',', ' '));
        }
    }

    private void connection(XmlBuilder connections, Link link) {
        XmlBuilder connection = connections.child("ssd:Connection");
        end(connection, "start", link.from());
        end(connection, "end", link.to());
        connection.with("suppressUnitConversion", "true");
        Transformation transformation = link.transformation();
        if (!transformation.mapping().isEmpty()) {
            Variable.Storage storage =
                    link.to().storage() == Variable.Storage.BOOLEAN ? Variable.Storage.BOOLEAN : Variable.Storage.INT64;
            XmlBuilder mapping = connection.child(
                    storage == Variable.Storage.BOOLEAN
                            ? "ssc:BooleanMappingTransformation"
                            : "ssc:IntegerMappingTransformation");
            new TreeMap<>(transformation.mapping())
                    .forEach((source, target) -> mapping.child("ssc:MapEntry")
                            .with("source", SspValues.text(storage, source))
                            .with("target", SspValues.text(storage, target)));
        } else if (!transformation.isIdentity()) {
            connection
                    .child("ssc:LinearTransformation")
                    .withNumber("factor", transformation.linear().gain())
                    .withNumber("offset", transformation.linear().offset());
        }
    }
}
