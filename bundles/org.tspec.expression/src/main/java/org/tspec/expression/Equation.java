package org.tspec.expression;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.tspec.core.trace.Trace;

/** A signal that is computed from others. */
public record Equation(String name, Expr value) implements Serializable {
    /** A trace with the signals of some equations after its own. They read its own signals alone. */
    public static Trace addTo(Trace trace, List<Equation> equations) {
        var values = new LinkedHashMap<String, Expr>();
        equations.forEach(equation -> values.put(equation.name(), equation.value()));
        return values.isEmpty()
                ? trace
                : trace.with(Trace.of(
                        trace.grid(),
                        List.copyOf(values.keySet()),
                        name -> Evaluator.over(trace).values(Objects.requireNonNull(values.get(name)))));
    }
}
