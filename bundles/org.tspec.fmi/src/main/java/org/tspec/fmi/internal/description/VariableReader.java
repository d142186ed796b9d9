package org.tspec.fmi.internal.description;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.fmi.Variable;
import org.tspec.fmi.Variable.Causality;
import org.tspec.fmi.Variable.Initial;
import org.tspec.fmi.Variable.Storage;
import org.tspec.fmi.Variable.Variability;
import org.tspec.io.archive.XmlElement;

/** Reads ModelVariables. FMI 3 names a variable's type in its element; FMI 1 and 2 do so in a child. */
final class VariableReader {
    private static final int MOST_VARIABLES = 2_000_000;

    /** Each element of an array repeats its name, so a short description could fill the memory. */
    private static final int MOST_NAME_CHARACTERS = 200_000_000;

    private final int version;
    private final DescriptionProblems problems;
    private final List<XmlElement> declarations;
    private final TypeReader types;
    private final Map<String, XmlElement> declarationsByHandle = new HashMap<>();
    private final Map<String, Variable> byHandle = new HashMap<>();
    private final Map<String, Variable> byName = new LinkedHashMap<>();
    private long count;
    private long nameCharacters;

    VariableReader(XmlElement root, int version, DescriptionProblems problems) {
        this.version = version;
        this.problems = problems;
        declarations = root.items("ModelVariables");
        types = new TypeReader(root, version, problems);
        for (int index = 0; index < declarations.size(); index++) {
            declarationsByHandle.put(handle(index), declarations.get(index));
        }
    }

    /** How the rest of the description refers to a declaration. */
    private String handle(int index) {
        return switch (version) {
            case 1 -> declarations.get(index).get("name");
            case 2 -> String.valueOf(index + 1);
            default -> declarations.get(index).get("valueReference").strip();
        };
    }

    Map<String, Variable> byName() {
        return byName;
    }

    /** The variable, or an element of the array, with a name (FMI 1), an index (2) or a value reference (3). */
    Optional<Variable> find(String handle) {
        return Optional.ofNullable(byHandle.get(handle.strip()));
    }

    boolean isDeclared(String handle) {
        return declarationsByHandle.containsKey(handle.strip());
    }

    void readAll() throws InputException {
        for (int index = 0; index < declarations.size(); index++) {
            XmlElement declaration = declarations.get(index);
            XmlElement typed = version == 3
                    ? declaration
                    : declaration.children().stream()
                            .filter(child -> storage(child).isPresent())
                            .findFirst()
                            .orElse(XmlElement.NONE);
            Optional<Storage> storage = storage(typed);
            String name = "'" + declaration.get("name") + "'";
            if (declaration.name().equals("Clock")) {
                boolean isInput = declaration.get("causality").equals("input");
                problems.warn(
                        declaration, "clocks are not supported: " + name + (isInput ? " never ticks" : " is left out"));
            } else if (declaration.has("clocks")) {
                problems.warn(declaration, "clocks are not supported: the clocked variable " + name + " is left out");
            } else if (declaration.get("alias").equals("negatedAlias")) {
                problems.warn(declaration, "negated aliases are not supported: " + name + " is left out");
            } else if (storage.isEmpty()) {
                problems.warn(declaration, name + " has no known type, and is left out");
            } else {
                read(handle(index), declaration, typed, storage.get());
            }
        }
    }

    private Optional<Storage> storage(XmlElement typed) {
        return switch (typed.name()) {
            case "Real" -> Optional.of(Storage.FLOAT64);
            case "Integer" -> Optional.of(Storage.INT32);
            case "Enumeration" -> Optional.of(version == 3 ? Storage.INT64 : Storage.INT32);
            default ->
                Arrays.stream(Storage.values())
                        .filter(storage -> storage.fmi3Name().equals(typed.name()))
                        .filter(storage -> version == 3 || storage == Storage.BOOLEAN || storage == Storage.STRING)
                        .findFirst();
        };
    }

