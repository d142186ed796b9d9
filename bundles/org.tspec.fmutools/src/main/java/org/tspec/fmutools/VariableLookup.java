package org.tspec.fmutools;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.FmuContents;
import org.tspec.fmi.Variable;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.Table;

/** An FMU's variables as flags and tables name them: one by one, or an array as a whole. */
final class VariableLookup {
    private static final int MOST_OBSERVED_LOCALS = 100;

    /** From here on, a double may stand for several whole numbers. */
    private static final double FIRST_INEXACT = 0x1p53;

    private final FmuContents fmu;

    /** Scalars and arrays in the order of declaration. */
    private final Map<String, List<Variable>> declared = new LinkedHashMap<>();

    VariableLookup(FmuContents fmu) {
        this.fmu = fmu;
        fmu.description().variables().forEach((name, variable) -> {
            String whole = variable.elements() > 1 ? name.substring(0, name.lastIndexOf('[')) : name;
            declared.computeIfAbsent(whole, _ -> new ArrayList<>()).add(variable);
        });
    }

    /** The scalars and whole arrays in one role, by name. */
    Map<String, List<Variable>> declared(Variable.Causality causality) {
        var group = new LinkedHashMap<>(declared);
        group.values().removeIf(elements -> elements.getFirst().causality() != causality);
        return group;
    }

    /** The scalar, the element, or the elements of the array with this name; none if there is no such name. */
    List<Variable> find(String name) {
        if (declared.containsKey(name)) {
            return declared.get(name);
        }
        Map<String, Variable> all = fmu.description().variables();
        // An array of one element looks like a scalar whose name has an index.
        Variable element = all.getOrDefault(name, all.get(name + "[1]"));
        return element == null || (!element.name().equals(name) && all.containsKey(name + "[2]"))
                ? List.of()
                : List.of(element);
    }

    /** As {@link #find}, or else the one input whose name differs only in case. */
    List<Variable> findInput(String name) {
        List<Variable> found = find(name);
        if (!found.isEmpty()) {
            return found;
        }
        List<String> alike = declared.keySet().stream()
                .filter(other ->
                        other.equalsIgnoreCase(name) && find(other).getFirst().causality() == Variable.Causality.INPUT)
                .toList();
        return alike.size() == 1 ? find(alike.getFirst()) : List.of();
    }

    List<Variable> require(String name) throws InputException {
        List<Variable> found = find(name);
        if (found.isEmpty()) {
            throw new InputException(
                    "unknown-variable",
                    "'" + fmu.file() + "' has no variable '" + name + "'",
                    Hints.forUnknown(name, declared.keySet(), "it has no variables at all"));
        }
        return found;
    }

    /** The scalars and elements in one role that can be signals. */
    List<Variable> signals(Variable.Causality causality) {
        return fmu.description().variables().values().stream()
                .filter(variable -> variable.causality() == causality && isNumeric(variable))
                .toList();
    }

    /** The inputs that a trial can drive. Of aliases, which share one value, only the first. */
    List<Variable> drivable() {
        var seen = new HashSet<String>();
        return signals(Variable.Causality.INPUT).stream()
                .filter(input -> Double.isFinite(input.start()))
                .filter(input -> seen.add(input.identity()))
                .toList();
    }

    /** The parameters that take a number or a Boolean. */
    Stream<Variable> parameters() {
        return signals(Variable.Causality.PARAMETER).stream().filter(Variable::settable);
    }

    /** The outputs, or in an FMU that has none, the first local variables that can change. */
    List<Variable> observable() {
        List<Variable> outputs = signals(Variable.Causality.OUTPUT);
        return !outputs.isEmpty()
                ? outputs
                : signals(Variable.Causality.LOCAL).stream()
                        .filter(local -> local.variability().compareTo(Variable.Variability.DISCRETE) >= 0)
                        .limit(MOST_OBSERVED_LOCALS)
                        .toList();
    }

    /** Its description, unless that only repeats the name, as Simulink's do. */
    static String description(Variable variable) {
        return variable.description().equals(variable.name()) ? "" : variable.description();
    }

    /** The start value of a number or a Boolean, as a spec or a flag spells it. */
    static String startText(Variable variable) {
        return variable.type() == Variable.Type.BOOLEAN
                ? String.valueOf(variable.start() != 0)
                : Numbers.exact(variable.start());
    }

    static boolean isNumeric(Variable variable) {
        return variable.type() != Variable.Type.STRING;
    }

    /** Whether it is interpolated between the rows of a table. */
    static boolean isContinuous(Variable variable) {
        return variable.type() == Variable.Type.REAL && !variable.isDiscrete();
    }

    /** From the unit in which {@code subject} is given to that of its variable. */
    static LinearTransformation conversion(String subject, String unit, Variable variable) throws InputException {
        Unit given = Unit.named(unit);
        return given.conversionTo(variable.declaredUnit())
                .orElseThrow(() -> new InputException(
                        "unit",
                        subject + " is in " + unit + ", which does not convert to the FMU's " + variable.unit()
                                + ", as " + given.obstacleTo(variable.declaredUnit()),
                        "give it in " + variable.unit() + ", and write that unit or none"));
    }

    /** Likewise for a column, unless what looks like its unit is part of its variable's name. */
    static LinearTransformation conversion(Table table, int column, Variable variable) throws InputException {
        ColumnHeading heading = table.headings().get(column);
        boolean partOfName =
                variable.name().startsWith(heading.text()) && !heading.name().equals(heading.text());
        return conversion(
                "'" + table.file() + "', column " + (column + 1) + " (" + heading.text() + ")",
                partOfName ? "" : heading.unit(),
                variable);
    }

    /** What a variable takes, if it cannot take this value. */
    static Optional<String> refusal(Variable variable, double value) {
        if (variable.type() == Variable.Type.BOOLEAN) {
            return value == 0 || value == 1 ? Optional.empty() : Optional.of("true or false, or 1 or 0");
        }
        if (variable.enumeration().isPresent()) {
            return variable.takes(value) ? Optional.empty() : Optional.of(variable.describeValues());
        }
        if (variable.type() == Variable.Type.INTEGER) {
            return variable.storage().holds(value) && Math.abs(value) < FIRST_INEXACT
                    ? Optional.empty()
                    : Optional.of(
                            "a whole number that fits " + variable.storage().fmi3Name() + ", below 2^53");
        }
        return Double.isNaN(value) ? Optional.of("a number") : Optional.empty();
    }
}
