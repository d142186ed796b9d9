package org.tspec.export.tester.internal;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.export.internal.XmlBuilder;
import org.tspec.export.tester.FmiVersion;
import org.tspec.fmi.Variable.Storage;

/** Writes the model description of an FMU on the C runtime. Its default experiment has a step from each row. */
record DescriptionWriter(
        String name, String purpose, FmiVersion version, Grid grid, long startNanos, List<ExportedVariable> pins) {
    /** The build description of FMI 3. */
    static byte[] ofBuild(List<String> sources) {
        XmlBuilder root = new XmlBuilder("fmiBuildDescription").with("fmiVersion", "3.0");
        XmlBuilder files = root.child("BuildConfiguration")
                .with("modelIdentifier", RuntimeFiles.IDENTIFIER)
                .child("SourceFileSet")
                .with("language", "C11");
        sources.forEach(source -> files.child("SourceFile").with("name", source));
        return root.bytes();
    }

    byte[] document(String token, List<String> sources) {
        XmlBuilder root = new XmlBuilder("fmiModelDescription")
                .with("fmiVersion", isFmi2() ? "2.0" : "3.0")
                .with("modelName", name)
                .with(isFmi2() ? "guid" : "instantiationToken", token)
                .with("description", purpose)
                .with("generationTool", "TSpec")
                .with("variableNamingConvention", "flat");
        XmlBuilder coSimulation = root.child("CoSimulation")
                .with("modelIdentifier", RuntimeFiles.IDENTIFIER)
                .with("canHandleVariableCommunicationStepSize", "true");
        if (isFmi2()) {
            XmlBuilder files = coSimulation
                    .with("canNotUseMemoryManagementFunctions", "true")
                    .child("SourceFiles");
            sources.forEach(source -> files.child("File").with("name", source));
        }
        defineUnits(root);
        XmlBuilder categories = root.child("LogCategories");
        List.of("logEvents", "logStatusWarning", "logStatusError")
                .forEach(category -> categories.child("Category").with("name", category));
        root.child("DefaultExperiment")
                .withNumber("startTime", grid.step().clockAt(startNanos, 0))
                .withNumber("stopTime", grid.step().clockAt(startNanos, grid.rows()))
                .withNumber("stepSize", grid.secondsAt(1));
        declareVariables(root.child("ModelVariables"));
        declareStructure(root.child("ModelStructure"));
        return root.bytes();
    }

    private boolean isFmi2() {
        return version == FmiVersion.V2;
    }

    private static boolean isReal(ExportedVariable pin) {
        return pin.storage() == Storage.FLOAT64 || pin.storage() == Storage.FLOAT32;
    }

    private static boolean hasUnit(ExportedVariable pin) {
        return isReal(pin) && !pin.unit().isEmpty();
    }

    private void defineUnits(XmlBuilder root) {
        List<String> units = pins.stream()
                .filter(DescriptionWriter::hasUnit)
                .map(ExportedVariable::unit)
                .distinct()
                .toList();
        if (!units.isEmpty()) {
            XmlBuilder definitions = root.child("UnitDefinitions");
            units.forEach(unit -> definitions.child("Unit").with("name", unit));
        }
    }

    private void declareVariables(XmlBuilder variables) {
        for (int reference = 0; reference < pins.size(); reference++) {
            ExportedVariable pin = pins.get(reference);
            XmlBuilder variable = variables
                    .child(isFmi2() ? "ScalarVariable" : pin.storage().fmi3Name())
                    .with("name", pin.name())
                    .with("valueReference", String.valueOf(reference))
                    .with("description", pin.description());
            String variability = isReal(pin) ? "continuous" : "discrete";
            switch (pin.role()) {
                case INPUT -> variable.with("causality", "input").with("variability", variability);
                case PARAMETER -> variable.with("causality", "parameter").with("variability", "fixed");
                case OUTPUT, REACTION, FEED_THROUGH ->
                    variable.with("causality", "output").with("variability", variability);
            }
            if (pin.role() != ExportedVariable.Role.INPUT) {
                variable.with("initial", pin.role() == ExportedVariable.Role.FEED_THROUGH ? "calculated" : "exact");
            }
            XmlBuilder typed = isFmi2() ? variable.child(fmi2Type(pin)) : variable;
            if (hasUnit(pin)) {
                typed.with("unit", pin.unit());
            }
            if (pin.role() != ExportedVariable.Role.FEED_THROUGH) {
                declareStart(typed, pin);
            }
        }
        if (!isFmi2()) {
            variables
                    .child("Float64")
                    .with("name", RuntimeFmuSpec.TIME)
                    .with("valueReference", String.valueOf(pins.size()))
                    .with("causality", "independent")
                    .with("variability", "continuous");
        }
    }

    private static String fmi2Type(ExportedVariable pin) {
        return isReal(pin) ? "Real" : pin.storage() == Storage.BOOLEAN ? "Boolean" : "Integer";
    }

    /** Like the runtime, this shows 0 for a value that an integer type cannot hold. */
    private static void declareStart(XmlBuilder typed, ExportedVariable pin) {
        if (isReal(pin)) {
            typed.withNumber("start", pin.start());
        } else if (pin.storage() == Storage.BOOLEAN) {
            typed.with("start", String.valueOf(pin.start() != 0));
        } else {
            typed.with("start", new BigDecimal(pin.storage().holds(pin.start()) ? pin.start() : 0).toPlainString());
        }
    }

    private void declareStructure(XmlBuilder structure) {
        declareUnknowns(
                structure,
                "Output",
                references(
                        ExportedVariable.Role.OUTPUT,
                        ExportedVariable.Role.REACTION,
                        ExportedVariable.Role.FEED_THROUGH));
        declareUnknowns(structure, "InitialUnknown", references(ExportedVariable.Role.FEED_THROUGH));
    }

    /** A reaction lists no dependencies. That stands for all, and does not make a master refuse the loop. */
    private void declareUnknowns(XmlBuilder structure, String kind, List<Integer> references) {
        XmlBuilder parent = isFmi2() && !references.isEmpty() ? structure.child(kind + "s") : structure;
        String inputs = references(ExportedVariable.Role.INPUT).stream()
                .map(this::handle)
                .collect(Collectors.joining(" "));
        for (int reference : references) {
            XmlBuilder unknown = parent.child(isFmi2() ? "Unknown" : kind)
                    .with(isFmi2() ? "index" : "valueReference", handle(reference));
            ExportedVariable.Role role = pins.get(reference).role();
            if (role != ExportedVariable.Role.REACTION) {
                unknown.with("dependencies", role == ExportedVariable.Role.FEED_THROUGH ? inputs : "");
            }
        }
    }

    private List<Integer> references(ExportedVariable.Role... roles) {
        return IntStream.range(0, pins.size())
                .filter(reference -> List.of(roles).contains(pins.get(reference).role()))
                .boxed()
                .toList();
    }

    /** The structure of FMI 2 counts variables from 1. */
    private String handle(int reference) {
        return String.valueOf(isFmi2() ? reference + 1 : reference);
    }
}