    private void read(String handle, XmlElement declaration, XmlElement typed, Storage storage) throws InputException {
        String reference = declaration.get("valueReference").strip();
        if (!reference.matches("[+-]?\\d{1,10}")) {
            throw problems.broken(declaration, "the variable '" + declaration.get("name") + "' has no valueReference");
        }
        XmlElement type = types.declaredType(typed);
        EnumerationType enumeration = types.enumeration(type);
        String unit = (typed.has("unit") ? typed : type).get("unit");
        boolean relative = attribute(typed, type, "relativeQuantity").orElse(0) != 0;
        Causality causality = causality(declaration, typed);
        Variability variability = variability(declaration, causality, storage);
        Initial initial =
                variability == Variability.CONSTANT ? Initial.NOT_SETTABLE : initial(declaration, typed, causality);
        int[] sizes = sizes(declaration);
        int elements = Arrays.stream(sizes).reduce(1, (left, right) -> left * right);
        double[] starts = starts(typed, storage, enumeration, elements);
        DoubleSummaryStatistics items = enumeration.items().stream()
                .mapToDouble(EnumerationType.Item::value)
                .summaryStatistics();
        double min = attribute(typed, type, "min")
                .orElse(enumeration.isPresent() ? items.getMin() : Double.NEGATIVE_INFINITY);
        double max = attribute(typed, type, "max")
                .orElse(enumeration.isPresent() ? items.getMax() : Double.POSITIVE_INFINITY);
        for (XmlElement named : Stream.concat(Stream.of(declaration), declaration.children("Alias").stream())
                .toList()) {
            reserve(
                    elements,
                    named.get("name").length()
                            + (elements == 0
                                    ? 0
                                    : subscript(sizes, elements - 1).length()));
            for (int element = 0; element < elements; element++) {
                // One start value may stand for all elements.
                double start = starts[Math.min(element, starts.length - 1)];
                var variable = new Variable(
                        named.get("name") + subscript(sizes, element),
                        (int) Long.parseLong(reference),
                        storage,
                        causality,
                        variability,
                        initial,
                        unit,
                        types.unit(unit, relative),
                        named.get("description"),
                        start,
                        min,
                        max,
                        typed.get("declaredType"),
                        enumeration,
                        element,
                        elements);
                add(handle, named, variable);
            }
        }
    }

    /** FMI 1 has no attribute 'initial', and marks a guess as not fixed. */
    private Initial initial(XmlElement declaration, XmlElement typed, Causality causality) {
        String written = declaration.get("initial");
        if (declaration.get("causality").equals("structuralParameter")) {
            return Initial.NOT_SETTABLE;
        }
        if (causality == Causality.PARAMETER || causality == Causality.INPUT) {
            return Initial.EXACT;
        }
        if (version == 1 && typed.has("start")) {
            return problems.number(typed, "fixed").orElse(1) == 0 ? Initial.GUESS : Initial.EXACT;
        }
        return written.equals("exact")
                ? Initial.EXACT
                : written.equals("approx") ? Initial.GUESS : Initial.NOT_SETTABLE;
    }

    /** At least one value. */
    private double[] starts(XmlElement typed, Storage storage, EnumerationType enumeration, int elements) {
        double missing =
                enumeration.isPresent() ? enumeration.items().getFirst().value() : 0;
        return storage == Storage.STRING
                        || storage == Storage.BINARY
                        || typed.words("start").isEmpty()
                ? new double[] {missing}
                : typed.words("start").stream()
                        .limit(elements)
                        .mapToDouble(word -> problems.parse(typed, word).orElse(missing))
                        .toArray();
    }

    /** A name that is declared again counts again, as it takes as long. */
    private void reserve(int elements, int nameLength) throws InputException {
        count += elements;
        nameCharacters += (long) elements * nameLength;
        if (count > MOST_VARIABLES) {
            throw tooLarge();
        }
        if (nameCharacters > MOST_NAME_CHARACTERS) {
            throw problems.unsupported(
                    "has more than " + MOST_NAME_CHARACTERS
                            + " characters in the names of its variables and array elements",
                    "export it with fewer of them exposed");
        }
    }

