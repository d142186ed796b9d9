package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.archive.XmlElement;

/**
 * Finds the values whose names reach no variable. The standard ignores them, so that one parameter set can serve several
 * models. But a value that was meant for this system would leave its variable at the default, so that is refused.
 */
final class UnappliedValues {
    private final SspElements elements;
    private final List<ParameterBinding> bindings;

    /** The {@link #origin} of each value that some binding has applied. */
    private final Set<List<XmlElement>> applied = new HashSet<>();

    UnappliedValues(SspElements elements, List<ParameterBinding> bindings) {
        this.elements = elements;
        this.bindings = bindings;
        for (ParameterBinding binding : bindings) {
            binding.values().stream()
                    .filter(value ->
                            !elements.named(binding.holder(), value.name()).isEmpty())
                    .forEach(value -> applied.add(origin(value)));
        }
    }

    /** The same for all bindings of one file, of which each component may take its own part. */
    private static List<XmlElement> origin(ParameterValue value) {
        return List.of(value.typed(), value.entry().isPresent() ? value.entry() : value.typed());
    }

    /** Refuses what was meant for this system, and returns warnings about the rest. */
    List<String> check() throws InputException {
        var warnings = new ArrayList<String>();
        for (ParameterBinding binding : bindings) {
            List<ParameterValue> lost = binding.values().stream()
                    .filter(value -> !applied.contains(origin(value)))
                    .toList();
            if (!lost.isEmpty()) {
                refuseMistakes(binding, lost);
                List<String> names = lost.stream()
                        .map(value -> SspPort.path(binding.holder(), value.name()))
                        .toList();
                String warning = "these parameters are left out, as no variable has their names: " + Hints.list(names);
                warnings.add(binding.node().locate(warning));
            }
        }
        return warnings;
    }

    private void refuseMistakes(ParameterBinding binding, List<ParameterValue> lost) throws InputException {
        var unset = new LinkedHashSet<>(elements.settableNames(binding.holder()));
        binding.values().forEach(value -> unset.remove(value.name()));
        Map<String, List<String>> byOwner = unset.stream().collect(Collectors.groupingBy(UnappliedValues::owner));
        Map<String, List<String>> byLastPart = unset.stream().collect(Collectors.groupingBy(UnappliedValues::lastPart));
        for (ParameterValue value : lost) {
            String name = value.name();
            Optional<String> meant = nearestInOwner(name, byOwner.getOrDefault(owner(name), List.of()))
                    .or(() -> nearestOwner(name, byLastPart.getOrDefault(lastPart(name), List.of())));
            if (meant.isPresent()
                    || value.entry().isPresent()
                    || lost.size() == binding.values().size()) {
                throw SspXml.broken(
                        value.entry().isPresent() ? value.entry() : value.typed(),
                        "no variable is named '" + SspPort.path(binding.holder(), name)
                                + "', so this value has no effect",
                        meant.map(other -> "change the name to '" + other + "'").orElse("correct the name")
                                + " in the archive, or remove the value there");
            }
        }
    }

    /** A long path in common says nothing, so only the last parts are compared. */
    private static Optional<String> nearestInOwner(String name, List<String> siblings) {
        List<String> lastParts =
                siblings.stream().map(UnappliedValues::lastPart).toList();
        return Hints.nearest(lastPart(name), lastParts).map(nearest -> owner(name) + nearest);
    }

    /** For a path that is misspelt, too short or too long. */
    private static Optional<String> nearestOwner(String name, List<String> namesakes) {
        List<String> owners = namesakes.stream().map(UnappliedValues::owner).toList();
        return namesakes.stream()
                .filter(other -> other.endsWith("." + name) || name.endsWith("." + other))
                .findFirst()
                .or(() -> Hints.nearest(owner(name), owners).map(nearest -> nearest + lastPart(name)));
    }

    /** With its dot. */
    private static String owner(String name) {
        return name.substring(0, name.lastIndexOf('.') + 1);
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
