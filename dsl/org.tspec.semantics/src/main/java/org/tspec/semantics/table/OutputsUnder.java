package org.tspec.semantics.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.expression.Expr;
import org.tspec.fmi.Variable;
import org.tspec.model.Input;
import org.tspec.model.Output;
import org.tspec.model.Reference;
import org.tspec.model.Test;
import org.tspec.model.TextLiteral;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.Elaboration;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.Fmus;

/** {@code outputUnder(y, "inputs.csv")}: an output in another simulation of a test's system, driven from a table. */
public final class OutputsUnder {
    static final BuiltinName FUNCTION = new BuiltinName.Global(
            "outputUnder(y, file)", "The output y in a fresh simulation of the test's system, driven from a table.");

    private OutputsUnder() {}

    /**
     * One use of the function.
     *
     * @param table its path as the spec spells it
     */
    public record Use(Reference call, String output, String table) {
        /** The name under which the test's trace has the signal. */
        public String signal() {
            return output + " under " + table;
        }

        /** The signal of each input that the table has a column for, by name. */
        public Map<String, Expr> drives() {
            Test test = EcoreUtil2.getContainerOfType(call, Test.class);
            var drives = new LinkedHashMap<String, Expr>();
            try {
                SignalTable recording = SignalTables.read(call, table);
                for (Input input : Blocks.all(SpecException.resolved(test.getSystem()), Input.class)
                        .toList()) {
                    OptionalInt column = recording.column(input);
                    if (column.isPresent()) {
                        Variable.Storage storage = Fmus.variableOf(input).storage();
                        drives.put(
                                input.getName(),
                                recording.drive(
                                        SignalTables.numbers(call, table, column.getAsInt(), storage),
                                        SignalTable.isDiscrete(input)));
                    }
                }
                if (drives.isEmpty()) {
                    throw new InputException(
                            "missing-column",
                            "'" + recording.table().file() + "' has no column for an input, only "
                                    + Hints.list(recording.signals()),
                            "name its columns after the system's inputs");
                }
            } catch (InputException failure) {
                throw new SpecException(call.getArguments().getLast(), null, failure);
            }
            return drives;
        }
    }

    /** The uses in a part of a valid spec. */
    public static List<Use> in(EObject part) {
        return EcoreUtil2.getAllContentsOfType(part, Reference.class).stream()
                .filter(FUNCTION::isUsedBy)
                .map(OutputsUnder::use)
                .toList();
    }

    static TypedValue call(Reference call, Elaboration elaboration) {
        TypeRules.requireArity(call, FUNCTION);
        if (EcoreUtil2.getContainerOfType(call, Test.class) == null) {
            throw new SpecException(
                    call, "misplaced", "'outputUnder' cannot be used here", "use it in an 'expect' of a test");
        }
        Use use = use(call);
        ValueType type = elaboration.scalar(call.getArguments().getFirst()).type();
        use.drives();
        return TypedValue.varying(type, new Expr.Signal(use.signal()));
    }

    private static Use use(Reference call) {
        if (call.getArguments().getFirst() instanceof Reference first
                && SpecException.resolved(first.getTarget()) instanceof Output output
                && call.getArguments().getLast() instanceof TextLiteral path) {
            return new Use(call, output.getName(), path.getText());
        }
        throw new SpecException(
                call,
                TypeRules.CODE,
                "'outputUnder' takes an output and the path of a table",
                "write it as in: outputUnder(speed, \"inputs.csv\")");
    }
}