    private void add(String handle, XmlElement place, Variable variable) {
        byHandle.putIfAbsent(handle, variable);
        // One warning serves for a whole array.
        if (byName.putIfAbsent(variable.name(), variable) != null && variable.element() == 0) {
            problems.warn(place, "'" + variable.name() + "' is declared again; the first declaration counts");
        }
    }

    private InputException tooLarge() {
        return problems.unsupported(
                "has more than " + MOST_VARIABLES + " variables and array elements",
                "export it with fewer of them exposed");
    }

    private OptionalDouble attribute(XmlElement typed, XmlElement type, String attribute) {
        return problems.number(typed.has(attribute) ? typed : type, attribute);
    }

    private Causality causality(XmlElement declaration, XmlElement typed) {
        String written = declaration.get("causality");
        if (version == 1 && declaration.get("variability").equals("parameter") && !written.equals("output")) {
            return typed.has("start") ? Causality.PARAMETER : Causality.CALCULATED_PARAMETER;
        }
        return switch (written) {
            case "parameter", "structuralParameter" -> Causality.PARAMETER;
            case "calculatedParameter" -> Causality.CALCULATED_PARAMETER;
            case "input" -> Causality.INPUT;
            case "output" -> Causality.OUTPUT;
            case "independent" -> Causality.INDEPENDENT;
            case "", "local", "internal", "none" -> Causality.LOCAL;
            default -> {
                problems.warn(declaration, "the causality '" + written + "' is unknown, and is read as 'local'");
                yield Causality.LOCAL;
            }
        };
    }

    private Variability variability(XmlElement declaration, Causality causality, Storage storage) {
        String written = declaration.get("variability");
        boolean isParameter = causality == Causality.PARAMETER || causality == Causality.CALCULATED_PARAMETER;
        boolean isReal = storage == Storage.FLOAT64 || storage == Storage.FLOAT32;
        Variability usual = isParameter ? Variability.FIXED : isReal ? Variability.CONTINUOUS : Variability.DISCRETE;
        return switch (written) {
            case "constant" -> Variability.CONSTANT;
            case "fixed", "parameter" -> Variability.FIXED;
            case "tunable" -> Variability.TUNABLE;
            case "discrete" -> Variability.DISCRETE;
            default -> {
                if (!written.isEmpty() && !(written.equals("continuous") && usual == Variability.CONTINUOUS)) {
                    problems.warn(
                            declaration,
                            "'" + declaration.get("name") + "' cannot be '" + written + "', and is read as '"
                                    + usual.name().toLowerCase(Locale.ROOT) + "'");
                }
                yield usual;
            }
        };
    }

    /** A dimension is a number, or the start value of another variable. */
    private int[] sizes(XmlElement declaration) throws InputException {
        List<XmlElement> dimensions = declaration.children("Dimension");
        int[] sizes = new int[dimensions.size()];
        long elements = 1;
        for (int index = 0; index < sizes.length; index++) {
            XmlElement dimension = dimensions.get(index);
            XmlElement source = dimension.has("start")
                    ? dimension
                    : declarationsByHandle.getOrDefault(
                            dimension.get("valueReference").strip(), XmlElement.NONE);
            String size = source.get("start").strip();
            if (!size.matches("\\d{1,9}")) {
                throw problems.broken(dimension, "a dimension of '" + declaration.get("name") + "' has no usable size");
            }
            sizes[index] = Integer.parseInt(size);
            elements *= sizes[index];
            if (elements > MOST_VARIABLES) {
                throw tooLarge();
            }
        }
        return sizes;
    }

    private static String subscript(int[] sizes, int element) {
        var indices = new ArrayDeque<String>();
        int rest = element;
        for (int dimension = sizes.length - 1; dimension >= 0; dimension--) {
            indices.addFirst(String.valueOf(rest % sizes[dimension] + 1));
            rest /= sizes[dimension];
        }
        return indices.isEmpty() ? "" : "[" + String.join(",", indices) + "]";
    }
}
