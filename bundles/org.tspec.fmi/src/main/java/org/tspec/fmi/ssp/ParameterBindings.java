package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.archive.XmlElement;

/** The parameter bindings of an archive, and which of their values reaches a variable. */
final class ParameterBindings {
    private final SspElements elements;
    private final List<ParameterBinding> bindings = new ArrayList<>();

    /** For each connector and variable, by its {@link SspConnector#identity}, the value of the last binding that names it. */
    private final Map<Object, BoundValue> bound = new LinkedHashMap<>();

    /** A value that the binding of some place in the order of reading, in the element {@code holder}, gives a connector. */
    private record BoundValue(SspConnector connector, ParameterValue value, String text, String holder, int place) {
        /** Later and outer bindings are read later. */
        boolean overrides(BoundValue other) {
            return place > other.place && SspElements.encloses(holder, other.holder);
        }
    }

    /** One of the texts of a value, and its way to a variable. */
    record Arrival(ParameterValue value, String text, SspRoute route) {}

    ParameterBindings(SspElements elements) throws InputException {
        this.elements = elements;
        for (SspElements.Element element : elements.innermostFirst()) {
            for (XmlElement node : element.node().items("ParameterBindings")) {
                bindings.add(new ParameterBinding(element.path(), node, ParameterValue.of(node, element.document())));
            }
        }
    }

    /** Gives some ports their values, and forgets those of all others. */
    void bind(Predicate<SspPort> wanted) throws InputException {
        bound.clear();
        for (int place = 0; place < bindings.size(); place++) {
            ParameterBinding binding = bindings.get(place);
            for (ParameterValue value : binding.values()) {
                for (SspPort port : elements.named(binding.holder(), value.name())) {
                    if (wanted.test(port)) {
                        bind(value, port, binding.holder(), place);
                    }
                }
            }
        }
    }

    private void bind(ParameterValue value, SspPort port, String holder, int place) throws InputException {
        List<String> texts = ParameterValue.texts(value.parameter());
        List<String> own = elements.isVariable(port) ? elements.subscripts(port) : List.of("");
        List<String> subscripts = ParameterValue.subscripts(value.parameter()).orElse(own);
        if (texts.size() != subscripts.size() || (elements.isVariable(port) && own.size() != texts.size())) {
            throw SspXml.broken(
                    value.typed(),
                    "'" + port.path() + "' is given " + texts.size() + " values, but has "
                            + (elements.isVariable(port) ? own : subscripts).size(),
                    "give one for each element, with spaces between them");
        }
        for (int index = 0; index < texts.size(); index++) {
            SspConnector connector = elements.connector(port, subscripts.get(index), value.typed());
            bound.put(connector.identity(), new BoundValue(connector, value, texts.get(index), holder, place));
        }
    }

    /** Refuses values that were meant for this system but reach nothing, and returns warnings about the rest. */
    List<String> check() throws InputException {
        return new UnappliedValues(elements, bindings).check();
    }

    /** The variables that a binding names. */
    List<SspConnector> boundVariables() {
        return bound.values().stream()
                .map(BoundValue::connector)
                .filter(connector -> connector.variable() != null)
                .toList();
    }

    /** The value nearest to the start of the edges counts, unless a binding further along overrides it. */
    Optional<Arrival> arrival(SspConnector variable, List<SspWiring.Edge> edges) throws InputException {
        BoundValue best = null;
        int start = 0;
        for (int index = 0; index <= edges.size(); index++) {
            BoundValue given =
                    bound.get((index < edges.size() ? edges.get(index).source() : variable).identity());
            if (given != null && (best == null || given.overrides(best))) {
                best = given;
                start = index;
            }
        }
        if (best == null) {
            return Optional.empty();
        }
        ParameterValue value = best.value();
        SspRoute route = new SspRoute(value.set().unit(value.typed()))
                .through(value.entry(), best.connector(), value.typed())
                .along(edges.subList(start, edges.size()));
        return Optional.of(new Arrival(value, best.text(), route));
    }
}
