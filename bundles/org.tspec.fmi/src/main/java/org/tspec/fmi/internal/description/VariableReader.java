package org.tspec.fmi.internal.description;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.text.Letters;
import org.tspec.fmi.ModelClock;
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

    static final Pattern REFERENCE = Pattern.compile("[+-]?\\d{1,10}");
    private static final Map<String, Storage> FMI2_TYPES = Map.of(
            "Real", Storage.FLOAT64, "Integer", Storage.INT32, "Boolean", Storage.BOOLEAN, "String", Storage.STRING);

    private final int version;
    private final DescriptionProblems problems;
    private final TypeReader types;

    /** The values of structural parameters, by name. */
    private final Map<String, Double> configuration;

    /** By the name of the element that gives a variable its type. */
    private final Map<String, Storage> storages = new HashMap<>(FMI2_TYPES);

    private final Map<String, XmlElement> declarationsByHandle = new HashMap<>();
    private final Map<String, Variable> byHandle = new HashMap<>();
    private final Map<String, Variable> byName = new LinkedHashMap<>();

    VariableReader(XmlElement root, int version, Map<String, Double> configuration, DescriptionProblems problems)
            throws InputException {
        this.configuration = configuration;
        this.version = version;
        this.problems = problems;
        types = new TypeReader(root, version, problems);
        storages.put("Enumeration", version == 3 ? Storage.INT64 : Storage.INT32);
        if (version == 3) {
            Stream.of(Storage.values()).forEach(storage -> storages.put(storage.fmi3Name(), storage));
            storages.put("Clock", Storage.BOOLEAN);
        }
        List<XmlElement> declarations = root.items("ModelVariables");
        for (int index = 0; index < declarations.size(); index++) {
            declarationsByHandle.put(handle(declarations.get(index), index), declarations.get(index));
        }
        requireRoom(declarations);
        for (int index = 0; index < declarations.size(); index++) {
            XmlElement declaration = declarations.get(index);
            Optional<String> omission = omission(declaration);
            if (omission.isPresent()) {
                problems.warn(declaration, omission.get().formatted(declaration.get("name")));
            } else {
                read(handle(declaration, index), declaration);
            }
        }
    }

    /** How the rest of the description refers to a declaration. */
    private String handle(XmlElement declaration, int index) {
        return switch (version) {
            case 1 -> declaration.get("name");
            case 2 -> String.valueOf(index + 1);
            default -> declaration.get("valueReference").strip();
        };
    }

    Map<String, Variable> byName() {
        return byName;
    }

    /** The variable, or an element of the array, with a name (FMI 1), an index (2) or a value reference (3). */
    Stream<Variable> find(String handle) {
        return Stream.ofNullable(byHandle.get(handle.strip()));
    }

    /** {@link XmlElement#NONE} for a handle that is not declared. */
    XmlElement declaration(String handle) {
        return declarationsByHandle.getOrDefault(handle.strip(), XmlElement.NONE);
    }

    Map<Variable, Double> configuration() {
        var values = new LinkedHashMap<Variable, Double>();
        configuration.forEach((name, value) -> values.put(Objects.requireNonNull(byName.get(name)), value));
        return values;
    }

    ModelClock.Kind clockKind(XmlElement clock) {
        String written =
                (clock.has("intervalVariability") ? clock : types.declaredType(clock)).get("intervalVariability");
        return clock.get("causality").equals("output")
                ? ModelClock.Kind.OUTPUT
                : Stream.of(ModelClock.Kind.values())
                        .filter(kind -> kind.name().equalsIgnoreCase(written))
                        .findAny()
                        .orElse(ModelClock.Kind.TRIGGERED);
    }

    OptionalDouble clockNumber(XmlElement clock, String attribute) {
        return attribute(clock, types.declaredType(clock), attribute);
    }

    boolean isDeclared(String handle) {
        return declarationsByHandle.containsKey(handle.strip());
    }

    /** Why a declaration is left out, as a format for its name. */
    private Optional<String> omission(XmlElement declaration) {
        if (declaration.name().equals("Clock") && !declaration.get("causality").matches("input|output")) {
            return Optional.of("the local clock '%s' cannot be observed, and is left out");
        } else if (declaration.get("alias").equals("negatedAlias")) {
            return Optional.of("negated aliases are not supported: '%s' is left out");
        }
        return typed(declaration).isPresent()
                ? Optional.empty()
                : Optional.of("'%s' has no known type, and is left out");
    }

    private XmlElement typed(XmlElement declaration) {
        return (version == 3 ? Stream.of(declaration) : declaration.children().stream())
                .filter(element -> storages.containsKey(element.name()))
                .findFirst()
                .orElse(XmlElement.NONE);
    }

    /** A declaration and its aliases. */
    private static List<XmlElement> names(XmlElement declaration) {
        var names = new ArrayList<>(declaration.children("Alias"));
        names.addFirst(declaration);
        return names;
    }

    /** Refuses before any variable is made. A name that is declared again counts again, as it takes as long. */
    private void requireRoom(List<XmlElement> declarations) throws InputException {
        long count = 0;
        long characters = 0;
        for (XmlElement declaration : declarations) {
            int[] sizes = omission(declaration).isEmpty() ? sizes(declaration) : new int[] {0};
            long elements = product(sizes);
            int subscript =
                    elements == 0 ? 0 : subscript(sizes, (int) elements - 1).length();
            for (XmlElement named : names(declaration)) {
                count += elements;
                characters += elements * (named.get("name").length() + subscript);
            }
            if (count > MOST_VARIABLES || characters > MOST_NAME_CHARACTERS) {
                String limit = count > MOST_VARIABLES
                        ? String.valueOf(MOST_VARIABLES)
                        : MOST_NAME_CHARACTERS + " characters in the names of its";
                throw problems.unsupported(
                        "has more than " + limit + " variables and array elements",
                        "export it with fewer of them exposed");
            }
        }
    }

    private void read(String handle, XmlElement declaration) throws InputException {
        String reference = declaration.get("valueReference").strip();
        if (!REFERENCE.matcher(reference).matches()) {
            throw problems.broken(declaration, "the variable '" + declaration.get("name") + "' has no valueReference");
        }
        XmlElement typed = typed(declaration);
        Storage storage = Objects.requireNonNull(storages.get(typed.name()));
        XmlElement type = types.declaredType(typed);
        EnumerationType enumeration = types.enumeration(type);
        String unit = (typed.has("unit") ? typed : type).get("unit");
        boolean relative = attribute(typed, type, "relativeQuantity").orElse(0) != 0;
        Causality causality = causality(declaration, typed);
        Variability variability = variability(declaration, causality, storage);
        Initial initial =
                variability == Variability.CONSTANT ? Initial.NOT_SETTABLE : initial(declaration, typed, causality);
        int[] sizes = sizes(declaration);
        int elements = product(sizes);
        List<Integer> dimensions = Arrays.stream(sizes).boxed().toList();
        double[] starts = starts(typed, storage, enumeration, elements);
        DoubleSummaryStatistics items = enumeration.items().stream()
                .mapToDouble(EnumerationType.Item::value)
                .summaryStatistics();
        double min = attribute(typed, type, "min")
                .orElse(enumeration.isPresent() ? items.getMin() : Double.NEGATIVE_INFINITY);
        double max = attribute(typed, type, "max")
                .orElse(enumeration.isPresent() ? items.getMax() : Double.POSITIVE_INFINITY);
        for (XmlElement named : names(declaration)) {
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
                        types.unit(unit, relative),
                        named.get("description"),
                        start,
                        min,
                        max,
                        typed.get("declaredType"),
                        enumeration,
                        element,
                        dimensions);
                byHandle.putIfAbsent(handle, variable);
                // One warning serves for a whole array.
                if (byName.putIfAbsent(variable.name(), variable) != null && element == 0) {
                    problems.warn(named, "'" + variable.name() + "' is declared again; the first declaration counts");
                }
            }
        }
    }

    /** FMI 1 has no attribute 'initial', and marks a guess as not fixed. */
    private Initial initial(XmlElement declaration, XmlElement typed, Causality causality) {
        String written = declaration.get("initial");
        if (declaration.get("causality").equals("structuralParameter")) {
            return Initial.STRUCTURAL;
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
        List<String> words = storage == Storage.STRING || storage == Storage.BINARY ? List.of() : typed.words("start");
        DoubleStream starts = words.stream()
                .limit(elements)
                .mapToDouble(word -> problems.parse(typed, word).orElse(missing));
        return words.isEmpty() ? new double[] {missing} : starts.toArray();
    }

    private OptionalDouble attribute(XmlElement typed, XmlElement type, String attribute) {
        return problems.number(typed.has(attribute) ? typed : type, attribute);
    }

    private Causality causality(XmlElement declaration, XmlElement typed) {
        String written = declaration.get("causality");
        if (version == 1 && declaration.get("variability").equals("parameter") && !written.equals("output")) {
            return typed.has("start") ? Causality.PARAMETER : Causality.CALCULATED_PARAMETER;
        }
        if (declaration.name().equals("Clock") && written.equals("input")) {
            // The importer makes a clock with an interval tick, so nothing else may drive it.
            return clockKind(declaration) == ModelClock.Kind.TRIGGERED ? Causality.INPUT : Causality.LOCAL;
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
        Variability usual = isParameter
                ? Variability.FIXED
                : isReal && !declaration.has("clocks") ? Variability.CONTINUOUS : Variability.DISCRETE;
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
                                    + Letters.lower(usual.name()) + "'");
                }
                yield usual;
            }
        };
    }

    /** A dimension is a number, or the start value of another variable. */
    private int[] sizes(XmlElement declaration) throws InputException {
        List<XmlElement> dimensions = declaration.children("Dimension");
        int[] sizes = new int[dimensions.size()];

        for (int index = 0; index < sizes.length; index++) {
            XmlElement dimension = dimensions.get(index);
            XmlElement source = dimension.has("start")
                    ? dimension
                    : declarationsByHandle.getOrDefault(
                            dimension.get("valueReference").strip(), XmlElement.NONE);
            String size = names(source).stream()
                    .flatMap(named -> Stream.ofNullable(configuration.get(named.get("name"))))
                    .map(value -> String.valueOf(value.longValue()))
                    .findAny()
                    .orElse(source.get("start").strip());
            if (!size.matches("\\d{1,9}")) {
                throw problems.broken(dimension, "a dimension of '" + declaration.get("name") + "' has no usable size");
            }
            sizes[index] = Integer.parseInt(size);
        }
        return sizes;
    }

    /** At most one above the limit, so that it cannot overflow. */
    private static int product(int[] sizes) {
        return Arrays.stream(sizes).reduce(1, (left, right) -> (int) Math.min((long) left * right, MOST_VARIABLES + 1));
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
