package org.tspec.fmutools;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.text.Letters;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.Transformation;

/** Finds the output of another FMU that is meant for each input: it has the input's name and type, and a unit that converts. */
final class ConnectionMatcher {
    private static final int MOST_PROPOSALS = 10;

    /** As in speed_in, outSpeed and SpeedOutput, but not in pin or index. */
    private static final Pattern DIRECTION = Pattern.compile(
            "^(?i:in|out|input|output)[_. ]|^(?:[iI]n|[oO]ut)(?:put)?(?=[A-Z])|[_. ](?i:in|out|input|output)$|(?<=[a-z])(?:In|Out)(?:put)?$");

    private final List<Endpoint> inputs;
    private final List<Endpoint> outputs;
    private final List<Connection> connections = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();

    ConnectionMatcher(List<Endpoint> inputs, List<Endpoint> outputs) {
        this.inputs = inputs;
        this.outputs = outputs;
        Map<String, List<Endpoint>> byName = outputsBy(UnaryOperator.identity());
        Map<String, List<Endpoint>> byStem = outputsBy(ConnectionMatcher::stem);
        for (Endpoint input : inputs) {
            String name = input.variable().name();
            List<Endpoint> namesakes = others(input, byName.getOrDefault(name, List.of()));
            match(input, namesakes.isEmpty() ? others(input, byStem.getOrDefault(stem(name), List.of())) : namesakes);
        }
    }

    private Map<String, List<Endpoint>> outputsBy(UnaryOperator<String> key) {
        return outputs.stream()
                .collect(Collectors.groupingBy(
                        output -> key.apply(output.variable().name())));
    }

    /** A name without its case, its underscores and its word for the direction. A number alone, as of In1, is no stem. */
    private static String stem(String name) {
        String stem = Letters.lower(DIRECTION.matcher(name).replaceAll("")).replaceAll("[_ ]", "");
        return stem.matches("\\d*") ? name : stem;
    }

    private static List<Endpoint> others(Endpoint input, List<Endpoint> candidates) {
        return candidates.stream()
                .filter(output -> !output.instance().equals(input.instance()))
                .toList();
    }

    private void match(Endpoint input, List<Endpoint> namesakes) {
        List<Endpoint> fitting = namesakes.stream()
                .filter(output -> obstacle(output.variable(), input.variable()).isEmpty())
                .toList();
        if (fitting.size() == 1) {
            connections.add(connection(fitting.getFirst(), input));
        } else if (!fitting.isEmpty()) {
            remarks.add(input.name() + " is not connected, as several outputs fit it: "
                    + Hints.list(fitting.stream().map(Endpoint::name).toList()));
        } else if (!namesakes.isEmpty()) {
            remarks.add(namesakes.getFirst().name() + " is not connected to " + input.name() + ", as "
                    + obstacle(namesakes.getFirst().variable(), input.variable())
                            .orElseThrow() + ".");
        }
    }

    private static Connection connection(Endpoint output, Endpoint input) {
        return new Connection(
                output,
                input,
                Transformation.of(output.variable()
                        .declaredUnit()
                        .conversionTo(input.variable().declaredUnit())
                        .orElseThrow()));
    }

    /** Why one variable cannot feed another. */
    static Optional<String> obstacle(Variable from, Variable to) {
        Unit unit = from.declaredUnit();
        if (from.type() != to.type()) {
            return Optional.of("their types differ");
        }
        if (from.enumeration().isPresent()
                && to.enumeration().isPresent()
                && !from.enumeration().equals(to.enumeration())) {
            return Optional.of("their items differ");
        }
        boolean converts = from.type() == Variable.Type.REAL
                ? unit.conversionTo(to.declaredUnit()).isPresent()
                : unit.fits(to.declaredUnit());
        return converts ? Optional.empty() : Optional.of(from.unit() + " does not convert to " + to.unit());
    }

    List<Connection> connections() {
        return connections;
    }

    /** What a reader of the spec should know. */
    List<String> remarks() {
        return remarks;
    }

    /** The inputs that no connection feeds. */
    List<Endpoint> openInputs() {
        var open = new ArrayList<>(inputs);
        open.removeAll(connections.stream().map(Connection::target).collect(Collectors.toSet()));
        return open;
    }

    /** Open inputs that just one unused output fits by its unit. That is too weak a sign to connect them. */
    List<Connection> proposals() {
        var unused = new ArrayList<>(outputs);
        unused.removeAll(connections.stream().map(Connection::source).collect(Collectors.toSet()));
        unused.removeIf(output -> output.variable().unit().isEmpty());
        Map<Unit, List<Endpoint>> byUnit = unused.stream()
                .collect(Collectors.groupingBy(output -> output.variable().declaredUnit()));
        return openInputs().stream()
                .filter(input ->
                        !input.variable().unit().isEmpty() && !TrackingTrial.soundsLikeReference(input.variable()))
                .flatMap(input -> {
                    List<Endpoint> fitting = others(
                            input,
                            byUnit.values().stream()
                                    .filter(alike -> obstacle(alike.getFirst().variable(), input.variable())
                                            .isEmpty())
                                    .flatMap(List::stream)
                                    .toList());
                    return fitting.stream().filter(_ -> fitting.size() == 1).map(output -> connection(output, input));
                })
                .limit(MOST_PROPOSALS)
                .toList();
    }
}
