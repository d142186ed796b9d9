package org.tspec.fmutools;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.cosim.StartValue;
import org.tspec.fmi.Variable;

/** Reads the values of {@code --start-value}. */
final class StartValues {
    private static final String CODE = "start-value";
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?");

    private static final Pattern WITH_UNIT = Pattern.compile("([^\\[]+)\\[(.+)\\]");

    private StartValues() {}

    /** Removes the values of structural parameters, and returns them. The sizes of arrays may depend on them. */
    static Map<String, Double> takeStructural(Map<String, String> texts, VariableLookup variables)
            throws InputException {
        var values = new LinkedHashMap<String, Double>();
        for (Map.Entry<String, String> given : List.copyOf(texts.entrySet())) {
            List<Variable> found = variables.find(given.getKey());
            if (found.size() == 1
                    && found.getFirst().isStructural()
                    && value(found.getFirst(), given.getValue(), LinearTransformation.IDENTITY)
                            instanceof StartValue.Numeric numeric) {
                values.put(numeric.variable().name(), numeric.value());
                texts.remove(given.getKey());
            }
        }
        return values;
    }

    static List<StartValue> parse(Map<String, String> texts, VariableLookup variables) throws InputException {
        var values = new ArrayList<StartValue>();
        for (Map.Entry<String, String> given : texts.entrySet()) {
            String name = given.getKey();
            List<Variable> elements = variables.require(name);
            if (!elements.getFirst().settable()) {
                throw new InputException(
                        "causality",
                        "'" + name + "' is " + elements.getFirst().causality().phrase() + " that takes no start value",
                        "'tspec inspect' shows the start value of each variable that takes one");
            }
            Variable first = elements.getFirst();
            Matcher withUnit = WITH_UNIT.matcher(given.getValue().strip());
            boolean hasUnit = first.type() == Variable.Type.REAL && withUnit.matches();
            String numbers = hasUnit ? withUnit.group(1) : given.getValue();
            LinearTransformation conversion = hasUnit
                    ? VariableLookup.conversion("the value of '" + name + "'", withUnit.group(2), first)
                    : LinearTransformation.IDENTITY;
            List<String> parts = elements.size() == 1
                    ? List.of(numbers)
                    : SPACES.splitAsStream(numbers.strip()).toList();
            if (parts.size() != elements.size()) {
                throw new InputException(
                        CODE,
                        "'" + name + "' has " + elements.size() + " elements, but is given " + parts.size(),
                        "write them all with spaces between them, or name one, as in "
                                + elements.getFirst().name());
            }
            for (int index = 0; index < parts.size(); index++) {
                values.add(value(elements.get(index), parts.get(index), conversion));
            }
        }
        return values;
    }

    /** For values that go into a spec, which has no escapes in its texts and no word for infinity. */
    static void requireFitForSpec(List<StartValue> values) throws InputException {
        for (StartValue start : values) {
            Optional<String> cure = switch (start) {
                case StartValue.Text(Variable _, String text) ->
                    Optional.of("give a text without a double quote or a line break")
                            .filter(_ -> !SpecPrinter.fitsString(text));
                case StartValue.Numeric(Variable _, double value) ->
                    Optional.of("give a finite number, such as 1e30 for no limit")
                            .filter(_ -> !Double.isFinite(value));
            };
            if (cure.isPresent() || !SpecNames.isWritable(start.variable())) {
                throw new InputException(
                        CODE,
                        "the audit's spec cannot state the --start-value of '"
                                + start.variable().name() + "'",
                        cure.orElse("leave it out, as no name in a spec can have a backtick or a line break"));
            }
        }
    }

    private static StartValue value(Variable variable, String text, LinearTransformation conversion)
            throws InputException {
        if (variable.type() == Variable.Type.STRING) {
            return new StartValue.Text(variable, text);
        }
        double value = switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> 1;
            case "false" -> 0;
            case "inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case String number -> DECIMAL.matcher(number).matches() ? Double.parseDouble(number) : Double.NaN;
        };
        value = variable.enumeration()
                .named(text.strip())
                .map(EnumerationType.Item::value)
                .orElse(value);
        Optional<String> wanted = VariableLookup.refusal(variable, value);
        if (wanted.isPresent()) {
            throw new InputException(
                    CODE,
                    "'" + variable.name() + "' cannot be '" + text + "'",
                    "give " + wanted.get()
                            + (text.contains(",")
                                    ? "; the decimal mark is a point"
                                    : variable.unit().isEmpty()
                                            ? ""
                                            : ", in " + variable.unit() + " or with its unit in brackets"));
        }
        return new StartValue.Numeric(variable, conversion.apply(value));
    }
}
