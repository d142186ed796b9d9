package org.tspec.fmi.internal.description;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.tspec.fmi.ModelClock;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.ModelStructure;
import org.tspec.fmi.Variable;
import org.tspec.io.archive.XmlElement;

/** Reads what a description says of direct feed-through, states, event indicators and clocks. */
record ModelStructureReader(XmlElement root, int version, VariableReader variables, DescriptionProblems problems) {
    private static final int MOST_EVENT_INDICATORS = 1_000_000;

    /** See {@link ModelDescription#dependencies()}. */
    Map<String, Set<String>> dependencies() {
        var dependencies = new HashMap<String, Set<String>>();
        if (version == 1) {
            for (XmlElement declaration : root.items("ModelVariables")) {
                XmlElement direct = declaration.child("DirectDependency");
                if (direct.isPresent()) {
                    List<String> knowns =
                            direct.children().stream().map(XmlElement::text).toList();
                    add(dependencies, direct, declaration.get("name"), knowns);
                }
            }
            return dependencies;
        }
        if (!structure().isPresent()) {
            problems.warn(root, "ModelStructure is missing, so every output may depend directly on every input");
        }
        String handle = version == 2 ? "index" : "valueReference";
        for (XmlElement output :
                version == 2 ? structure().items("Outputs") : structure().children("Output")) {
            if (output.has("dependencies")) {
                add(dependencies, output, output.get(handle), output.words("dependencies"));
            }
        }
        return dependencies;
    }

    private XmlElement structure() {
        return root.child("ModelStructure");
    }

    private void add(Map<String, Set<String>> dependencies, XmlElement place, String output, List<String> knowns) {
        if (!variables.isDeclared(output) || !knowns.stream().allMatch(variables::isDeclared)) {
            problems.warn(place, "the dependencies refer to a variable that is not declared, and are ignored");
            return;
        }
        variables.find(output).forEach(found -> {
            Set<String> keys = dependencies.computeIfAbsent(found.key(), _ -> new HashSet<>());
            knowns.stream().flatMap(variables::find).map(Variable::key).forEach(keys::add);
        });
    }

    ModelStructure read() {
        List<XmlElement> derivatives = (version == 2
                        ? structure().items("Derivatives").stream().map(unknown -> unknown.get("index"))
                        : structure().children("ContinuousStateDerivative").stream()
                                .map(unknown -> unknown.get("valueReference")))
                .map(variables::declaration)
                .toList();
        List<Integer> stateReferences = references(derivatives.stream()
                .map(derivative -> variables.declaration(
                        (version == 2 ? derivative.child("Real") : derivative).get("derivative"))));
        List<ModelClock> clocks = clocks();
        return new ModelStructure(
                states(),
                eventIndicators(),
                stateReferences.size() == derivatives.size() ? stateReferences : List.of(),
                references(derivatives.stream()),
                clocks,
                Set.copyOf(references(
                        structure().children("InitialUnknown").stream().filter(_ -> !clocks.isEmpty()))),
                variables.configuration());
    }

    private static List<Integer> references(Stream<XmlElement> elements) {
        return elements.map(element -> element.get("valueReference").strip())
                .filter(VariableReader.REFERENCE.asMatchPredicate())
                .map(reference -> (int) Long.parseLong(reference))
                .toList();
    }

    private List<ModelClock> clocks() {
        var clocked = new HashMap<String, List<XmlElement>>();
        List<XmlElement> declarations = root.items("ModelVariables");
        declarations.stream()
                .filter(declaration ->
                        declaration.has("clocks") && !declaration.name().equals("Clock"))
                .forEach(declaration -> declaration
                        .words("clocks")
                        .forEach(clock -> clocked.computeIfAbsent(clock, _ -> new ArrayList<>())
                                .add(declaration)));
        var clocks = new ArrayList<ModelClock>();
        for (XmlElement declaration : declarations) {
            String handle = declaration.get("valueReference").strip();
            if (declaration.name().equals("Clock")) {
                variables
                        .find(handle)
                        .forEach(clock -> clocks.add(new ModelClock(
                                clock.valueReference(),
                                variables.clockKind(declaration),
                                seconds(declaration, "interval").orElse(Double.NaN),
                                seconds(declaration, "shift").orElse(0),
                                Set.copyOf(references(clocked.getOrDefault(handle, List.of()).stream())))));
            }
        }
        return List.copyOf(clocks);
    }

    /** A clock's interval or shift. The fraction is exact where the decimal may be rounded. */
    private OptionalDouble seconds(XmlElement clock, String name) {
        double fraction = variables.clockNumber(clock, name + "Counter").orElse(0)
                / variables.clockNumber(clock, "resolution").orElse(0);
        return fraction > 0 && Double.isFinite(fraction)
                ? OptionalDouble.of(fraction)
                : variables.clockNumber(clock, name + "Decimal");
    }

    private int states() {
        return switch (version) {
            case 1 -> (int) problems.number(root, "numberOfContinuousStates").orElse(0);
            case 2 -> structure().items("Derivatives").size();
            default -> countElements("ContinuousStateDerivative");
        };
    }

    private int eventIndicators() {
        long stated = (long) problems.number(root, "numberOfEventIndicators").orElse(0);
        return version == 3 ? countElements("EventIndicator") : Math.clamp(stated, 0, MOST_EVENT_INDICATORS);
    }

    private int countElements(String role) {
        // No variable counts twice, which keeps the sum within the limit on variables.
        return structure().children(role).stream()
                .flatMap(unknown -> variables.find(unknown.get("valueReference")))
                .distinct()
                .mapToInt(Variable::elements)
                .sum();
    }
}
