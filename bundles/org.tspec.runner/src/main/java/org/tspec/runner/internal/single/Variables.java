package org.tspec.runner.internal.single;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;

/** An FMU's variables as flags and tables name them: one by one, or an array as a whole. */
final class Variables {
    private final FmuArchive fmu;

    /** Scalars and arrays in the order of declaration. */
    private final Map<String, List<Variable>> declared = new LinkedHashMap<>();

    Variables(FmuArchive fmu) {
        this.fmu = fmu;
        for (Variable variable : fmu.description().variables().values()) {
            declared.computeIfAbsent(variable.name(), _ -> new ArrayList<>()).add(variable);
        }
    }

    /** Every scalar and every array as a whole, by name. */
    Map<String, List<Variable>> declared() {
        return declared;
    }

    /** The scalar, the element, or the elements of the array with this name; none if there is no such name. */
    List<Variable> find(String name) {
        Variable single = fmu.description().variables().get(name);
        return single != null ? List.of(single) : declared.getOrDefault(name, List.of());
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

    static boolean isNumeric(Variable variable) {
        return variable.type() != Variable.Type.STRING;
    }

    /** Whether it is interpolated between the rows of a table. */
    static boolean isContinuous(Variable variable) {
        return variable.type() == Variable.Type.REAL;
    }

    /** What a variable takes, if it cannot take this value. */
    static Optional<String> refusal(Variable variable, double value) {
        if (variable.type() == Variable.Type.BOOLEAN) {
            return value == 0 || value == 1 ? Optional.empty() : Optional.of("true or false, or 1 or 0");
        }
        if (variable.type() == Variable.Type.INTEGER) {
            return value == (int) value ? Optional.empty() : Optional.of("a whole number of 32 bits");
        }
        return Double.isNaN(value) ? Optional.of("a number") : Optional.empty();
    }
}
