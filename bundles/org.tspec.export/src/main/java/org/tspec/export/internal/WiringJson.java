package org.tspec.export.internal;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.cosim.StartValue;
import org.tspec.export.Manifest;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Transformation;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the scripts for Python and MATLAB read about a test. Unlike an SSP, it also says when each part steps. */
public final class WiringJson {
    public static final String FILE = "wiring.json";

    private WiringJson() {}

    /** Paths are relative to the test's folder. */
    public static byte[] of(TestHarness harness, Manifest.Test entry) {
        Grid grid = entry.timing().grid();
        ObjectNode root = JsonWriter.object()
                .put("formatVersion", Manifest.FORMAT_VERSION)
                .put("name", entry.name())
                .put("stepNanos", grid.nanosAt(1))
                .put("stepNumerator", grid.step().numerator())
                .put("stepDenominator", grid.step().denominator())
                .put("startNanos", entry.timing().startNanos())
                .put("rows", grid.rows())
                .put("coupling", entry.timing().coupling())
                .put("inputFile", entry.stem() + "_in.csv")
                .put("referenceFile", entry.stem() + "_ref.csv");
        if (harness.hasSolvedLoop()) {
            root.put("algebraicLoop", true);
        }
        signals(root.putArray("inputs"), harness.inputs());
        signals(root.putArray("outputs"), harness.outputs());
        ArrayNode parts = root.putArray("parts");
        for (TestHarness.Part part : harness.parts()) {
            ObjectNode node = parts.addObject().put("name", part.name());
            part(node, part);
            if (part instanceof TestHarness.SystemFmu supplied) {
                enumerations(node.putObject("enumerations"), supplied, harness.links());
            }
        }
        ArrayNode links = root.putArray("links");
        for (TestHarness.Link link : harness.links()) {
            ObjectNode node = links.addObject();
            end(node.putObject("from"), link.from());
            end(node.putObject("to"), link.to());
            transformation(node, link.transformation());
            node.put("prompt", link.prompt()).put("initial", link.initial());
        }
        return JsonWriter.bytes(root);
    }

    private static void signals(ArrayNode array, List<TestHarness.Signal> signals) {
        signals.forEach(signal -> end(array.addObject().put("name", signal.name()), signal.end()));
    }

    private static void transformation(ObjectNode node, Transformation transformation) {
        JsonWriter.putNumber(node, "gain", transformation.linear().gain());
        JsonWriter.putNumber(node, "offset", transformation.linear().offset());
        ArrayNode mapping = node.putArray("mapping");
        new TreeMap<>(transformation.mapping())
                .forEach((from, to) -> mapping.addArray().add(from.longValue()).add(to.longValue()));
    }

    private static void part(ObjectNode node, TestHarness.Part part) {
        switch (part) {
            case TestHarness.GeneratedFmu generated ->
                node.put("role", generated.isTester() ? "tester" : "injector")
                        .put("fmu", generated.file())
                        .put("stride", 1)
                        .putArray("start");
            case TestHarness.SystemFmu supplied -> {
                ArrayNode starts = node.put("role", "system")
                        .put("fmu", "../../" + supplied.file())
                        .put("stride", supplied.stride())
                        .putArray("start");
                supplied.instance().startValues().forEach(start -> start(starts.addObject(), start));
            }
        }
    }

    /** The items of each enumeration that the test sets or reads, as another version of the FMU may number them anew. */
    private static void enumerations(ObjectNode node, TestHarness.SystemFmu part, List<TestHarness.Link> links) {
        Stream<Variable> linked = links.stream()
                .flatMap(link -> Stream.of(link.from(), link.to()))
                .filter(end -> end.part().equals(part.name()))
                .flatMap(end -> Stream.ofNullable(end.variable()));
        Stream.concat(linked, part.instance().startValues().stream().map(StartValue::variable))
                .filter(variable -> variable.enumeration().isPresent())
                .forEach(variable -> {
                    ObjectNode items = node.putObject(variable.name());
                    variable.enumeration().items().forEach(item -> items.put(item.name(), (long) item.value()));
                });
    }

    private static void start(ObjectNode node, StartValue start) {
        node.put("variable", start.variable().name())
                .put("element", start.variable().element())
                .put("input", start.variable().causality() == Variable.Causality.INPUT);
        switch (start) {
            case StartValue.Numeric numeric -> JsonWriter.putNumber(node, "value", numeric.value());
            case StartValue.Text text -> node.put("value", text.value());
        }
    }

    private static void end(ObjectNode node, TestHarness.End end) {
        Variable variable = end.variable();
        node.put("part", end.part())
                .put("variable", end.name())
                .put("element", variable == null ? 0 : variable.element());
    }
}
